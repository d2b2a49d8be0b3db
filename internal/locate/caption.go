package locate

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// key matches what may be a credential: a long run of letters and digits.
var key = regexp.MustCompile(`[a-zA-Z0-9]{24,}|[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}`)

// withoutKeys has a hash for each.
func withoutKeys(text string) string {
	const shortest = 24
	if len(text) < shortest || !hasDigit(text) {
		return text
	}
	return key.ReplaceAllStringFunc(text, func(run string) string {
		if !hasDigit(run) {
			return run
		}
		return fmt.Sprint("#", tokenOf(run))
	})
}

// shortened cuts between words, as the start of what turns out to be a secret could not be masked.
func shortened(text string) string {
	const longest = 80
	if text = withoutKeys(text); len(text) <= longest {
		return text
	}
	if end := strings.LastIndexByte(text[:longest], ' '); end > 0 {
		return text[:end]
	}
	return fmt.Sprint("#", tokenOf(text))
}

// captionOf leaves out a badge's count and a menu item's shortcut.
func (p *Page) captionOf(at int) string {
	const mostNodes = 12
	for inner := at + 1; inner < min(p.end[at], at+mostNodes); inner++ {
		node := &p.Nodes[inner]
		if node.Tag != "" || node.Parent == at {
			continue
		}
		classes := p.attribute(node.Parent, "class")
		if isCount.MatchString(node.Text) && isBadge.MatchString(classes) || p.Nodes[node.Parent].Tag == "kbd" || strings.Contains(strings.ToLower(classes), "shortcut") {
			return cmp.Or(strings.Join(p.texts(at, inner, mostRunsOfAText), " "), node.Text)
		}
	}
	return p.text(at)
}

var (
	isBadge  = regexp.MustCompile(`(?i)badge|label|count|pill`)
	shortcut = regexp.MustCompile(`(?i) \(?(ctrl|cmd|alt|shift|meta|⌘|⇧|⌥)[-+]\S*$`)
	// keyAlone is a shortcut only in a tooltip: "Plan (B)" is a name.
	keyAlone = regexp.MustCompile(` \(\pL(, \pL)?\)$`)
)

func withoutShortcut(text string, pattern *regexp.Regexp) string {
	if !strings.ContainsAny(text, "(+") {
		return text
	}
	return pattern.ReplaceAllString(text, "")
}

// isCount matches a badge's text.
var isCount = regexp.MustCompile(`^\d+\+?$`)
