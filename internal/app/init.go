package app

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/flow"
)

const schemaFile = "waymark.schema.json"

const starterSettings = `baseUrl: %q
# server: npm start             # started before the flows, unless the base URL answers already
# profiles:                     # every flow runs under each
#   desktop: {}
#   phone: {device: Pixel 7}
`

const starterFlow = `# yaml-language-server: $schema=../` + schemaFile + `
name: The home page opens
url: /
steps:
  - assert: {css: body}
  # - fill: {label: Email, value: someone@example.test}
  # - click: Sign in
  # - assert: {role: heading, name: Welcome}
`

// Init makes a project in a folder, and returns the files that it wrote and those that it found there and left alone.
func Init(folder string, baseURL flow.BaseURL, schema []byte) (written, kept []string, err error) {
	for _, file := range [][2]string{
		{flow.SettingsFile, fmt.Sprintf(starterSettings, baseURL)},
		{filepath.Join("flows", "home.flow.yaml"), starterFlow},
		{schemaFile, string(schema)},
	} {
		path := filepath.Join(folder, file[0])
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			kept = append(kept, path)
			continue
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(file[1]), 0o644)); err != nil {
			return written, kept, diag.New(diag.Environment, "cannot write %s: %v", path, err)
		}
		written = append(written, path)
	}
	return written, kept, nil
}
