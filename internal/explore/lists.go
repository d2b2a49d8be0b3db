package explore

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/screen"
)

// rows is what the samples of one list have in common.
type rows struct {
	// Route has * where their addresses differ, and is "" if those are not of one pattern.
	Route string
	// IsOneRoute is true if only what the page shows can tell them apart.
	IsOneRoute bool
	// MayBeMenu is true if they are data only where they lead to lists of the same things.
	MayBeMenu bool
	// Family is the key of the first.
	Family  string
	Samples int
	// Rest goes with the first sample. It is tried if the samples turn out to be unlike each other.
	Rest []task
}

// isFeed is true where rows repeat each other's links, so that one that is alone today may have a twin tomorrow.
func (l *look) isFeed() bool {
	seen := map[string]bool{}
	return slices.ContainsFunc(l.Controls, func(each *screen.Control) bool {
		link := each.Caption + " " + each.Facts["href"]
		isTwin := seen[link]
		seen[link] = each.Kind == screen.Link && each.Family.IsRepeated
		return isTwin && seen[link]
	})
}

// planRows samples the first two, the last, and a few that are built otherwise.
func (p *planner) planRows(ctx context.Context, members []*screen.Control) {
	const mostSamples, mostLookedAt, longestRest = 6, 200, 20
	chosen, shapes := map[*screen.Control]bool{}, map[string]bool{}
	for at, each := range members[:min(len(members), mostLookedAt)] {
		shape := p.Shape(each)
		if !shapes[shape] && len(chosen) < mostSamples-1 || at < 2 || at == len(members)-1 && each.Kind == screen.Link {
			chosen[each] = true
		}
		shapes[shape] = true
	}
	own := rowsOf(members[0].Family)
	own.Family = members[0].Key
	var samples, rest []task
	for _, each := range members {
		if !chosen[each] && (len(members) > longestRest || each.Caption == members[0].Caption) {
			continue
		}
		before := len(p.skips)
		made := p.taskFor(ctx, each, &own)
		switch {
		case made == nil && len(samples) == 0 && len(p.skips) > before && each.Caption == members[len(members)-1].Caption:
			return
		case made == nil:
		case chosen[each]:
			made.Sample = len(samples)
			samples = append(samples, *made)
		default:
			made.Rows, made.Key = nil, made.Key+made.Control
			rest = append(rest, *made)
		}
	}
	if own.Samples = len(samples); len(samples) > 0 {
		first := own
		first.Rest, samples[0].Rows = rest, &first
		p.tasks = append(p.tasks, samples...)
	}
}

// rowsOf has no route for addresses with no fixed start, since that would hold for every page.
func rowsOf(family *screen.Family) rows {
	route, areAlike := family.Route()
	if areAlike || strings.HasPrefix(route, "/*") || strings.HasPrefix(route, "/#/*") {
		route = ""
	}
	const longestMenu = 8
	return rows{Route: route, IsOneRoute: areAlike, MayBeMenu: !family.IsRepeated || route == "" && !areAlike && len(family.Members) <= longestMenu}
}

// isSampled is also true for a few plain links of one pattern, as to a shop's categories.
func isSampled(family *screen.Family) bool {
	const fewest = 4
	first := family.Members[0]
	return family.IsRepeated || first.Kind == screen.Link && len(family.Members) >= fewest && !first.IsPassing && rowsOf(family).Route != ""
}

// sampling is what the samples of a list have led to so far.
type sampling struct {
	Shapes []string
	Rest   []task
}

// learnFromSample takes a list for data once two of its rows have led to like screens, and for a menu if none have. One
// that looks like a menu is data only if all its samples are alike.
func (e *explorer) learnFromSample(j *job, hasArrived bool) {
	if j.Rows == nil {
		return
	}
	name := fmt.Sprint(j.From, j.Rows.Family)
	if e.Lists[name] == nil {
		e.Lists[name] = &sampling{}
	}
	list, shape := e.Lists[name], strings.Join(j.identity.Parts, "\n")
	if !hasArrived {
		shape = j.Instruction
	} else if j.Rows.MayBeMenu {
		shape += cmp.Or(j.identity.ListsTo, j.identity.Path)
	}
	list.Rest, list.Shapes = append(list.Rest, j.Rows.Rest...), append(list.Shapes, shape)
	kinds, isDone := len(slices.Compact(slices.Sorted(slices.Values(list.Shapes)))), len(list.Shapes) == j.Rows.Samples
	isData, isMenu := kinds < len(list.Shapes), isDone && kinds == len(list.Shapes)
	if j.Rows.MayBeMenu {
		isData, isMenu = isDone && isData && kinds == 1, isMenu || kinds > 1
	}
	switch route := j.Rows.Route; {
	case isMenu:
		e.enqueue(j.From, list.Rest)
		list.Rest = nil
	case isData && route != "" && !slices.Contains(e.Routes, route) && strings.HasPrefix(screen.Routes{route}.Of(j.identity.Path), route):
		e.Routes = append(e.Routes, route)
		e.index()
	}
}
