package report

import (
	"fmt"
	"path/filepath"
	"time"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/explore"
)

// Exploring returns what prints each state as it is found, and now and then how far the rest is.
func (p *Printer) Exploring() func(explore.Progress, *atlas.State) {
	const quietest = 5 * time.Second
	spoken := time.Now()
	return func(progress explore.Progress, found *atlas.State) {
		switch {
		case found != nil:
			p.Line(faint.Render(fmt.Sprintf("%4d", progress.States))+"  %s  "+faint.Render("%s"), found.Name, found.URL)
		case time.Since(spoken) > quietest:
			p.Line(faint.Render("      %d tried, %d to go"), progress.Tried, progress.Waiting)
		default:
			return
		}
		spoken = time.Now()
	}
}

// Explored sums a map up.
func (p *Printer) Explored(dir string, drawn *atlas.Map, took time.Duration) {
	for _, each := range drawn.Problems {
		p.Line(bad.Render("✗")+" %s  "+faint.Render("%s"), each.Message, filepath.Join(dir, each.Flow))
	}
	p.Line("\n"+strong.Render("%s")+", %s, %d skipped and %s in %.1f s", Count(len(drawn.States), "state"), Count(len(drawn.Transitions), "transition"),
		len(drawn.Skipped), Count(len(drawn.Problems), "problem"), took.Seconds())
	if !drawn.Complete {
		p.Line(notice.Render("There is more to try.") + " The same command goes on from here.")
	}
	p.Line("Wrote %s", filepath.Join(dir, "index.html"))
}

// Verdicts lists the states that are not as the map has them.
func (p *Printer) Verdicts(verdicts []atlas.Verdict) {
	const mostDifferences = 8
	counts, pictures := map[string]int{}, 0
	for _, each := range verdicts {
		if counts[each.Status]++; each.HasPicture {
			pictures++
		}
		if each.Status == atlas.Same {
			continue
		}
		p.Line(bad.Render("✗")+" %s is %s  "+faint.Render("%s"), each.State.Name, each.Status, each.State.ID)
		for _, difference := range each.Differences[:min(len(each.Differences), mostDifferences)] {
			p.Line("    %s", difference)
		}
		if more := len(each.Differences) - mostDifferences; more > 0 {
			p.Line(faint.Render("    and %d more"), more)
		}
		if each.Diff != "" {
			p.Line(faint.Render("    %s"), each.Diff)
		}
	}
	p.Line(strong.Render("%s the same")+", %d changed and %d lost; %s compared", Count(counts[atlas.Same], "state"), counts[atlas.Changed], counts[atlas.Lost], Count(pictures, "picture"))
}
