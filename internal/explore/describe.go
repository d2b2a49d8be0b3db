package explore

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/screen"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

// portrait has what a state may be named and recognised by. Which of it counts depends on what turns out to be data.
type portrait struct {
	Title string
	// Heading is the first, and InDialog whether it is a dialog's.
	Heading  string
	InDialog bool
	// Tab is the one that is selected, where the screen before had another.
	Tab string
	// The checks may be nil.
	HeadingCheck, ControlCheck atlas.Step
}

// portray goes by what the screen before, with these parts, did not have.
func (l *look) portray(ctx context.Context, before screen.Identity) portrait {
	mask := l.session.Masker().Text
	own := portrait{Title: mask(l.Title), InDialog: len(l.identity.Titles) > 0}
	headings := l.Headings()
	isOld := func(each screen.Notice) bool {
		return before.Path == l.identity.Path && slices.Contains(slices.Concat(before.Headings, before.Titles), "heading "+screen.Steady(each.Text))
	}
	if len(headings) > 0 {
		first := headings[max(slices.IndexFunc(headings, func(each screen.Notice) bool { return !isOld(each) }), 0)]
		own.Heading, own.HeadingCheck = mask(first.Text), l.assertion(ctx, first)
	}
	for _, each := range l.Controls {
		if each.IsChrome && each.Kind != screen.Tab || each.IsPassing || each.Family.IsRepeated || screen.Steady(each.Caption) == "" {
			continue
		}
		selected := "selected " + screen.Steady(each.Caption)
		if each.Has(driver.Selected) && before.Path == l.identity.Path && slices.Contains(l.identity.Parts, selected) && !slices.Contains(before.Parts, selected) {
			own.Tab = cmp.Or(own.Tab, mask(each.Caption))
		}
		isNew := each.Role == "button" && !slices.Contains(before.Parts, screen.PartOf(each)) && slices.Contains(l.identity.Parts, screen.PartOf(each))
		// What deletes or clears is there only while there is something to.
		goesByData := strings.ContainsAny(each.Caption, "0123456789") || screen.Flips(each) || destroys.MatchString(each.Caption)
		if own.ControlCheck == nil && (isNew || each.Kind == screen.Field && before.Path != l.identity.Path) && !goesByData {
			if locator := l.name(ctx, each.Node); locator != nil && locator.Get("css") == nil && locator.Get("xpath") == nil {
				own.ControlCheck = step("assert", locator)
			}
		}
	}
	return own
}

// describe fills in what follows from a node's identity, with the routes as they are now.
func (n *node) describe(routes screen.Routes, before *node) {
	state, own := n.State, n.Portrait
	state.Route, state.Title, state.Structure = routes.Of(n.Identity.Path), own.Title, n.Identity.Structure(routes, n.IsLoose)
	state.Heading, state.Checks = "", nil
	if !n.IsLoose && (own.InDialog || !n.Identity.ShowsData(routes)) {
		state.Heading = own.Heading
	}
	if before == nil || routes.Of(before.Identity.Path) != state.Route {
		state.Checks = append(state.Checks, routeCheck(state.Route))
	}
	if state.Heading != "" && own.HeadingCheck != nil {
		state.Checks = append(state.Checks, own.HeadingCheck)
	} else if own.ControlCheck != nil {
		state.Checks = append(state.Checks, own.ControlCheck)
	}
	name := cmp.Or(withoutNumbers(state.Heading), nameOfRoute(state.Route))
	var was []string
	if before != nil && routes.Of(before.Identity.Path) == state.Route {
		was = before.Identity.Parts
	}
	switch has := func(part string) bool { return slices.Contains(n.Identity.Parts, part) }; {
	case own.Tab != "" && !strings.EqualFold(own.Tab, name):
		name += ": " + withoutNumbers(own.Tab)
	case has("error") && !slices.Contains(was, "error") && was != nil:
		name += " (error)"
	case has("dialog") && !slices.Contains(was, "dialog"):
		name += " dialog"
	case (slices.Contains(was, "rows") && !has("rows") || was != nil && has("empty") && !slices.Contains(was, "empty")) && !own.InDialog:
		name += " (empty)"
	}
	state.Name, state.FoundName = name, name
}

// routeCheck leaves out the host and the names that a route begins with, so that it can be read.
func routeCheck(route string) atlas.Step {
	end := strings.TrimLeft(route, "/*")
	if fixed, endsInData := strings.CutSuffix(end, "*"); endsInData && !strings.ContainsAny(fixed, "*#") {
		return step("assert", yamlfile.NodeOf(map[string]any{"url": map[string]any{"contains": vars.Literal("/" + fixed)}}))
	}
	pattern := "/" + regexp.QuoteMeta(end)
	if end == "" {
		pattern = "//[^/]+" + regexp.QuoteMeta(strings.TrimSuffix(route, "/"))
	}
	pattern = strings.NewReplacer(`\*`, "[^?#]+", "/#/", "#!?/").Replace(pattern)
	if before, hash, isRouted := strings.Cut(pattern, "#!?/"); isRouted && before != "" {
		pattern = before + `/?(\?.*)?#!?/` + hash
	}
	return step("assert", yamlfile.NodeOf(map[string]any{"url": map[string]any{"matches": pattern + `/?($|[?#])`}}))
}

var numberAtAnEnd = regexp.MustCompile(`^\d+\s|\s*\([^()]*\d[^()]*\)$|[\s:#]+\d+$`)

func withoutNumbers(text string) string {
	const mostWords = 8
	words := strings.Fields(numberAtAnEnd.ReplaceAllString(text, ""))
	return strings.Join(words[:min(len(words), mostWords)], " ")
}

// nameOfRoute makes "Orders item" of /orders/*.
func nameOfRoute(route string) string {
	var words []string
	for part := range strings.SplitSeq(route, "/") {
		if part, _, _ = strings.Cut(part, "."); part != "" && part != "*" && part != "#" && part != "index" {
			words = append(words, strings.NewReplacer("-", " ", "_", " ").Replace(part))
		}
	}
	if strings.HasSuffix(route, "*") {
		words = append(words, "item")
	}
	name := cmp.Or(strings.Join(strings.Fields(strings.Join(words, " ")), " "), "home")
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}
