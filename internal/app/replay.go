package app

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/secret"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

// sources are a run's flow files as they were, by their absolute paths.
type sources struct {
	main  string
	texts map[string]string
}

// read takes from the disk what the run did not keep: a flow that only a variable named.
func (s sources) read(path string) (string, error) {
	if text, kept := s.texts[absolute(path)]; kept {
		return text, nil
	}
	return yamlfile.ReadText(path)
}

func (h *History) sourcesOf(run result.Flow) (sources, error) {
	kept := sources{texts: map[string]string{}}
	if run.Recipe == nil || len(run.Recipe.Sources) == 0 {
		return kept, diag.New(diag.Usage, "the run %s was cut short before its flow was kept", run.RunID).WithHint("run %s instead", run.File)
	}
	for _, source := range run.Recipe.Sources {
		path := flow.Beside(filepath.Join(h.root, flow.SettingsFile), source.Path)
		text, err := h.textOf(source, path)
		if err != nil {
			return kept, err
		}
		kept.main, kept.texts[absolute(path)] = cmp.Or(kept.main, path), text
	}
	return kept, nil
}

// textOf takes a file that was kept with a secret masked from the disk, if it is still the same there.
func (h *History) textOf(source result.Source, path string) (string, error) {
	kept, err := h.Read(source.Text)
	if err != nil || source.Checksum == "" {
		return string(kept), err
	}
	now, err := yamlfile.ReadText(path)
	pattern := strings.ReplaceAll(regexp.QuoteMeta(string(kept)), regexp.QuoteMeta(secret.Mask), `.+?`)
	if fits, _ := regexp.MatchString(`(?s)\A`+pattern+`\z`, now); err != nil || !fits || result.ChecksumOf(now) != source.Checksum {
		return "", diag.New(diag.Usage, "%s had a secret's value in it, which the history does not keep, and it has changed or gone since", path).
			WithHint("restore the file as it was for that run")
	}
	return now, nil
}

// Replay loads a run's flow as it was then, with the values that it got. given go over those, and secrets are read anew.
func (h *History) Replay(run result.Flow, given map[string]string) (*Suite, error) {
	kept, err := h.sourcesOf(run)
	if err != nil {
		return nil, err
	}
	known := projects{given: given, actions: action.Builtin(), read: kept.read, byRoot: map[string]*project{}}
	owner, err := known.of(filepath.Join(h.root, flow.SettingsFile))
	if err != nil {
		return nil, err
	}
	// The flow's inputs are also what its setups are checked against.
	owner.inputs.replayed = map[string]result.Input{}
	maps.Copy(owner.inputs.replayed, run.Recipe.SetupInputs)
	maps.Copy(owner.inputs.replayed, run.Recipe.Inputs)
	owner.inputs.replayedForSetups = run.Recipe.SetupInputs
	plan, err := owner.compiler.Compile(kept.main, owner.inputs)
	if err != nil {
		return nil, err
	}
	return &Suite{flows: []loadedFlow{{plan, owner}}, replayed: &run}, nil
}

// asReplayed makes the options those of the run that is replayed, where they are not given.
func (o Options) asReplayed(run *result.Flow) (Options, error) {
	recipe := run.Recipe
	if o.BaseURL == "" && strings.Contains(recipe.BaseURL, secret.Mask) {
		return o, diag.New(diag.Usage, "the run's base URL had a secret in it, and was not kept whole").WithHint("give it with --base-url")
	}
	o.BaseURL, o.Device = cmp.Or(o.BaseURL, flow.BaseURL(recipe.BaseURL)), cmp.Or(o.Device, recipe.Device)
	o.Timeout, o.Retries, o.Profiles = cmp.Or(o.Timeout, time.Duration(recipe.Timeout)), new(0), []string{}
	if run.Profile != "" {
		o.Profiles = []string{run.Profile}
	}
	return o, nil
}

// lookUpReplayed decides a name, unless its value was not kept and has to be found as in any run.
func lookUpReplayed(replayed map[string]result.Input, name string, need vars.Need) (input vars.Input, found, decided bool) {
	kept, found := replayed[name]
	if found && !kept.Masked {
		return vars.Input{Value: vars.Plain(kept.Value), Typed: kept.Typed}, true, true
	}
	// What had its default then has it now, whatever the environment says.
	return vars.Input{}, false, !found && (need == vars.HasDefault || need == vars.SecretWithDefault)
}

// checkReplayedSecrets keeps a default from silently standing in for a secret that came from outside.
func (i *inputs) checkReplayedSecrets(ask func(flow.Variable) (string, error)) error {
	var masked []flow.Variable
	for _, name := range slices.Sorted(maps.Keys(i.replayed)) {
		if i.replayed[name].Masked {
			masked = append(masked, flow.Variable{Name: name, Secret: true})
		}
	}
	if err := i.askFor(masked, nil, ask); err != nil {
		return err
	}
	for _, variable := range masked {
		if _, found := variable.Lookup(i); !found {
			return cmp.Or(i.trouble(), engine.MissingValue(variable))
		}
	}
	return nil
}
