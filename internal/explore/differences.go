package explore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/picture"
	"github.com/waymark/waymark/internal/screen"
)

func (s *sighting) compare(v *verifier, state *atlas.State, stored *capture) {
	if v.stateOf(s.identity) != state {
		isLoose := slices.Equal(state.Structure, slices.DeleteFunc(slices.Clone(state.Structure), func(part string) bool { return strings.HasPrefix(part, "heading ") }))
		s.differences = append(s.differences, changes(state.Structure, s.identity.Structure(v.routes, isLoose && s.identity.ShowsData(v.routes)))...)
	}
	mask := s.session.Masker().Text
	if len(s.differences) == 0 && !s.identity.ShowsData(v.routes) {
		s.differences = changes(sayings(stored.tree, mask, false), sayings(s.tree, mask, false))
	}
	s.isAsStored = len(s.differences) == 0 && mask(screen.Outline(s.tree)) == screen.Outline(stored.tree)
}

const lost, gained = "it has lost ", "it has gained "

func changes(was, is []string) (all []string) {
	for _, each := range was {
		if !slices.Contains(is, each) {
			all = append(all, lost+each)
		}
	}
	for _, each := range is {
		if !slices.Contains(was, each) {
			all = append(all, gained+each)
		}
	}
	return slices.Compact(all)
}

// sayings are a tree's texts and controls, less their numbers, and less messages and the rows of lists that are no menus.
func sayings(node *driver.Node, mask func(string) string, isMenu bool) (all []string) {
	isMenu = isMenu || node.Role == "navigation"
	if slices.Contains([]string{"listitem", "row", "article", "status", "log", "timer", "time"}, node.Role) && !isMenu {
		return nil
	}
	if text := screen.Steady(mask(node.Name)); text != "" {
		all = append(all, fmt.Sprintf("%s %q", node.Role, text))
	}
	for _, child := range node.Children {
		if child.Name != node.Name || child.Role != "text" {
			all = append(all, sayings(child, mask, isMenu)...)
		}
	}
	return all
}

// agreed keeps what both visits have found. A text that is new each time has taken the place of a stored one, whose loss is noise too.
func agreed(first, second []string) []string {
	both := slices.DeleteFunc(append([]string{}, first...), func(each string) bool { return !slices.Contains(second, each) })
	for _, each := range first {
		part, isGained := strings.CutPrefix(each, gained)
		role, _, _ := strings.Cut(part, " ")
		if at := slices.IndexFunc(both, func(other string) bool { return strings.HasPrefix(other, lost+role+" ") }); isGained && at >= 0 && !slices.Contains(second, each) {
			both = slices.Delete(both, at, at+1)
		}
	}
	return both
}

// differenceFrom masks what scripts draw, or other sites do, which is seldom the same twice.
func (c *capture) differenceFrom(other *capture, tolerance float64) (picture.Difference, error) {
	var boxes [][4]int
	for _, each := range c.Details {
		if slices.Contains([]string{"canvas", "video", "iframe"}, c.Scene.Nodes[each.Node].Tag) {
			boxes = append(boxes, each.Box)
		}
	}
	was, err := picture.Masked(other.png, boxes)
	is, ownErr := picture.Masked(c.png, boxes)
	if err = cmp.Or(err, ownErr); err != nil {
		return picture.Difference{}, diag.New(diag.File, "cannot read a capture's picture: %v", err)
	}
	return picture.Compare(was, is, tolerance)
}

func (c *capture) isAlike(other *capture) bool {
	difference, err := c.differenceFrom(other, 0)
	return err == nil && difference.Same
}
