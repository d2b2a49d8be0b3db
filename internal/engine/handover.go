package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/locate"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Handover is a page that a flow has brought to some point, for a person to go on from.
type Handover struct {
	Page    driver.Page
	BaseURL flow.BaseURL
	// Viewport is the one that the flow runs in.
	Viewport driver.Size
	// Secrets are the flow's, by their names.
	Secrets map[string]string
}

// RunUntil runs so many of the steps of Main, lets takeOver have the page, and then runs finally.
func (p *Plan) RunUntil(ctx context.Context, config Config, steps int, takeOver func(Handover) error) error {
	s, err := p.Open(ctx, config)
	if err != nil {
		return err
	}
	defer s.Close()
	defer s.runCleanup(ctx, p.Cleanup)
	stopped := s.runBlock(ctx, p.Main[:steps])
	if failure := s.firstFailure(); failure != nil {
		return failure
	} else if stopped != nil {
		return diag.New(diag.Usage, "the flow has jumped past the step to record after").WithHint("name a step that it reaches")
	}
	own := s.users[""]
	if tabs, has := own.page.(driver.Tabs); has && tabs.LeaveFrames(false) == nil {
		return diag.New(diag.Usage, "the flow is inside a frame at that step, and recorded locators start at the top").WithHint("record after a switchFrame: top")
	}
	handover := Handover{Page: own.page, BaseURL: s.config.BaseURL, Viewport: own.use.Emulation().Viewport, Secrets: map[string]string{}}
	open := s.scope.Visible(func(string) bool { return false })
	for name, value := range s.scope.Visible(func(string) bool { return true }) {
		if _, isOpen := open[name]; !isOpen {
			handover.Secrets[name] = vars.Text(value)
		}
	}
	return takeOver(handover)
}

// LockWith returns the lock for the plan's file once that has new steps, which start at this place in Main and have these
// entries for their locators. What the lock knows of the other steps is kept.
func (p *Plan) LockWith(text string, first int, learned [][]*locate.Entry) (string, error) {
	c := p.compiler
	grown, err := flow.Parse(p.File, text, c.Actions.Vocabulary())
	if err != nil {
		return "", err
	}
	added := map[*yamlfile.Node]*locate.Entry{}
	for i, step := range grown.Main[first : first+len(learned)] {
		_, targets, _ := c.Actions.Decode(step, nil) // A ${...} may not fit its key.
		for at, target := range targets {
			if added[target.Written] = nil; len(targets) == len(learned[i]) {
				added[target.Written] = learned[i][at]
			}
		}
	}
	own := c.bookOf(p.File)
	old := slices.Clone(own.sites())
	var lock locate.Lock
	for _, each := range c.sitesOf(grown) {
		entry, isSure := added[each.node], true
		if _, isNew := added[each.node]; !isNew && len(old) > 0 {
			entry, isSure = own.known[old[0].key], cmp.Or(own.known[old[0].key], &locate.Entry{}).Of == old[0].of
			old = old[1:]
		}
		lock.Targets = appendAt(lock.Targets, entry, each, isSure)
	}
	return lock.Text(), nil
}
