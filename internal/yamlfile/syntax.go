package yamlfile

import (
	"cmp"
	"errors"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/waymark/waymark/internal/diag"
)

// slips are the usual ways to break YAML, recognised by the line that they are on.
var slips = []struct {
	line *regexp.Regexp
	hint string
}{
	{regexp.MustCompile(`^[ -]*\t`), "indent with spaces, not tabs"},
	{regexp.MustCompile(`^[ -]*[\x{a0}\x{3000}]`), "indent with ordinary spaces: this line has a no-break or wide space"},
	{regexp.MustCompile(`^(<{7}|={7}|>{7})`), "the file holds an unresolved merge conflict"},
	{regexp.MustCompile("^```"), "remove the Markdown fence around the YAML"},
	{regexp.MustCompile(`[{\[,][^"']*\$\{`), `inside { } or [ ], put quotes around a value that holds ${...}`},
	{regexp.MustCompile(`".*\\[^"\\nrt].*"`), `backslashes need single quotes, as in '\d+'`},
	{regexp.MustCompile(`[{,] *\w+: +[^"'{\[]*[#\[]`), `inside { }, put quotes around a value that holds # or [`},
	{regexp.MustCompile("\\w: +[@`%*&]"), "put quotes around a value that starts with punctuation"},
	{regexp.MustCompile(`^[ -]*\w+: +[^"'{\[]*:( |$)`), `put quotes around a value that holds ": ", or { } around keys`},
}

func (p *parser) syntaxError(err error) *diag.Error {
	failure, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return diag.New(diag.Invalid, "this is not valid YAML: %v", err).At(diag.Place{File: p.name})
	}
	mistake := diag.New(diag.Invalid, "this is not valid YAML: %s", failure.Message)
	noticed := p.place(failure.Mark.Line, failure.Mark.Column)
	begun := p.place(cmp.Or(failure.ContextMark.Line, noticed.Line), failure.ContextMark.Column)
	for _, place := range []diag.Place{noticed, begun, p.place(noticed.Line-1, 0)} {
		for _, slip := range slips {
			if slip.line.MatchString(place.Source) {
				return mistake.At(place).WithHint("%s", slip.hint)
			}
		}
	}
	// An unclosed quote or bracket is noticed lines later, but is mended where it opens.
	if opening := p.sourceFrom(begun); failure.ContextMark.Line > 0 && strings.IndexAny(opening, `"'{[`) == 0 &&
		!strings.HasSuffix(strings.TrimSpace(begun.Source), opening[:1]) {
		return mistake.At(begun).WithHint("check that the %s here is closed, and that commas part what is in it", opening[:1])
	}
	return mistake.At(noticed).WithHint("check the indentation, quotes and brackets of this line and the one before")
}
