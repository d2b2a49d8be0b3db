package vars

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Names checks templates and expressions before a run, when it is known which variables exist but not what they hold.
type Names struct {
	declared map[string]bool
	outside  Inputs
	// Borrowed lists the names that were used without being declared, because they are supplied from outside.
	Borrowed []string
}

// NewNames starts with no declared variable.
func NewNames(outside Inputs) *Names { return &Names{declared: map[string]bool{}, outside: outside} }

// Has reports whether a name has been declared.
func (n *Names) Has(name string) bool { return n.declared[name] }

var (
	identifier = regexp.MustCompile(`^[\p{L}_][\p{L}\p{N}_]*$`)
	keywords   = strings.Fields("true false nil not and or in let if else matches contains startsWith endsWith unique totp")
)

// Declare makes a name known from here on.
func (n *Names) Declare(name string) error {
	n.declared[name] = true
	if !identifier.MatchString(name) {
		return diag.New(diag.Invalid, "%q cannot name a variable", name).
			WithHint("use letters, digits and _, and start with a letter, as in firstName")
	}
	if slices.Contains(keywords, name) {
		return diag.New(diag.Invalid, "%q cannot name a variable", name).WithHint("expressions use that word; choose another")
	}
	return nil
}

// Expand is a yamlfile.Expander that checks a template, and has a value only for one without expressions.
func (n *Names) Expand(template string) (any, error) {
	pieces, err := parseTemplate(template)
	if err != nil {
		return nil, err
	}
	var literal strings.Builder
	for _, piece := range pieces {
		literal.WriteString(piece.text)
		if piece.expression == nil {
			continue
		}
		if unknown := n.checkNames(piece.expression); unknown != nil {
			return nil, unknown
		}
		err = yamlfile.ErrNotYetKnown
	}
	return literal.String(), err
}

// CheckCondition checks an expression that stands without ${...}.
func (n *Names) CheckCondition(source string) error {
	compiled, err := parseCondition(source)
	if err != nil {
		return err
	}
	return n.checkNames(compiled)
}

func (n *Names) checkNames(compiled *expression) error {
	for _, name := range compiled.names {
		if n.declared[name] {
			continue
		}
		if _, supplied := n.outside.Lookup(name, Undeclared); !supplied {
			return unknownName(diag.Invalid, name, slices.Sorted(maps.Keys(n.declared)))
		}
		n.declared[name] = true
		n.Borrowed = append(n.Borrowed, name)
	}
	return nil
}

func unknownName(code diag.Code, name string, known []string) error {
	mistake := diag.New(code, "there is no variable %q", name)
	if closest := diag.Closest(name, known); closest != "" {
		return mistake.WithHint("did you mean %q?", closest)
	}
	return mistake.WithHint("declare it under vars, or save it in an earlier step")
}
