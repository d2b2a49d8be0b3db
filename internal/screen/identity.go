package screen

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/driver"
)

// Identity is what makes a screen the one that it is, before it is known which parts of its address are data.
type Identity struct {
	// Path is that of its address, with a route after a # too, and with * for what is data by its looks.
	Path string `json:"path"`
	// HasID is true if its query names a record.
	HasID bool `json:"hasId"`
	// Parts are all but its headings, sorted.
	Parts []string `json:"parts"`
	// Headings are the page's, and Titles those of a dialog.
	Headings []string `json:"headings"`
	Titles   []string `json:"titles"`
	// ListsTo is the route that the rows of its first list lead to, or "". It tells nothing apart.
	ListsTo string `json:"listsTo"`
}

var (
	looksLikeData = regexp.MustCompile(`^\d+(\.\w+)?$|\d.*\d.*\d|^[0-9a-f]{7,}$|^[\pL]+[-_]\d+$`)
	idInQuery     = regexp.MustCompile(`(?i)[?&](\w*_)?(id|uid|sku|slug)=`)
	saysEmpty     = regexp.MustCompile(`(?i)^(no|0) (\S+ ){0,3}(results?|matches|match|found|yet)\b|^nothing (found|here|to |match)|^.{0,30} is empty\b|^there (is|are) no\b|^(暂无|没有找到|未找到|无结果)`)
	undoes        = regexp.MustCompile(`^un(star|watch|follow|pin|like|mute|lock|favou?rite)`)
	errorClass    = regexp.MustCompile(`(?i)(^|[\s_-])(error|invalid|danger|negative)($|\s)`)
)

// PathOf is an address's path and, where that is a route, its fragment.
func PathOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	path := "/" + strings.Trim(parsed.Path, "/")
	if route, _, _ := strings.Cut(strings.TrimPrefix(parsed.Fragment, "!"), "?"); strings.HasPrefix(route, "/") && len(route) > 1 {
		path = strings.TrimSuffix(path, "/") + "/#/" + strings.Trim(route, "/")
	}
	return path
}

// Routes are patterns such as /products/*. Each also holds for the paths that begin with it.
type Routes []string

// Of puts * for the data in a path.
func (r Routes) Of(path string) string {
	parts := strings.Split(path, "/")
	for at, part := range parts {
		if looksLikeData.MatchString(part) && strings.ContainsAny(part, "0123456789") {
			parts[at] = "*"
		}
	}
	for _, route := range r {
		pattern := strings.Split(route, "/")
		fits := len(pattern) <= len(parts)
		for at := 0; fits && at < len(pattern); at++ {
			fits = pattern[at] == parts[at] || pattern[at] == "*" && parts[at] != "" && !fixedParts[parts[at]]
		}
		if fits {
			copy(parts, pattern)
		}
	}
	return strings.Join(parts, "/")
}

// fixedParts stand beside the records of a list without being one.
var fixedParts = setOf("# new create add edit search settings import export archive archived trash all")

// Identify looks at all that can be reached, less the rows of lists, links, menus and toasts.
func (s *Screen) Identify() Identity {
	own := Identity{Path: s.pathWithoutNames(), HasID: idInQuery.MatchString(s.URL)}
	// What the address has as data may be a control's caption, as a branch's name is.
	names, kept := strings.Split(PathOf(s.URL), "/"), strings.Split(own.Path, "/")
	for _, each := range s.Controls {
		if each.Kind != Field && each.Caption != "" && slices.Contains(names, each.Caption) && !slices.Contains(kept, each.Caption) {
			continue
		}
		if own.ListsTo == "" && each.Family.IsRepeated && each.Kind == Link && each == each.Family.Members[0] {
			own.ListsTo, _ = each.Family.Route()
		}
		if each.IsPassing || each.Family.IsRepeated && each.Kind != Tab {
			continue
		}
		saying := Steady(each.Caption)
		// A link that is marked as this page's says no more than the path, and its menu may be folded.
		isByPath := each.Kind == Link && !strings.ContainsAny(each.Facts["href"], "?#")
		if each.Has(driver.Selected) && (saying != "" && !each.IsChrome && !isByPath || each.Kind == Tab) {
			own.Parts = append(own.Parts, "selected "+saying)
		}
		switch {
		case each.Kind == Field || each.Kind == Dropdown || each.Kind == Toggle && !s.isInRow(each.Node):
			own.Parts = append(own.Parts, string(each.Kind)+" "+cmp.Or(Steady(s.Attribute(each.Node, "name")), Steady(s.Attribute(each.Node, "label")), Steady(s.Attribute(each.Node, "placeholder"))))
		case each.Role == "button" && saying != "" && !each.IsChrome && !s.isInRow(each.Node) && s.nodes[each.Node].Flags&driver.Pressable != 0:
			own.Parts = append(own.Parts, PartOf(each))
		}
		if each.Has(driver.Invalid) {
			own.Parts = append(own.Parts, "error")
		}
	}
	for at, node := range s.nodes {
		if region := s.regions[at]; node.Tag != "" && !region.isPassing && !region.isChrome && s.isReachable(at) {
			own.Parts = append(own.Parts, s.partOfRegion(at))
		} else if node.Tag == "" && !region.isChrome && s.isReachable(node.Parent) && saysEmpty.MatchString(node.Text) && !s.isInRow(node.Parent) {
			own.Parts = append(own.Parts, "empty")
		}
	}
	for _, each := range s.Headings() {
		if region, text := s.regions[each.Node], "heading "+Steady(each.Text); region.isDialog {
			own.Titles = append(own.Titles, text)
		} else if !region.isChrome || s.nodes[each.Node].Tag == "h1" {
			own.Headings = append(own.Headings, text)
		}
	}
	own.Parts, own.Headings, own.Titles = tidied(own.Parts), tidied(own.Headings), tidied(own.Titles)
	return own
}

// Flips is true for a button whose caption goes by the data, as Unwatch does.
func Flips(button *Control) bool {
	saying := Steady(button.Caption)
	return undoes.MatchString(saying) || undoes.MatchString("un"+saying)
}

// PartOf is what a button adds to an identity.
func PartOf(button *Control) string {
	return "button " + undoes.ReplaceAllString(Steady(button.Caption), "$1")
}

func (s *Screen) partOfRegion(at int) string {
	node := &s.nodes[at]
	switch {
	case strings.HasSuffix(node.Role, "dialog"):
		return "dialog"
	case node.Role == "columnheader" && !s.regions[at].isTable && Steady(s.Text(at)) != "" && s.likeSiblings(at) > 1:
		return "column " + Steady(s.Text(at))
	case node.Role == "row" && s.regions[at].isTable && s.end[at]-at > 4, node.Role == "listitem" && !s.regions[at].isTabs && s.Text(at) != "":
		return "rows"
	case node.Role == "alert" || node.Flags == 0 && errorClass.MatchString(node.Attributes["class"]) && !s.isInRow(at):
		return map[bool]string{true: "error"}[s.Text(at) != "" && s.end[at]-at < 12]
	case node.Tag != "" && node.Role == "" && node.Attributes["class"] != "" && s.end[at]-at > 3 && s.details[at] != nil && s.has(at, driver.Listens) && s.likeSiblings(at) > 2:
		return "rows"
	default:
		return ""
	}
}

// pathWithoutNames knows a name in the middle of a path by a link to it that says it letter for letter, as the owner and
// the name above a repository do.
func (s *Screen) pathWithoutNames() string {
	parts := strings.Split(PathOf(s.URL), "/")
	named := slices.Clone(parts)
	for _, each := range s.Controls {
		if each.Kind != Link || each.IsChrome || each.IsPassing {
			continue
		}
		theirs := strings.Split(PathOf(each.Facts["href"]), "/")
		if last := len(theirs) - 1; last < len(parts) && len(parts) > 2 && slices.Equal(theirs, parts[:last+1]) && each.Caption == theirs[last] && (last < len(parts)-1 || named[last-1] == "*") {
			named[last] = "*"
		}
	}
	if first := slices.Index(named, "*"); first >= 0 {
		named = s.withoutShownNames(named, first)
	}
	return strings.Join(named, "/")
}

// withoutShownNames goes on where a path has one name: a later part that the page spells out is another, as a folder's is.
// Those at the end count as one, however deep they go.
func (s *Screen) withoutShownNames(parts []string, first int) []string {
	for at, node := range s.nodes {
		for place := first + 3; place < len(parts) && node.Tag == "" && !s.regions[at].isChrome; place++ {
			if parts[place] == node.Text {
				parts[place] = "*"
			}
		}
	}
	for last := len(parts) - 1; last > first+3 && parts[last] == "*" && parts[last-1] == "*"; last-- {
		parts = parts[:last]
	}
	return parts
}

func tidied(parts []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(parts))), func(each string) bool { return each == "" || each == "heading " })
}

// ShowsData is true where a page's headings are likely those of a record.
func (i Identity) ShowsData(routes Routes) bool {
	return i.HasID || strings.Contains(routes.Of(i.Path), "*")
}

// Structure is what counts. With loosely, no heading does, as for what the rows of a list lead to.
func (i Identity) Structure(routes Routes, loosely bool) []string {
	switch {
	case loosely:
		return slices.Clone(i.Parts)
	case i.ShowsData(routes):
		return tidied(slices.Concat(i.Parts, i.Titles))
	default:
		return tidied(slices.Concat(i.Parts, i.Titles, i.Headings))
	}
}

// Key is the route and a hash of the structure.
func (i Identity) Key(routes Routes, loosely bool) string {
	text := strings.Join(i.Structure(routes, loosely), "\n")
	return routes.Of(i.Path) + " " + keyOf(text+map[bool]string{true: "\nloosely"}[loosely])
}

// Find returns what has the identity's key or, failing that, its loose one.
func Find[T any](known map[string]T, identity Identity, routes Routes) (T, bool) {
	if found, is := known[identity.Key(routes, false)]; is {
		return found, true
	}
	found, is := known[identity.Key(routes, true)]
	return found, is
}

var notInAnID = regexp.MustCompile(`[^a-zA-Z0-9]+`)

// StateID is that of the state with a key.
func StateID(key string) string {
	const longestRoute = 60
	at := strings.LastIndexByte(key, ' ')
	route := strings.Trim(notInAnID.ReplaceAllString(strings.ReplaceAll(key[:at], "*", "id"), "-"), "-")
	// Two routes may be written alike.
	return "state_" + cmp.Or(route[:min(len(route), longestRoute)], "home") + "_" + keyOf(key)
}
