package secret

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// shortestEncoded keeps a fragment of an encoding, which could be any text, from being masked.
const shortestEncoded = 6

// form is one way in which a secret may stand in a text.
type form struct {
	pattern string
	// clue is in every text that the pattern matches, once that is folded.
	clue string
}

// folded goes by way of the upper case, as some letters have two lower ones.
func folded(text string) string { return strings.ToLower(strings.ToUpper(text)) }

func formsOf(value string) map[string]form {
	forms := map[string]form{}
	for _, text := range append(base64Forms(value), value, strings.Join(strings.Fields(value), " ")) {
		forms[text] = formOf(text)
	}
	return forms
}

// formOf lets each character be escaped in its own way, as every encoder leaves different ones alone, and an encoded text
// is often passed inside another.
func formOf(text string) form {
	var pattern strings.Builder
	for _, character := range text {
		if isNeverEscaped(character) {
			pattern.WriteRune(character)
		} else {
			fmt.Fprintf(&pattern, "(?:%s|(?i:%s))", regexp.QuoteMeta(string(character)), strings.Join(escapesOf(character), "|"))
		}
	}
	words := append(strings.FieldsFunc(text, func(character rune) bool { return !isNeverEscaped(character) }), "")
	made := form{pattern.String(), folded(slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) }))}
	// Pages change letter case, but a short secret would then hide ordinary words.
	if len(text) >= shortestEncoded {
		made.pattern = "(?i:" + made.pattern + ")"
	}
	return made
}

func isNeverEscaped(character rune) bool {
	return character < utf8.RuneSelf && (unicode.IsLetter(character) || unicode.IsDigit(character))
}

var otherEscapes = map[rune]string{
	' ': `\+|%(?:25)*2B`, '"': `&quot;`, '&': `&amp;`, '\'': `&apos;|\\+'`, '/': `\\+/`, '<': `&lt;`, '>': `&gt;`,
}

// escapesOf lists the patterns of a character in an address, in a quoted string and in HTML.
func escapesOf(character rune) []string {
	var inAddress, inJSON strings.Builder
	for _, unit := range []byte(string(character)) {
		fmt.Fprintf(&inAddress, `%%(?:25)*%02X`, unit)
	}
	for _, unit := range utf16.AppendRune(nil, character) {
		fmt.Fprintf(&inJSON, `\\+u%04X`, unit)
	}
	escapes := []string{inAddress.String(), inJSON.String(), fmt.Sprintf(`&#0*%d;|&#x0*%[1]X;`, character)}
	quoted := strconv.Quote(string(character))
	if letters, isEscaped := strings.CutPrefix(quoted[1:len(quoted)-1], `\`); isEscaped {
		escapes = append(escapes, `\\+`+regexp.QuoteMeta(letters))
	}
	if other := otherEscapes[character]; other != "" {
		escapes = append(escapes, other)
	}
	return escapes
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
