package app

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/diag"
)

var flowEndings = []string{".flow.yaml", ".flow.yml", ".flow.json"}

func isFlowFile(name string) bool {
	return slices.ContainsFunc(flowEndings, func(ending string) bool { return strings.HasSuffix(strings.ToLower(name), ending) })
}

// discover lists the flow files that paths name, each once. A path that gives none is an error.
func discover(paths []string) ([]string, error) {
	var files []string
	var mistakes diag.List
	listed := map[string]bool{}
	for _, path := range paths {
		found, err := flowsAt(filepath.Clean(path))
		mistakes.Add(err)
		for _, file := range found {
			if absolute, _ := filepath.Abs(file); !listed[absolute] {
				listed[absolute] = true
				files = append(files, file)
			}
		}
	}
	return files, mistakes.Err()
}

func flowsAt(path string) ([]string, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, noSuchPath(path)
	}
	if err != nil || !info.IsDir() {
		return []string{path}, nil //nolint:nilerr // Reading the file reports why it cannot be read.
	}
	var files []string
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		base := strings.ToLower(entry.Name())
		passedOver := name != "." && (base[0] == '_' || base[0] == '.' || base == "node_modules")
		switch {
		case passedOver && entry.IsDir():
			return fs.SkipDir
		case !passedOver && !entry.IsDir() && isFlowFile(base):
			files = append(files, filepath.Join(path, name))
		}
		return nil
	})
	if err != nil {
		return nil, diag.New(diag.Usage, "cannot list %s: %v", path, err)
	}
	if len(files) == 0 {
		return nil, diag.New(diag.Usage, "there are no flows in %s", path).
			WithHint("a flow's file is named NAME.flow.yaml, and NAME does not begin with _")
	}
	return files, nil
}

func noSuchPath(path string) error {
	mistake := diag.New(diag.Usage, "there is no file or folder %s", path)
	entries, _ := os.ReadDir(filepath.Dir(path)) // Without a listing there is no suggestion.
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	if closest := diag.Closest(filepath.Base(path), names); closest != "" {
		return mistake.WithHint("did you mean %s?", filepath.Join(filepath.Dir(path), closest))
	}
	return mistake
}
