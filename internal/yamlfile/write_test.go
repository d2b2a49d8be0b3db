package yamlfile_test

import (
	"errors"
	"flag"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/waymark/waymark/internal/yamlfile"
)

func anyText() *rapid.Generator[string] {
	tricky := []string{"", "no", "null", "~", "true", "1.10", "012", "7", "- a", "-", "a: b", "a #1", "<<", "...", "---", " a", "*a", "a\nb", "\u0085", "\u2028", "'", "@a"}
	return rapid.OneOf(rapid.SampledFrom(tricky), rapid.String(), rapid.StringMatching(`[a-z0-9 .,:'#@=()+/-]{0,8}`))
}

func anyValue(depth int) *rapid.Generator[any] {
	kinds := []*rapid.Generator[any]{anyText().AsAny(), rapid.Bool().AsAny(), rapid.IntRange(-1000, 1000).AsAny()}
	if depth > 0 {
		kinds = append(kinds, rapid.SliceOfN(anyValue(depth-1), 0, 3).AsAny(), rapid.MapOfN(anyText(), anyValue(depth-1), 0, 3).AsAny())
	}
	return rapid.OneOf(kinds...)
}

func TestWhatIsWrittenReadsBackTheSame(t *testing.T) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "3000")); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.MapOfN(anyText(), anyValue(3), 1, 4).Draw(t, "value")
		node := yamlfile.NodeOf(value)
		for _, text := range []string{node.Document(), "{" + node.Line() + "}"} {
			var read any
			root, err := yamlfile.Parse("written", text)
			if err == nil {
				err = yamlfile.Decoder{}.Decode("value", root, &read)
			}
			if err != nil || !reflect.DeepEqual(read, any(value)) {
				t.Fatalf("%v: %#v from\n%s", err, read, text)
			}
		}
	})
}

func TestADocumentIsWrittenAsAPersonWould(t *testing.T) {
	const text = `name: Buy a tea
tags: [smoke]
vars:
  zip: 012345
  count: "3"
steps:
  - click: {role: button, name: "Add, please"}
    timeout: 2s
  - if: {text: "${item}"}
    then:
      - key: Control+A
`
	root, err := yamlfile.Parse("flow", text)
	if err != nil || root.Document() != text {
		t.Errorf("%v:\n%s", err, root.Document())
	}
}
