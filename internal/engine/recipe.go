package engine

import (
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/secret"
	"github.com/waymark/waymark/internal/vars"
)

// reads notes which values from outside, and which secrets, a flow has read. It implements vars.Inputs.
type reads struct {
	from vars.Inputs
	// onSecret is called after a secret is first read.
	onSecret func()

	mu      sync.Mutex
	inputs  map[string]vars.Input
	secrets map[string]bool
	// ofSetups are apart, as a setup does not see a flow's row of data.
	ofSetups map[string]vars.Input
}

func newReads(from vars.Inputs, onSecret func()) *reads {
	return &reads{from: from, onSecret: onSecret, inputs: map[string]vars.Input{}, secrets: map[string]bool{}, ofSetups: map[string]vars.Input{}}
}

func (r *reads) Lookup(name string, need vars.Need) (vars.Input, bool) {
	input, found := r.from.Lookup(name, need)
	if found {
		r.mu.Lock()
		r.inputs[name] = input
		r.mu.Unlock()
	}
	if input.Secret {
		r.noteSecret(name)
	}
	return input, found
}

func (r *reads) noteSecret(name string) {
	r.mu.Lock()
	isNew := !r.secrets[name]
	r.secrets[name] = true
	r.mu.Unlock()
	if isNew {
		r.onSecret()
	}
}

// include takes in those of a setup that has ended.
func (r *reads) include(setup *reads) {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.Copy(r.secrets, setup.secrets)
	maps.Copy(r.ofSetups, setup.ofSetups)
	maps.Copy(r.ofSetups, setup.inputs)
}

// recipe has only the names of the secrets, unless whole.
func (s *Session) recipe(whole bool) *result.Recipe {
	s.reads.mu.Lock()
	defer s.reads.mu.Unlock()
	recipe := &result.Recipe{Secrets: slices.Sorted(maps.Keys(s.reads.secrets))}
	if !whole {
		return recipe
	}
	recipe.BaseURL, recipe.Device, recipe.Timeout = s.masker.Text(string(s.config.BaseURL)), string(s.config.Device), result.Duration(s.config.Timeout)
	recipe.Inputs, recipe.SetupInputs = s.reads.masked(&s.masker, s.reads.inputs), s.reads.masked(&s.masker, s.reads.ofSetups)
	for _, source := range s.plan.sources {
		text := withoutSecretDefaults(source, s.masker.Text(source.Text))
		kept := result.Source{Path: Relative(s.config.Root, source.File), Text: s.keepFile([]byte(text))}
		if text != source.Text {
			kept.Checksum = result.ChecksumOf(source.Text)
		}
		recipe.Sources = append(recipe.Sources, kept)
	}
	return recipe
}

// withoutSecretDefaults also masks those that an input has replaced, which the flow never came to know.
func withoutSecretDefaults(source *flow.Flow, text string) string {
	var defaults secret.Masker
	for _, each := range append(slices.Collect(maps.Values(source.Callable)), source) {
		for _, variable := range each.Variables {
			if variable.Secret && variable.Default != nil && !strings.Contains(variable.Default.Text, "${") {
				defaults.Add(variable.Default.Text)
			}
		}
	}
	return defaults.Text(text)
}

func (r *reads) masked(masker *secret.Masker, inputs map[string]vars.Input) map[string]result.Input {
	kept := map[string]result.Input{}
	for name, input := range inputs {
		if r.secrets[name] || masker.Holds(vars.Text(input.Value)) {
			kept[name] = result.Input{Masked: true}
		} else {
			kept[name] = result.Input{Value: input.Value, Typed: input.Typed}
		}
	}
	return kept
}

// tellRecipe lets a run that is cut short be audited and replayed.
func (s *Session) tellRecipe(whole bool) {
	if s.config.Recorder != nil {
		part := s.newFlowRecord()
		part.Recipe = s.recipe(whole && !s.plan.learnsSecrets)
		s.config.Recorder.Progress(part)
	}
}

// readAhead reads the inputs that only a later step or call needs, as the page may show a secret among them before.
func (s *Session) readAhead() {
	if address, err := url.Parse(string(s.config.BaseURL)); err == nil {
		password, _ := address.User.Password()
		s.masker.Add(password)
	}
	ahead := vars.NewScope(&s.masker, nil)
	for _, variable := range s.plan.needed {
		if input, found := variable.Lookup(s.reads); found && (variable.Secret || input.Secret) {
			ahead.Set(variable.Name, input.Value, true)
			s.reads.noteSecret(variable.Name)
		}
	}
	for _, name := range s.plan.Borrowed {
		if input, _ := s.reads.Lookup(name, vars.Undeclared); input.Secret {
			ahead.Set(name, input.Value, true)
		}
	}
}

// Relative writes a file's path as seen from a folder, with slashes.
func Relative(folder, file string) string {
	from, _ := filepath.Abs(folder) // Without a working folder nothing has loaded.
	to, _ := filepath.Abs(file)
	if relative, err := filepath.Rel(from, to); err == nil {
		to = relative
	}
	return filepath.ToSlash(to)
}
