// Package secret keeps secret values out of everything that Waymark prints or stores.
package secret

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"html"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Mask stands where a secret was.
const Mask = "***"

// shortestEncoded keeps a fragment of an encoding, which could be any text, from being masked.
const shortestEncoded = 6

// Masker knows a set of secrets and the forms that they travel in. The zero value knows none. It is safe for
// concurrent use.
type Masker struct {
	mu sync.Mutex
	// forms has each form with its folded case.
	forms map[string]string
}

// Add makes value a secret.
func (m *Masker) Add(value string) {
	if strings.TrimSpace(value) == "" {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.forms == nil {
		m.forms = map[string]string{}
	}
	for _, form := range formsOf(strings.ToValidUTF8(value, "\uFFFD")) {
		m.forms[form] = folded(form)
	}
}

// Include makes the secrets of another masker this one's too.
func (m *Masker) Include(other *Masker) {
	other.mu.Lock()
	forms := maps.Clone(other.forms)
	other.mu.Unlock()
	m.mu.Lock()
	defer m.mu.Unlock()
	if forms != nil {
		maps.Copy(forms, m.forms)
		m.forms = forms
	}
}

// IsEmpty reports whether there is nothing to mask.
func (m *Masker) IsEmpty() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.forms) == 0
}

// Text returns text with every secret masked.
func (m *Masker) Text(text string) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.forms) == 0 || text == "" {
		return text
	}
	// Most texts have none, and a search for plain text is many times quicker than one for a pattern.
	var present []string
	foldedText := folded(text)
	for form, foldedForm := range m.forms {
		if strings.Contains(foldedText, foldedForm) {
			present = append(present, form)
		}
	}
	if present == nil {
		return text
	}
	return compile(present).ReplaceAllLiteralString(text, Mask)
}

// folded goes by way of the upper case, as some letters have two lower ones.
func folded(text string) string { return strings.ToLower(strings.ToUpper(text)) }

// IsPartOfOne reports whether text, less its spaces and dashes, is a long stretch of a secret.
func (m *Masker) IsPartOfOne(text string) bool {
	const shortest = 8
	bare := strings.NewReplacer(" ", "", "-", "")
	if text = bare.Replace(text); len(text) < shortest {
		return false
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for form := range m.forms {
		if form = bare.Replace(form); 2*len(text) >= len(form) && strings.Contains(form, text) {
			return true
		}
	}
	return false
}

// Holds reports whether text has a secret in it.
func (m *Masker) Holds(text string) bool { return m.Text(text) != text }

// Value returns a copy of a JSON-like value with every secret masked, in keys and numbers too.
func (m *Masker) Value(value any) any {
	if m.IsEmpty() {
		return value
	}
	switch value := value.(type) {
	case string:
		return m.Text(value)
	case []any:
		masked := make([]any, len(value))
		for i, item := range value {
			masked[i] = m.Value(item)
		}
		return masked
	case map[string]any:
		masked := make(map[string]any, len(value))
		for key, item := range value {
			masked[m.Text(key)] = m.Value(item)
		}
		return masked
	case int, float64:
		if text, err := json.Marshal(value); err == nil && m.Holds(string(text)) {
			return Mask
		}
	}
	return value
}

// compile puts the longest form first, so that a secret which begins with another is masked whole.
func compile(forms []string) *regexp.Regexp {
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	for i, form := range forms {
		forms[i] = regexp.QuoteMeta(form)
		// Pages change letter case and encoders differ in it, but a short secret would then hide ordinary words.
		if len(form) >= shortestEncoded {
			forms[i] = "(?i:" + forms[i] + ")"
		}
	}
	return regexp.MustCompile(strings.Join(forms, "|"))
}

func formsOf(value string) []string {
	asJSON, _ := json.Marshal(value) // A string always encodes.
	quoted := strconv.Quote(value)
	forms := []string{
		value,
		strings.Join(strings.Fields(value), " "),
		string(asJSON[1 : len(asJSON)-1]),
		quoted[1 : len(quoted)-1],
		html.EscapeString(value),
		url.QueryEscape(value),
		url.PathEscape(value),
	}
	for _, kept := range keptByBrowsers {
		once := percentEncode(value, kept)
		// An address is often passed inside another, as where to go after signing in.
		forms = append(forms, once, percentEncode(once, keptByBrowsers[0]))
	}
	return append(forms, base64Forms(value)...)
}

// keptByBrowsers lists the punctuation that each of a browser's URL encoders leaves as it is.
var keptByBrowsers = []string{
	"-_.!~*'()",                     // encodeURIComponent
	"-_.!~*'();/?:@&=+$,#",          // encodeURI
	"-_.* ",                         // a form, where a space becomes +
	"-_.!~*();/?:@&=+$,#%[]\\^`{|}", // a query as the address bar has it
}

func percentEncode(value, kept string) string {
	const hex = "0123456789ABCDEF"
	var out strings.Builder
	for _, b := range []byte(value) {
		switch {
		case b == ' ' && strings.Contains(kept, " "):
			out.WriteByte('+')
		case 'a' <= b && b <= 'z', 'A' <= b && b <= 'Z', '0' <= b && b <= '9', strings.IndexByte(kept, b) >= 0:
			out.WriteByte(b)
		default:
			out.Write([]byte{'%', hex[b>>4], hex[b&15]})
		}
	}
	return out.String()
}

// base64Forms covers the value alone and inside a longer text, as in "user:password", where it may start at any of
// three offsets.
func base64Forms(value string) []string {
	var forms []string
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding} {
		forms = append(forms, encoding.EncodeToString([]byte(value)))
		for offset := range 3 {
			encoded := encoding.EncodeToString(append(make([]byte, offset), value...))
			first, end := (offset*8+5)/6, (offset+len(value))*8/6
			if end-first >= shortestEncoded {
				forms = append(forms, encoded[first:end])
			}
		}
	}
	return forms
}
