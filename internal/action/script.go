package action

import (
	"context"
	"slices"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/vars"
)

var _ = define[script]("script", "Runs the body of an async function in the page. It gets vars and args.")

type script struct {
	Code  string `json:"code"  file:"short,required,raw" doc:"JavaScript, never templated. It may await and return."`
	Args  any    `json:"args" doc:"Any value. A secret reaches the code only through here."`
	World string `json:"world" enum:"main,isolated" doc:"isolated sees the DOM but not the page's variables."`
	Saving
}

func (s *script) Run(ctx context.Context, env *Env) error {
	page, err := capability[driver.Scripter](env, "run scripts")
	if err != nil {
		return err
	}
	if s.Args == nil {
		s.Args = map[string]any{}
	}
	visible, _ := vars.Data(env.Vars.Visible(s.names)).(map[string]any)
	run := driver.Script{Code: s.Code, Vars: visible, Args: vars.Data(s.Args), Isolated: s.World == "isolated"}
	value, err := page.RunScript(ctx, run, env.Timeout)
	if err == nil {
		s.save(env, value)
	}
	return err
}

// names reports whether args names a variable, as a key or as an item of a list.
func (s *script) names(variable string) bool {
	switch args := s.Args.(type) {
	case map[string]any:
		_, named := args[variable]
		return named
	case []any:
		return slices.ContainsFunc(args, func(item any) bool { text, _ := item.(string); return text == variable })
	default:
		return args == variable
	}
}
