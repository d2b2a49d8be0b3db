package vars

import (
	"strings"

	"github.com/waymark/waymark/internal/diag"
)

// piece is a stretch of a template: literal text, or an expression.
type piece struct {
	text       string
	expression *expression
}

func parseTemplate(template string) ([]piece, error) {
	var pieces []piece
	for rest := template; rest != ""; {
		before, after, found := strings.Cut(rest, "${")
		if literal, escaped := strings.CutSuffix(before, "$"); found && escaped {
			pieces, rest = append(pieces, piece{text: literal + "${"}), after
			continue
		}
		if before != "" {
			pieces = append(pieces, piece{text: before})
		}
		if !found {
			break
		}
		end := closingBrace(after)
		if end < 0 {
			return nil, diag.New(diag.Invalid, "${ is not closed").WithHint("end it with }, or write $${ for a literal ${")
		}
		compiled, err := compile(strings.TrimSpace(after[:end]))
		if err != nil {
			return nil, err
		}
		pieces, rest = append(pieces, piece{expression: compiled}), after[end+1:]
	}
	return pieces, nil
}

// closingBrace passes over the braces that the expression itself holds, in strings and maps.
func closingBrace(text string) int {
	depth, quote := 0, byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && quote != '`' && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'' || c == '`':
			quote = c
		case c == '{':
			depth++
		case c == '}' && depth == 0:
			return i
		case c == '}':
			depth--
		}
	}
	return -1
}

// parseCondition reads an expression that is written bare or, out of habit, inside ${...}.
func parseCondition(source string) (*expression, error) {
	source = strings.TrimSpace(source)
	if inner, wrapped := strings.CutPrefix(source, "${"); wrapped && closingBrace(inner) == len(inner)-1 && inner != "" {
		source = inner[:len(inner)-1]
	}
	compiled, err := compile(source)
	if strings.Contains(source, "${") && (err != nil || len(compiled.names) == 0) {
		return nil, diag.New(diag.Invalid, "${...} cannot stand inside an expression").
			WithHint("name the variable alone, as in total > 0")
	}
	return compiled, err
}

// Templates lists each ${...} of a text.
func Templates(text string) (templates []string) {
	for {
		before, after, found := strings.Cut(text, "${")
		end := closingBrace(after)
		if !found || end < 0 {
			return templates
		}
		if text = after[end+1:]; !strings.HasSuffix(before, "$") {
			templates = append(templates, "${"+after[:end+1])
		}
	}
}
