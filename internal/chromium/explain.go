package chromium

import (
	"cmp"
	"context"
	"slices"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// explain turns the last thing that stood in a search's way into its failure.
func (s *search) explain(ctx context.Context, stuck *problem) error {
	subject := "the page"
	locator := cmp.Or(stuck.locator, s.target)
	if locator != nil && !locator.IsZero() {
		subject = locator.String()
	}
	if stuck.locator != nil {
		subject = "the frame " + subject
	}
	failure := &diag.Error{Code: stuck.Code, Hint: stuck.Hint, Candidates: stuck.Candidates}
	waited := " after " + s.timeout.String()
	defer s.explainRefusal(stuck, failure)
	switch {
	case stuck.Code == doubted:
		failure.Code, failure.Message = diag.NotFound, subject+" matches another element than the one that the lock knows"+waited
	case stuck.Final:
		failure.Message = stuck.Found
	case stuck.Code == diag.NotFound && stuck.Expected == "":
		failure.Message = "nothing matches " + subject + waited
		s.lookAround(ctx, stuck.world, locator, failure)
	case stuck.Code == diag.Ambiguous:
		failure.Message = subject + " is ambiguous: " + stuck.Found + waited
	case stuck.Expected != "":
		failure.Message = subject + ": expected " + stuck.Expected + ", found " + stuck.Found + waited
		failure.Expected, failure.Found = stuck.Expected, stuck.Found
	default:
		failure.Message = subject + ": " + stuck.Found + waited
	}
	return failure
}

func (s *search) explainRefusal(stuck *problem, failure *diag.Error) {
	if _, guide := s.guideOf(stuck); guide != nil && guide.Refusal != nil {
		failure.Hint = "not healed: " + guide.Refusal.Reason
		if len(guide.Refusal.Candidates) > 0 {
			failure.Candidates = guide.Refusal.Candidates
		}
	}
}

func (s *search) lookAround(ctx context.Context, w *world, locator *driver.Locator, failure *diag.Error) {
	if s.effort != driver.Explained {
		return
	}
	around, err := ask[survey](ctx, s.caller, w, "survey", locator, 0)
	if err != nil {
		return // The failure stands without its candidates.
	}
	failure.Found, failure.Hint = around.Found, around.Hint
	if len(read(s.page, s.page.openTabs)) > 1 && around.Found == "" {
		failure.Hint = "more than one tab is open; if it is in another, go there with switchTab"
	}
	failure.Candidates = nearest(cmp.Or(around.Missing, locator), around.Neighbours)
}

// nearest ranks what is on the page by how like the locator it reads.
func nearest(locator *driver.Locator, neighbours []neighbour) []string {
	const (
		most      = 5
		near      = 0.6
		otherRole = 0.15
	)
	words := []string{locator.Bare, locator.CSS, locator.Choice}
	for _, match := range []*driver.TextMatch{locator.Name, locator.Label, locator.Placeholder, locator.Text, locator.TestID} {
		if match != nil {
			words = append(words, match.Contains, string(match.Matches), *cmp.Or(match.Equals, new("")))
		}
	}
	distances := map[string]float64{}
	var ranked []string
	for _, each := range neighbours {
		distance := 1.0
		for _, text := range each.Texts {
			for _, word := range words {
				distance = min(distance, diag.Distance(word, text))
			}
		}
		if locator.Role != "" && locator.Role == each.Role {
			distance = min(distance, near-(1-distance)/100)
		} else if locator.Role != "" {
			distance += otherRole
		}
		if _, listed := distances[each.Description]; !listed && distance <= near {
			distances[each.Description] = distance
			ranked = append(ranked, each.Description)
		}
	}
	slices.SortStableFunc(ranked, func(a, b string) int { return cmp.Compare(distances[a], distances[b]) })
	return ranked[:min(len(ranked), most)]
}
