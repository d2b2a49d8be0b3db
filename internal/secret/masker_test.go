package secret_test

import (
	"encoding/base64"
	"encoding/json"
	"flag"
	"net/url"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/waymark/waymark/internal/secret"
)

func TestEveryFormIsMasked(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`[a-z][ -~é茶]{6,30}[a-z]`).Draw(t, "secret")
		prefix := rapid.StringMatching(`[A-Z]{0,5}:`).Draw(t, "prefix")
		var masker secret.Masker
		masker.Add(value)
		asJSON, _ := json.Marshal(value)
		for _, form := range []string{value, url.QueryEscape(value), url.PathEscape(value), strings.Trim(string(asJSON), `"`)} {
			if got := masker.Text("→" + form + "←"); got != "→"+secret.Mask+"←" {
				t.Fatalf("%q became %q", form, got)
			}
		}
		// What is left of an encoding is the prefix, and at most two characters that the secret shares with its neighbours.
		encoded := base64.RawStdEncoding.EncodeToString([]byte(prefix + value))
		if left := len(masker.Text(encoded)) - len(secret.Mask); left > len(prefix)*4/3+2 {
			t.Fatalf("%q became %q", encoded, masker.Text(encoded))
		}
	})
}

func TestASecretThatBeginsWithAnotherIsMaskedWhole(t *testing.T) {
	var masker secret.Masker
	masker.Add("abc")
	masker.Add("abc-123")
	masker.Add(" ")
	if got := masker.Text("abc-123 ABC abc"); got != "*** ABC ***" {
		t.Errorf("got %q", got)
	}
}

func TestASecretIsMaskedThroughOneEncodingAfterAnother(t *testing.T) {
	var masker secret.Masker
	masker.Add(`it's "π" <1/2>`)
	for _, text := range []string{
		`it%27s%20%22%CF%80%22%20%3C1%2F2%3E`, `it's%2B%2522%25cf%2580%2522%2B%253C1/2%253E`,
		`it's \\\"\\u03c0\\\" \u003c1\/2\u003e`, `IT&#x27;S &quot;&#960;&quot; &lt;1/2&gt;`,
	} {
		if got := masker.Text("a=" + text + "&b"); got != "a=***&b" {
			t.Errorf("%s gives %s", text, got)
		}
	}
}

func TestACopyIsMaskedBeforeItIsCutAndSharesNothing(t *testing.T) {
	type word string
	type record struct {
		Texts  []string
		Named  word
		Path   string `secret:"never"`
		Values map[string]any
		Next   *record
	}
	var masker secret.Masker
	masker.Add("hunter2")
	build := func(text, long string) record {
		return record{[]string{long}, "hunter2", "hunter2", map[string]any{text: []any{text + " stays whole", nil}, "none": nil}, &record{Texts: []string{text}}}
	}
	original := build("hunter2", "123 hunter2 üü")
	if got := secret.Copy(&masker, original, 9); !reflect.DeepEqual(got, build("***", "123 *** …")) || !reflect.DeepEqual(original, build("hunter2", "123 hunter2 üü")) {
		t.Errorf("%+v from %+v", got, original)
	}
}
