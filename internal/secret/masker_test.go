package secret_test

import (
	"encoding/base64"
	"encoding/json"
	"flag"
	"net/url"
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
