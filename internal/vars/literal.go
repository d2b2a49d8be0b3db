package vars

import "strings"

// Literal keeps a text from being taken for a template in a flow.
func Literal(text string) string { return strings.ReplaceAll(text, "${", "$${") }
