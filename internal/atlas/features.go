package atlas

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// AllFeatures lists the tree, each feature ahead of those below it.
func (m *Map) AllFeatures() (all []*Feature) {
	var add func([]*Feature)
	add = func(features []*Feature) {
		for _, feature := range features {
			all = append(all, feature)
			add(feature.SubFeatures)
		}
	}
	add(m.Features)
	return all
}

// area is a feature in the making: what lies under a route, or behind a menu item that leaves the route as it is.
type area struct {
	key, route, menu string
	// nodes begin with the one that is nearest to the start.
	nodes []int
	below []*area
}

// zoning sorts states into areas.
type zoning struct {
	*Map
	areas map[string]*area
	// menus has the caption of the menu item that leads to each state, if one does.
	menus []string
	// rank is each state's place in the order of distance from the start.
	rank []int
}

var (
	countInCaption = regexp.MustCompile(`\s*\(?\b\d[\d.,]*[kK+]?\)?$`)
	titleSeparator = regexp.MustCompile(`\s+[-–—|·:]\s+`)
	pageEnding     = regexp.MustCompile(`(/index)?\.(html?|php|aspx?|jsp)$`)
)

func (m *Map) deriveFeatures(w ways) {
	root := &area{}
	z := zoning{Map: m, areas: map[string]*area{"": root}, menus: make([]string, len(m.States)), rank: make([]int, len(m.States))}
	for edge, transition := range w.transitions {
		if ends := w.Edge(edge); ends.From != ends.To {
			z.menus[ends.To] = cmp.Or(z.menus[ends.To], countInCaption.ReplaceAllString(transition.Menu, ""))
		}
	}
	tree := w.Shortest(0)
	order := tree.Order
	for node, depth := range tree.Depth {
		if depth < 0 {
			order = append(order, node)
		}
	}
	homes := make([]*area, len(m.States))
	for rank, node := range order {
		state, home := m.States[node], root
		if via := tree.Via[node]; via >= 0 && m.States[w.Edge(via).From].Route == state.Route {
			if home = homes[w.Edge(via).From]; z.menus[node] != "" && !slices.Contains(state.Structure, "dialog") {
				home = z.below(home, &area{key: home.key + " " + strings.ToLower(z.menus[node]), route: state.Route, menu: z.menus[node]})
			}
		} else if state.Route != m.States[0].Route {
			home = z.areaOf(state.Route)
		}
		homes[node], home.nodes, z.rank[node] = home, append(home.nodes, node), rank
	}
	// An app that is served under a path has all its features there.
	for z.tidy(root, true); len(root.below) == 1 && len(root.below[0].nodes) == 0; {
		root.below = root.below[0].below
	}
	m.Features = []*Feature{z.feature(root, "")}
}

func (z zoning) below(parent, fresh *area) *area {
	if z.areas[fresh.key] == nil {
		z.areas[fresh.key], parent.below = fresh, append(parent.below, fresh)
	}
	return z.areas[fresh.key]
}

// areaOf keeps a record with its list, as /products/* with /products. Routes that begin with data have no list.
func (z zoning) areaOf(route string) *area {
	found, prefix, isNamed := z.areas[""], "", false
	for part := range strings.SplitSeq(pageEnding.ReplaceAllString(route, ""), "/") {
		if part == "" {
			continue
		}
		if prefix += "/" + part; part != "#" && (part != "*" || !isNamed) {
			found, isNamed = z.below(found, &area{key: prefix, route: prefix}), isNamed || part != "*"
		}
	}
	return found
}

// tidy drops the areas that only lead to another and, below the top, those of one state.
func (z zoning) tidy(parent *area, isRoot bool) {
	var kept []*area
	for _, child := range parent.below {
		if z.tidy(child, false); len(child.nodes) == 0 && len(child.below) == 1 {
			child = child.below[0]
		}
		if !isRoot && len(child.below) == 0 && len(child.nodes) == 1 {
			parent.nodes = append(parent.nodes, child.nodes...)
		} else {
			kept = append(kept, child)
		}
	}
	parent.below = kept
}

func (z zoning) feature(of *area, parent string) *Feature {
	feature := &Feature{ID: "feature_root", Parent: parent, States: []string{}, SubFeatures: []*Feature{}}
	if parent != "" {
		// Two routes may be written alike.
		feature.ID = fmt.Sprintf("feature_%s_%06x", cmp.Or(Slug(strings.ReplaceAll(of.key, "*", "id")), "home"), crc32.ChecksumIEEE([]byte(of.key))>>8)
	}
	var names []string
	for _, node := range of.nodes {
		feature.States, names = append(feature.States, z.States[node].ID), append(names, z.States[node].Name)
	}
	taken := map[string]bool{}
	var parts []string
	for _, child := range of.below {
		sub := z.feature(child, feature.ID)
		if taken[sub.FoundName] {
			sub.FoundName += " (" + child.route + ")"
		}
		taken[sub.FoundName], feature.SubFeatures, parts = true, append(feature.SubFeatures, sub), append(parts, sub.FoundName)
	}
	entry := z.entryOf(of)
	feature.EntryState = z.States[entry].ID
	if feature.FoundName = z.nameOf(of, entry); parent == "" {
		feature.FoundName = z.appName()
	}
	feature.FoundDescription = describe(of, names, parts)
	return feature
}

func (z zoning) entryOf(of *area) int {
	if len(of.nodes) > 0 {
		return of.nodes[0]
	}
	entry := z.entryOf(of.below[0])
	for _, child := range of.below[1:] {
		if other := z.entryOf(child); z.rank[other] < z.rank[entry] {
			entry = other
		}
	}
	return entry
}

// nameOf prefers the app's own words, where the entry is the area's front page.
func (z zoning) nameOf(of *area, entry int) string {
	state := z.States[entry]
	last := of.route[strings.LastIndexByte(of.route, '/')+1:]
	if unescaped, err := url.PathUnescape(last); err == nil {
		last = unescaped
	}
	fromRoute := capitalised(strings.Join(wordsOf(last), " "))
	switch isFrontPage := pageEnding.ReplaceAllString(state.Route, "") == of.route; {
	case len(of.below) == 0 && len(of.nodes) == 1:
		return cmp.Or(of.menu, z.menus[entry], state.Name)
	case !isFrontPage:
		return cmp.Or(of.menu, fromRoute, state.Name)
	case slices.ContainsFunc(of.nodes, func(node int) bool { return !strings.HasPrefix(state.Route+"/*", z.States[node].Route) }) || len(of.below) > 0:
		// The heading is that of one page among several.
		return cmp.Or(of.menu, z.menus[entry], fromRoute, state.Name)
	default:
		return cmp.Or(of.menu, z.menus[entry], state.Heading, fromRoute, state.Name)
	}
}

// appName is the part that most titles share, or else the host.
func (m *Map) appName() string {
	counts, best := map[string]int{}, ""
	for _, state := range m.States {
		for _, part := range slices.Backward(titleSeparator.Split(state.Title, -1)) {
			if part != "" {
				if counts[part]++; counts[part] > counts[best] {
					best = part
				}
			}
		}
	}
	if counts[best]*2 > len(m.States) {
		return best
	}
	if address, err := url.Parse(m.URL); err == nil && address.Hostname() != "" {
		return address.Hostname()
	}
	return "App"
}

func describe(of *area, states, parts []string) string {
	const mostNamed = 5
	where := "At " + of.route
	if of.menu != "" {
		where = fmt.Sprintf("Behind %q in the menu", of.menu)
	} else if of.route == "" {
		where = "At the start"
	}
	switch {
	case len(states) == 0:
		return where + ": " + listed(parts, mostNamed) + "."
	case len(parts) == 0:
		return where + ": " + listed(states, mostNamed) + "."
	default:
		return where + ": " + listed(states, mostNamed) + ". It leads to " + listed(parts, mostNamed) + "."
	}
}
