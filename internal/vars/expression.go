// Package vars holds a flow's variables, and evaluates expressions and ${...} templates over them.
package vars

import (
	"cmp"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/types"
	"github.com/expr-lang/expr/vm"
	"github.com/pquerna/otp/totp"

	"github.com/waymark/waymark/internal/diag"
)

var functions = map[string]expr.Option{
	"unique": expr.Function("unique", func(...any) (any, error) {
		// It starts with a letter and has no capitals, so that it suits names, addresses and ids alike.
		return "u" + strings.ToLower(rand.Text()[:11]), nil
	}, new(func() string)),
	"totp": expr.Function("totp", func(args ...any) (any, error) {
		key, _ := args[0].(string)
		return totp.GenerateCode(strings.ReplaceAll(key, " ", ""), time.Now())
	}, new(func(string) string)),
}

type expression struct {
	source  string
	program *vm.Program
	// names are the variables that it reads.
	names []string
}

var compiled sync.Map

func compile(source string) (*expression, error) {
	if cached, ok := compiled.Load(source); ok {
		return cached.(*expression), nil
	}
	tree, err := parser.Parse(source)
	if err != nil {
		return nil, malformed(source, err)
	}
	var uses nameUses
	ast.Walk(&tree.Node, &uses)
	for _, called := range uses.called {
		if functions[called.Value] == nil {
			return nil, unknownFunction(called.Value)
		}
	}
	result := &expression{source: source, names: uses.variables()}
	env := types.Map{}
	for _, name := range result.names {
		env[name] = types.Any
	}
	options := []expr.Option{expr.Env(env)}
	for _, function := range functions {
		options = append(options, function)
	}
	if result.program, err = expr.Compile(source, options...); err != nil {
		return nil, malformed(source, err)
	}
	compiled.Store(source, result)
	return result, nil
}

func malformed(source string, err error) error {
	return diag.New(diag.Invalid, "cannot read the expression %q: %s", source, reason(err)).
		WithHint(`text needs quotes inside an expression, and a literal ${ is written $${`)
}

func unknownFunction(name string) error {
	mistake := diag.New(diag.Invalid, "there is no function %q", name)
	if closest := cmp.Or(diag.Closest(name, []string{"unique", "totp"}), diag.Closest(name, builtin.Names)); closest != "" {
		return mistake.WithHint("did you mean %q?", closest)
	}
	return mistake.WithHint("expressions have unique(), totp() and the functions of expr-lang")
}

// reason leaves out the drawing of the position that the library adds to its messages.
func reason(err error) string {
	if positioned, ok := errors.AsType[*file.Error](err); ok {
		return positioned.Message
	}
	return err.Error()
}

type nameUses struct {
	read, called []*ast.IdentifierNode
	declared     []string
}

func (u *nameUses) Visit(node *ast.Node) {
	switch node := (*node).(type) {
	case *ast.IdentifierNode:
		u.read = append(u.read, node)
	case *ast.CallNode:
		if callee, ok := node.Callee.(*ast.IdentifierNode); ok {
			u.called = append(u.called, callee)
		}
	case *ast.VariableDeclaratorNode:
		u.declared = append(u.declared, node.Name)
	}
}

func (u *nameUses) variables() []string {
	var names []string
	for _, read := range u.read {
		if !slices.Contains(u.called, read) && !slices.Contains(u.declared, read.Value) && !slices.Contains(names, read.Value) {
			names = append(names, read.Value)
		}
	}
	return names
}
