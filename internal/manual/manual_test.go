package manual

import (
	"go/format"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/squall/squall/internal/testutil/expect"
)

func firstBlock(t *testing.T, page, language string) string {
	text, err := os.ReadFile(filepath.Join("..", "..", page))
	expect.NoError(t, err)
	_, rest, _ := strings.Cut(string(text), "```"+language+"\n")
	block, _, _ := strings.Cut(rest, "```")
	return block
}

func firstProgram(t *testing.T, page string) []byte {
	program := firstBlock(t, page, "go")
	formatted, err := format.Source([]byte(program))
	expect.NoError(t, err)
	expect.Equal(t, page+" as gofmt has it", program, string(formatted))
	return formatted
}

// Donburi is not a dependency, so this is as far as its page can be checked here.
func TestDonburiProgramParses(t *testing.T) {
	expect.Equal(t, "has a main", strings.Contains(string(firstProgram(t, "docs/donburi.md")), "func main()"), true)
}
