package app

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"unicode"

	"github.com/joho/godotenv"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

// inputs are the values from outside a flow: --var first, then the environment, then the project's .env.
type inputs struct {
	given  map[string]string
	dotenv map[string]string
}

func newInputs(given map[string]string, dotenvPath string) (*inputs, error) {
	found := &inputs{given: given}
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

// Lookup implements engine.Inputs. A .env is often the app's own, so its plain names only fill what has no default.
func (i *inputs) Lookup(name string, needed bool) (string, bool) {
	if text, found := i.given[name]; found {
		return text, true
	}
	keys := []string{vars.EnvironmentName(name), vars.EnvironmentName(snakeCase(name))}
	for _, key := range keys {
		if text, found := os.LookupEnv(key); found {
			return text, true
		}
	}
	if needed {
		keys = append(keys, name, strings.ToUpper(name), strings.ToUpper(snakeCase(name)))
	}
	for _, key := range keys {
		if text, found := i.dotenv[key]; found {
			return text, true
		}
	}
	return "", false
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
