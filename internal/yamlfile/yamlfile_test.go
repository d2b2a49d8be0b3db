package yamlfile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/waymark/waymark/internal/yamlfile"
)

type sample struct {
	Texts []string       `json:"texts"`
	Any   map[string]any `json:"any"`
}

func read(t *testing.T, content string) (sample, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "sample.yaml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	var got sample
	node, err := yamlfile.Read(path)
	if err == nil {
		err = yamlfile.Decoder{}.Decode("sample", node, &got)
	}
	return got, err
}

func TestScalarsStayWhatTheyLookLike(t *testing.T) {
	got, err := read(t, `
texts: [012345, 1.10, +49151, no, 2027-01-02, 1e3, 0x1F, true]
any: {zip: 012345, price: 1.10, phone: +49151, country: no, card: 42424242424242424242, n: 3, f: -2.5, b: true, q: "3", nil: null, inf: Inf}
`)
	want := sample{
		Texts: strings.Fields("012345 1.10 +49151 no 2027-01-02 1e3 0x1F true"),
		Any: map[string]any{
			"zip": "012345", "price": "1.10", "phone": "+49151", "country": "no", "card": "42424242424242424242",
			"n": 3, "f": -2.5, "b": true, "q": "3", "nil": nil, "inf": "Inf",
		},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, %v", got, err)
	}
}

func TestAFileReadsTheSameHoweverItIsSaved(t *testing.T) {
	const clean = "texts:\n  - Café 茶\n  - |\n    two\n    lines\nany: {a: 1, b: 2}\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	want := sample{Texts: []string{"Café 茶", "two\nlines\n"}, Any: map[string]any{"a": 1, "b": 2}}
	for name, content := range map[string]string{
		"clean":            clean,
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":           utf16,
		"document markers": "---\n" + clean + "---\n",
		"JSON with tabs":   "{\n\t\"texts\": [\"Caf\\u00e9 茶\", \"two\\nlines\\n\"],\n\t\"any\": {\"a\": 1, \"b\":2}\n}",
		"merge key":        strings.Replace(clean, "{a: 1, b: 2}", "{<<: {a: 1, b: 9}, b: 2}", 1),
	} {
		if got, err := read(t, content); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %#v, %v", name, got, err)
		}
	}
}

func TestJSONEscapesAreRead(t *testing.T) {
	got, err := read(t, `{"texts": ["\ud83c\udf75", "a\/b", "\\ud83c"]}`)
	if want := []string{"🍵", "a/b", `\ud83c`}; err != nil || !reflect.DeepEqual(got.Texts, want) {
		t.Errorf("got %q, %v", got.Texts, err)
	}
}

func TestWhatCannotBeReadIsRefusedByItsCause(t *testing.T) {
	var bomb strings.Builder
	bomb.WriteString("any:\n  a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n")
	for i := 1; i < 12; i++ {
		fmt.Fprintf(&bomb, "  a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	for cause, content := range map[string]string{
		"sample.yaml:2: the file is not UTF-8": "texts:\n  - Caf\xe9\n",
		"more than the limit of 1000000":       bomb.String(),
		"an alias refers to itself":            "any: &a {b: *a}",
		"deeper than the limit of 200":         "any: " + strings.Repeat("[", 500) + strings.Repeat("]", 500),
		"larger than the limit of 16 MB":       strings.Repeat("# comment\n", 2<<20),
	} {
		if _, err := read(t, content); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %.200v, want %q", err, cause)
		}
	}
}
