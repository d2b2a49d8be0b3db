package explore

import (
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/screen"
)

// The urgencies of tasks.
const (
	newRoute = iota
	newControl
	// moreOfTheSame is another sample, query or form of what has been tried.
	moreOfTheSame
	// anotherWay is a link to where others have led, which only adds a path.
	anotherWay
	urgencies
)

// The limits on what is tried, which is what makes exploring end.
const (
	waysToALink    = 3
	samplesOfData  = 6
	queriesOfRoute = 16
	statesOfRoute  = 40
	longestWay     = 12
)

var digits = regexp.MustCompile(`\d+`)

// claims are what a task takes a turn of, with how many each has. The first says how urgent it is.
type claim struct {
	name  string
	turns int
}

func (c *chart) claimsOf(each task, in screen.Identity) []claim {
	if each.Href != "" {
		route := c.Routes.Of(screen.PathOf(each.Href))
		_, query, _ := strings.Cut(each.Href, "?")
		if query != "" {
			return []claim{{"link " + route + "?" + digits.ReplaceAllString(query, ""), 2}, {"queries " + route, queriesOfRoute}}
		}
		return []claim{{"link " + route, map[bool]int{true: samplesOfData, false: waysToALink}[strings.Contains(route, "*")]}}
	}
	scope, turns := c.Routes.Of(in.Path), 1
	if each.IsOwn {
		scope = in.Key(c.Routes, false)
	}
	if each.IsChrome {
		scope = ""
	}
	if each.Rows != nil {
		turns = samplesOfData
	}
	return []claim{{"control " + scope + " " + each.Key, turns}}
}

func (c *chart) hasTurn(claims []claim) bool {
	return !slices.ContainsFunc(claims, func(each claim) bool { return c.Turns[each.name] >= each.turns })
}

func (e *explorer) wants(each task, in screen.Identity) bool {
	e.mu.RLock()
	defer e.mu.RUnlock()
	return e.hasTurn(e.claimsOf(each, in))
}

// enqueue takes on the tasks of a node that have a turn left.
func (c *chart) enqueue(from int, tasks []task) {
	// A list that every state of a route has is sampled in the first of them.
	sampledBefore := map[string]bool{}
	for _, each := range tasks {
		claims := c.claimsOf(each, c.Nodes[from].Identity)
		taken := c.Turns[claims[0].name]
		if each.Rows != nil && each.Href == "" && each.Sample == 0 {
			sampledBefore[each.Key] = taken > 0
		}
		if !c.hasTurn(claims) || sampledBefore[each.Key] {
			continue
		}
		for _, one := range claims {
			c.Turns[one.name]++
		}
		urgency := newControl
		switch kind := "kind " + each.Key; {
		case each.Href != "" && taken == 0 && !strings.Contains(each.Href, "?"):
			urgency = newRoute
		case each.Href != "" && taken > 0 && each.Rows == nil:
			urgency = anotherWay
		case each.Href != "" && each.Rows == nil && c.Turns[claims[len(claims)-1].name] == 1:
		case each.Rows != nil && each.Rows.Route != "":
		case each.Href != "" || each.IsMinor || c.Turns[kind] > 0:
			urgency = moreOfTheSame
		default:
			c.Turns[kind]++
		}
		each.From = from
		c.Queues[urgency] = append(c.Queues[urgency], each)
	}
}

func (e *explorer) waiting() int {
	count := len(e.underWay)
	for _, queue := range e.Queues {
		count += len(queue)
	}
	return count
}

// nextJob is nil when no task waits.
func (e *explorer) nextJob() *job {
	for urgency := range e.Queues {
		for len(e.Queues[urgency]) > 0 {
			next := &job{task: e.Queues[urgency][0], done: make(chan struct{})}
			e.Queues[urgency] = e.Queues[urgency][1:]
			if next.From < 0 {
				return next
			}
			own := e.Nodes[next.From]
			if own.Failures > mostFailures {
				e.skip(next.From, next.Control, unreachable)
				continue
			}
			// A state that has been merged keeps its tasks, whose locators are of its own data.
			next.origin = &origin{url: own.State.URL, identity: own.Identity, ways: [][]atlas.Step{e.wayTo(own, true), e.wayTo(own, false)}}
			return next
		}
	}
	return nil
}

const (
	mostFailures = 2
	unreachable  = "its state could not be reached again"
)

// anchorOf is the nearest node on the way to one, itself too, whose address may be enough to get there.
func (c *chart) anchorOf(own *node) *node {
	for own.Edge >= 0 && !own.MayOpen {
		own = c.Nodes[c.Edges[own.Edge].From]
	}
	return own
}

// wayTo starts at the app's start or, with byAddress, at the nearest address.
func (e *explorer) wayTo(own *node, byAddress bool) []atlas.Step {
	switch {
	case own.Edge < 0:
		return []atlas.Step{step("navigate", text(relative(e.options.URL)))}
	case byAddress && own.MayOpen:
		return []atlas.Step{step("navigate", text(own.State.URL))}
	default:
		via := e.Edges[own.Edge]
		return slices.Concat(e.wayTo(e.Nodes[via.From], byAddress), via.Steps)
	}
}

// leadsThrough is true if the way to a node passes another.
func (c *chart) leadsThrough(own, other *node) bool {
	return own == other || own.Edge >= 0 && c.leadsThrough(c.Nodes[c.Edges[own.Edge].From], other)
}

func (c *chart) depthOf(own *node) int {
	if own.Edge < 0 {
		return 0
	}
	return 1 + c.depthOf(c.Nodes[c.Edges[own.Edge].From])
}

// replan takes another edge to a node that its own has failed to reach, and tries the task again.
func (c *chart) replan(j *job) {
	own := c.Nodes[j.From]
	own.Failures++
	other := slices.IndexFunc(c.Edges, func(each *edge) bool {
		return own.Edge >= 0 && each.To == j.From && each != c.Edges[own.Edge] && each.Success && !c.leadsThrough(c.Nodes[each.From], own)
	})
	if own.Edge >= 0 && (other >= 0 || own.Failures > mostFailures) {
		c.Edges[own.Edge].Success = false
	}
	if other >= 0 {
		own.Edge = other
	}
	c.Queues[anotherWay] = append(c.Queues[anotherWay], j.task)
}
