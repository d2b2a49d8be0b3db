package table

import (
	"regexp"
	"strings"
)

var (
	negativeNumber = regexp.MustCompile(`^-\p{Sc}?[\d.,]*\d([eE][+-]?\d+)?(\p{Zs}?[%\p{Sc}])?$`)
	textFormula    = regexp.MustCompile(`^="((?:[^"]|"")*)"$`)
)

// guardFormula keeps a spreadsheet from running a page's text.
func guardFormula(text string) string {
	if needsGuard(text) {
		return "'" + text
	}
	return text
}

// cellText undoes the two ways of keeping a cell text in a spreadsheet: guardFormula's apostrophe, and ="007".
func cellText(cell string) string {
	if text, guarded := strings.CutPrefix(cell, "'"); guarded && needsGuard(text) {
		return text
	}
	if match := textFormula.FindStringSubmatch(cell); match != nil {
		return strings.ReplaceAll(match[1], `""`, `"`)
	}
	return cell
}

// needsGuard also holds for text that looks guarded already, which would otherwise lose its own apostrophe when read.
func needsGuard(text string) bool {
	text = strings.TrimSpace(strings.TrimLeft(text, "'"))
	return len(text) > 1 && strings.ContainsAny(text[:1], "=+-@") && !negativeNumber.MatchString(text)
}
