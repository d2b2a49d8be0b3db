// Package secret keeps secret values out of everything that Waymark prints or stores.
package secret

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Mask stands where a secret was.
const Mask = "***"

// Masker knows a set of secrets and the forms that they travel in. The zero value knows none. It is safe for
// concurrent use.
type Masker struct {
	mu sync.Mutex
	// forms are by their text.
	forms map[string]form
	// patterns are by the forms that each joins.
	patterns map[string]*regexp.Regexp
}

// Add makes value a secret.
func (m *Masker) Add(value string) {
	if strings.TrimSpace(value) == "" {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.forms == nil {
		m.forms = map[string]form{}
	}
	maps.Copy(m.forms, formsOf(strings.ToValidUTF8(value, "\uFFFD")))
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
	for _, each := range m.forms {
		if strings.Contains(foldedText, each.clue) {
			present = append(present, each.pattern)
		}
	}
	if present == nil {
		return text
	}
	slices.Sort(present)
	return m.compile(strings.Join(present, "|")).ReplaceAllLiteralString(text, Mask)
}

func (m *Masker) compile(pattern string) *regexp.Regexp {
	const mostKept = 64
	if m.patterns == nil || len(m.patterns) > mostKept {
		m.patterns = map[string]*regexp.Regexp{}
	}
	if m.patterns[pattern] == nil {
		m.patterns[pattern] = regexp.MustCompile(pattern)
		// A secret that begins with another is masked whole.
		m.patterns[pattern].Longest()
	}
	return m.patterns[pattern]
}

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
