package reference_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/vars"
)

var yamlBlock = regexp.MustCompile("(?s)```yaml\n(.*?)```")

func TestTheManualsFlowsAreValid(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	checked := 0
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range yamlBlock.FindAllStringSubmatch(string(text), -1) {
			if !strings.Contains(block[1], "steps:") {
				continue
			}
			compiler := &engine.Compiler{Actions: action.Builtin(), Read: func(path string) (string, error) {
				if path == page {
					return block[1], nil
				}
				return "steps: [{click: A file that the example names}]", nil
			}}
			checked++
			if _, err := compiler.Compile(page, vars.Given{}); err != nil {
				t.Error(err)
			}
		}
	}
	if checked == 0 {
		t.Error("no flow was found")
	}
}
