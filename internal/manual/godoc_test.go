package manual

import (
	"path"
	"regexp"
	"strings"
	"testing"
)

func TestGodocNamesNothingInternal(t *testing.T) {
	for _, public := range []string{"components", "kage", "plugin", "scene", "store", "systems"} {
		documentation := run(t, ".", nil, "go", "doc", "-all", module+"/"+public)
		for imported := range strings.FieldsSeq(run(t, ".", nil, "go", "list", "-f", `{{join .Imports " "}}`, module+"/"+public)) {
			if !strings.HasPrefix(imported, module+"/internal/") {
				continue
			}
			for _, name := range regexp.MustCompile(`\b`+path.Base(imported)+`\.[A-Z]\w*`).FindAllString(documentation, -1) {
				t.Errorf("the documentation of %s shows %s", public, name)
			}
		}
	}
}
