package flow

import (
	"net/url"
	"strings"

	"github.com/waymark/waymark/internal/diag"
)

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

// HasSameOrigin reports whether two addresses are of one server.
func (b BaseURL) HasSameOrigin(other BaseURL) bool {
	own, errOwn := url.Parse(string(b))
	theirs, errTheirs := url.Parse(string(other))
	return errOwn == nil && errTheirs == nil && own.Scheme == theirs.Scheme && own.Host == theirs.Host
}
