package flow

import (
	"cmp"
	"net/url"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/yamlfile"
)

// SettingsFile marks a project's root and holds its defaults.
const SettingsFile = "waymark.yaml"

// Settings are the content of a SettingsFile.
type Settings struct {
	BaseURL     BaseURL       `json:"baseUrl"`
	Use         Use           `json:"use"`
	Timeout     time.Duration `json:"timeout"`
	Workers     int           `json:"workers"     min:"1"`
	BrowserArgs []string      `json:"browserArgs"`
}

// LoadSettings reads a SettingsFile, which may be empty.
func LoadSettings(path string) (Settings, error) {
	var settings Settings
	root, err := yamlfile.Read(path)
	if err != nil || root.Kind == yamlfile.Null {
		return settings, err
	}
	err = yamlfile.Decoder{}.Decode(SettingsFile, root, &settings)
	return settings, err
}

// Use describes the browser that a flow sees. A flow's own overrides the project's, key by key.
type Use struct {
	Viewport   *driver.Size `json:"viewport"`
	Animations string       `json:"animations" enum:"finish,on"`
}

// Over fills what u leaves out from defaults.
func (u Use) Over(defaults Use) Use {
	return Use{Viewport: cmp.Or(u.Viewport, defaults.Viewport), Animations: cmp.Or(u.Animations, defaults.Animations)}
}

// BaseURL is what a flow's relative addresses start from.
type BaseURL string

// Validate requires an absolute address.
func (b BaseURL) Validate() error {
	parsed, err := url.Parse(string(b))
	if err != nil || parsed.Scheme != "file" && (parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https") {
		return diag.New(diag.Invalid, "%q is not a base URL", b).WithHint("write it in full, as in http://localhost:3000")
	}
	return nil
}

// IsAbsolute reports whether an address needs no base.
func IsAbsolute(address string) bool {
	scheme, rest, _ := strings.Cut(address, ":")
	switch strings.ToLower(scheme) {
	case "http", "https", "file":
		return strings.HasPrefix(rest, "//")
	default:
		return scheme == "about" || scheme == "data"
	}
}

// Resolve makes an address absolute as a link on a page at the base URL would, with the base's path taken as a folder.
func (b BaseURL) Resolve(address string) (string, error) {
	if IsAbsolute(address) {
		return address, nil
	}
	if b == "" {
		return "", diag.New(diag.Usage, "%q is relative, and there is no base URL", address).
			WithHint("pass --base-url, set baseUrl in %s, or write the address in full", SettingsFile)
	}
	base, err := url.Parse(string(b))
	if err != nil {
		return "", b.Validate()
	}
	// Only the path is resolved: the browser, not Go, knows how to escape the rest.
	path, tail := address, ""
	if at := strings.IndexAny(address, "?#"); at >= 0 {
		path, tail = address[:at], address[at:]
	}
	reference, err := url.Parse(path)
	if err != nil || reference.Scheme != "" {
		return "", diag.New(diag.Invalid, "%q is not an address", address).WithHint("start it with /, http:// or https://")
	}
	if path != "" && !strings.HasSuffix(base.Path, "/") {
		base = base.JoinPath("/")
	}
	return base.ResolveReference(reference).String() + tail, nil
}
