package locate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// trait is one thing by which two elements can be compared. The order is that of a lock, so new ones go last.
type trait int

const (
	ofKind trait = iota
	ofTag
	ofType
	ofCaption
	ofHint
	ofPlaceholder
	ofIcon
	ofTestID
	ofID
	ofName
	ofTarget
	ofMarks
	// ofNaming is the words of its test id, id and name, which outlast a change of their spelling.
	ofNaming

	// The rest is about its surroundings.

	// ofRowName is the text that tells its row from the others, and ofRow all the words of that row.
	ofRowName
	ofRow
	// ofBefore and ofAfter are the texts beside it.
	ofBefore
	ofAfter
	// ofSection is the headings and names of what it is in.
	ofSection
	// ofHeading is the nearest of those alone.
	ofHeading
	// ofPath is the tags above it, and ofOrder which of how many equal elements it is.
	ofPath
	ofOrder
	// ofPlace is not a hash: it is x and y, in steps of placeStep.
	ofPlace
	traitCount
)

const placeStep = 20

// traits are an element in hashes only.
type traits [traitCount]tokens

var template = regexp.MustCompile(`\$\{[^}]*\}`)

// markVariables turns each ${...} of a text of Looks into one word.
func markVariables(text string) string {
	if !strings.Contains(text, "${") {
		return text
	}
	return template.ReplaceAllStringFunc(text, func(written string) string { return " " + Variable{Template: written}.word() + " " })
}

func meaning(text string) []string { return meaningOf(markVariables(text)) }

func whole(text string) tokens {
	if text == "" {
		return nil
	}
	return tokens{tokenOf(text)}
}

func (l Looks) traits() (t traits) {
	t[ofKind], t[ofTag], t[ofType] = whole(string(l.Kind)), whole(l.Tag), whole(l.Type)
	t[ofCaption], t[ofHint], t[ofPlaceholder] = tokensOf(meaning(l.Caption)), tokensOf(meaning(l.Hint)), tokensOf(meaning(l.Placeholder))
	t[ofIcon], t[ofMarks] = tokensOf(canonical(strings.Fields(l.Icon))), tokensOf(canonical(strings.Fields(l.Marks)))
	t[ofTestID], t[ofID], t[ofName], t[ofTarget] = whole(strings.ToLower(l.TestID)), whole(strings.ToLower(l.ID)), whole(strings.ToLower(l.Name)), whole(l.Target)
	t[ofNaming] = tokensOf(canonical(slices.DeleteFunc(splitIdentifier(l.TestID+" "+l.ID+" "+l.Name), func(word string) bool { return namingNoise[word] })))
	return t
}

var namingNoise = setOf("btn button input field link txt text el control form")

// says is all that an element has in words.
func (t *traits) says() tokens {
	return slices.Concat(t[ofCaption], t[ofHint], t[ofPlaceholder]).tidied()
}

// signature is the same for elements that say the same. It is nil for one that says nothing.
func (t *traits) signature() tokens {
	if says := t.says(); len(says) > 0 {
		return whole(spell(says))
	}
	return whole(spell(t[ofIcon]))
}

const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

// spell writes three characters for each.
func spell(some tokens) string {
	var text []byte
	for _, each := range some {
		text = append(text, digits[each>>12&63], digits[each>>6&63], digits[each&63])
	}
	return string(text)
}

func readTokens(text string) (some tokens, err error) {
	for chunk := range slices.Chunk([]byte(text), 3) {
		var value token
		for _, digit := range chunk {
			at := strings.IndexByte(digits, digit)
			if at < 0 || len(chunk) < 3 {
				return nil, fmt.Errorf("%q is not a list of hashes", text)
			}
			value = value<<6 | token(at)
		}
		some = append(some, value)
	}
	return some, nil
}

// MarshalText writes the traits in their order, with a full stop between them.
func (t traits) MarshalText() ([]byte, error) {
	parts := make([]string, len(t))
	for i, each := range t {
		parts[i] = spell(each)
	}
	return []byte(strings.Join(parts, ".")), nil
}

// UnmarshalText passes over those of a later version.
func (t *traits) UnmarshalText(text []byte) (err error) {
	for i, part := range strings.Split(string(text), ".") {
		if i < len(t) && err == nil {
			t[i], err = readTokens(part)
		}
	}
	return err
}

// MarshalText implements encoding.TextMarshaler.
func (t tokens) MarshalText() ([]byte, error) { return []byte(spell(t)), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *tokens) UnmarshalText(text []byte) (err error) {
	*t, err = readTokens(string(text))
	return err
}
