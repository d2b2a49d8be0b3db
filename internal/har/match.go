package har

import (
	"crypto/sha256"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/yamlfile"
)

// net/url refuses addresses that browsers send, such as one with a stray % in its path.
var httpAddress = regexp.MustCompile(`^(?i)(https?)://(?:[^/?#]*@)?([^/?#]+)([^?#]*)\??([^#]*)`)

var defaultPorts = map[string]string{"http": ":80", "https": ":443"}

// target is equal for requests that ask for the same thing.
type target struct{ method, origin, path, query string }

func parseTarget(method, address string) (asked target, isHTTP bool) {
	parts := httpAddress.FindStringSubmatch(address)
	if parts == nil {
		return target{}, false
	}
	scheme, host := strings.ToLower(parts[1]), strings.ToLower(parts[2])
	return target{
		method: strings.ToUpper(method),
		origin: scheme + "://" + strings.TrimSuffix(host, defaultPorts[scheme]),
		path:   strings.TrimPrefix(parts[3], "/"),
		query:  sortedQuery(parts[4]),
	}, true
}

func sortedQuery(query string) string {
	var fields []string
	for field := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' }) {
		if decoded, err := url.QueryUnescape(field); err == nil {
			field = url.QueryEscape(decoded)
		}
		fields = append(fields, field)
	}
	slices.Sort(fields)
	return strings.Join(fields, "&")
}

func hostOf(origin string) string {
	parsed, err := url.Parse(origin)
	if err != nil {
		return origin
	}
	return parsed.Hostname()
}

// digest is equal for equal bodies, and for JSON that differs only in layout and the order of keys.
type digest [sha256.Size]byte

func digestOf(body string) digest {
	data := []byte(body)
	decoder := json.NewDecoder(strings.NewReader(body))
	decoder.UseNumber() // Long ids would be rounded to the same float.
	var value any
	if json.Valid(data) && decoder.Decode(&value) == nil {
		if canonical, err := json.Marshal(withPlainFractions(value)); err == nil {
			data = canonical
		}
	}
	return sha256.Sum256(data)
}

// withPlainFractions makes 1.50 the same as 1.5, and 2.0 the same as 2.
func withPlainFractions(value any) any {
	if written, isNumber := value.(json.Number); isNumber && strings.ContainsAny(written.String(), ".eE") {
		if number, err := written.Float64(); err == nil {
			return number
		}
	}
	return yamlfile.Mapped(value, withPlainFractions)
}
