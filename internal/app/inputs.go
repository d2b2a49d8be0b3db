package app

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/joho/godotenv"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/vault"
	"github.com/waymark/waymark/internal/yamlfile"
)

// inputs are the values from outside a flow: --var, the environment, the project's .env, its stored secrets, and what a
// person has answered, in that order.
type inputs struct {
	given  vars.Given
	dotenv map[string]string
	stored *vault.Vault
	asked  vars.Given
	// replayed has what the run that is replayed got, and is nil for any other.
	replayed, replayedForSetups map[string]result.Input
	// unreadable is why the stored secrets could not be read, once that has been tried.
	unreadable atomic.Pointer[diag.Error]
}

func newInputs(given map[string]string, root string) (*inputs, error) {
	found := &inputs{given: given, stored: vaultOf(root), asked: vars.Given{}}
	dotenvPath := filepath.Join(root, ".env")
	// Python's virtual environments are often folders of this name.
	if info, err := os.Stat(dotenvPath); errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
		return found, nil
	}
	text, err := yamlfile.ReadText(dotenvPath)
	if err != nil {
		return found, err
	}
	// The library would expand $NAME, and so silently cut a password short.
	const dollar = "\uFFFF"
	if found.dotenv, err = godotenv.Unmarshal(strings.ReplaceAll(text, "$", dollar)); err != nil {
		// Its message would quote the file's secrets.
		return found, diag.New(diag.Invalid, "a line is not NAME=VALUE, or a quote is not closed").At(diag.Place{File: dotenvPath})
	}
	for name, value := range found.dotenv {
		found.dotenv[name] = strings.ReplaceAll(value, dollar, "$")
	}
	return found, nil
}

// Lookup implements vars.Inputs.
func (i *inputs) Lookup(name string, need vars.Need) (vars.Input, bool) {
	return i.lookUp(i.replayed, name, need)
}

// setupInputs are those that a setup gets.
type setupInputs struct{ *inputs }

func (s setupInputs) Lookup(name string, need vars.Need) (vars.Input, bool) {
	return s.lookUp(s.replayedForSetups, name, need)
}

func (i *inputs) lookUp(replayed map[string]result.Input, name string, need vars.Need) (vars.Input, bool) {
	if _, given := i.given[name]; i.replayed != nil && !given {
		if input, found, decided := lookUpReplayed(replayed, name, need); decided {
			return input, found
		}
		need = vars.NoDefault
	}
	if text, found := i.typed(name, need); found {
		return vars.Input{Value: text}, true
	}
	if need != vars.HasDefault {
		text, found, err := i.stored.Get(name)
		if err != nil {
			i.unreadable.Store(diag.From(err))
		}
		if found {
			return vars.Input{Value: text, Secret: true}, true
		}
	}
	return i.asked.Lookup(name, need)
}

// typed takes the plain names of a .env only for what has no default, as the file is often the app's own.
func (i *inputs) typed(name string, need vars.Need) (string, bool) {
	if text, found := i.given[name]; found {
		return text, true
	}
	keys := []string{vars.EnvironmentName(name), vars.EnvironmentName(snakeCase(name))}
	for _, key := range keys {
		if text, found := os.LookupEnv(key); found {
			return text, true
		}
	}
	if need == vars.NoDefault {
		keys = append(keys, name, strings.ToUpper(name), strings.ToUpper(snakeCase(name)))
	}
	for _, key := range keys {
		if text, found := i.dotenv[key]; found {
			return text, true
		}
	}
	return "", false
}

func (i *inputs) trouble() error {
	if failure := i.unreadable.Load(); failure != nil {
		return failure
	}
	return nil
}

// askFor asks once for each variable that nothing gives a value, where there is someone to ask.
func (i *inputs) askFor(needed []flow.Variable, rows *data, ask func(flow.Variable) (string, error)) error {
	for _, variable := range needed {
		if _, found := i.withRow(rows, 0).Lookup(variable.Name, vars.NoDefault); found || ask == nil || i.trouble() != nil {
			continue
		}
		answer, err := ask(variable)
		if err != nil {
			return err
		}
		i.asked[variable.Name] = answer
	}
	return nil
}

func snakeCase(name string) string {
	var words strings.Builder
	for i, letter := range name {
		if i > 0 && unicode.IsUpper(letter) {
			words.WriteByte('_')
		}
		words.WriteRune(letter)
	}
	return words.String()
}
