package manual

import (
	"go/format"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/squall/squall/internal/testutil/expect"
)

var checkout = os.DirFS("../..")

func read(t *testing.T, name string) string {
	text, err := fs.ReadFile(checkout, name)
	expect.NoError(t, err)
	return string(text)
}

func glob(t *testing.T, pattern string) []string {
	names, err := fs.Glob(checkout, pattern)
	expect.NoError(t, err)
	expect.Over(t, "files like "+pattern, float64(len(names)), 0)
	return names
}

func allPages(t *testing.T) []string { return append(glob(t, "*.md"), glob(t, "docs/*.md")...) }

// taskPages leaves out the pages that are only for look-up.
func taskPages(t *testing.T) []string {
	return slices.DeleteFunc(glob(t, "docs/*.md"), func(page string) bool {
		return page == "docs/architecture.md" || page == "docs/performance.md"
	})
}

// block is fenced code, which begins at a line of its page.
type block struct {
	text string
	line int
}

var fence = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

func blocks(t *testing.T, page, language string) (found []block) {
	text := read(t, page)
	for _, at := range fence.FindAllStringSubmatchIndex(text, -1) {
		if text[at[2]:at[3]] == language {
			found = append(found, block{text[at[4]:at[5]], strings.Count(text[:at[4]], "\n") + 1})
		}
	}
	return found
}

func firstBlock(t *testing.T, page, language string) string {
	found := blocks(t, page, language)
	if len(found) == 0 {
		t.Fatalf("%s has no block of %s", page, language)
	}
	return found[0].text
}

func firstProgram(t *testing.T, page string) []byte {
	program := firstBlock(t, page, "go")
	formatted, err := format.Source([]byte(program))
	expect.NoError(t, err)
	expect.Equal(t, page+" as gofmt has it", program, string(formatted))
	return formatted
}

func prose(t *testing.T, page string) string { return fence.ReplaceAllString(read(t, page), "") }

// link is to a file by its path from the root.
type link struct{ file, anchor string }

func links(t *testing.T, page string) (found []link) {
	for _, match := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(prose(t, page), -1) {
		file := page
		if match[1] != "" {
			file = path.Join(path.Dir(page), match[1])
		}
		found = append(found, link{file, match[2]})
	}
	return found
}

// anchors returns those that GitHub gives to a page's headings.
func anchors(t *testing.T, page string) (found []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(prose(t, page), -1) {
		found = append(found, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return found
}

func TestLinksAndPathsLeadSomewhere(t *testing.T) {
	sourcePath := regexp.MustCompile("`((?:example|scene|scripts|kage/style)/[\\w./-]+)`")
	for _, page := range allPages(t) {
		targets := links(t, page)
		for _, match := range sourcePath.FindAllStringSubmatch(prose(t, page), -1) {
			targets = append(targets, link{file: match[1]})
		}
		for _, to := range targets {
			if _, err := fs.Stat(checkout, to.file); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if to.anchor != "" && !slices.Contains(anchors(t, to.file), to.anchor) {
				t.Errorf("%s: %s has no heading #%s", page, to.file, to.anchor)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	listed := links(t, "README.md")
	for _, page := range glob(t, "docs/*.md") {
		expect.Equal(t, "the README links to "+page, slices.Contains(listed, link{file: page}), true)
	}
}

func TestEveryTaskHasAPicture(t *testing.T) {
	for _, page := range taskPages(t) {
		expect.Equal(t, page+" has a picture", strings.Contains(prose(t, page), "](pictures/"), true)
	}
}

func TestPicturesAreShownRemadeAndSmall(t *testing.T) {
	var shown []link
	for _, page := range allPages(t) {
		shown = append(shown, links(t, page)...)
	}
	remade, total := strings.Fields(read(t, "scripts/pictures")), 0
	for _, picture := range glob(t, "docs/pictures/*") {
		expect.Equal(t, "a page shows "+picture, slices.Contains(shown, link{file: picture}), true)
		expect.Equal(t, "scripts/pictures makes "+picture, slices.Contains(remade, path.Base(picture)), true)
		total += len(read(t, picture))
	}
	expect.Under(t, "KiB of pictures", float64(total)/1024, 600)
}
