package driver

import "strings"

// Markup is HTML whose texts are not escaped yet, so that a secret in them is still as it was typed. The characters
// U+0001 to U+0003 stand for the markup's own <, > and ", and U+0004 stands on either side of a style's text.
type Markup string

var toHTML = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\x01", "<", "\x02", ">", "\x03", `"`)

// HTML writes it out, once mask has been over it.
func (m Markup) HTML(mask func(string) string) string {
	var html strings.Builder
	for i, part := range strings.Split(mask(string(m)), "\x04") {
		if isStyle := i%2 == 1; isStyle {
			html.WriteString(strings.ReplaceAll(part, "</", `<\/`))
		} else {
			html.WriteString(toHTML.Replace(part))
		}
	}
	return html.String()
}
