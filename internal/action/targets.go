package action

import (
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/locate"
	"github.com/waymark/waymark/internal/yamlfile"
)

// healable is the part of a step that has a locator which a lock may heal. What checks presence, absence or a count is not.
type healable interface {
	Target() *driver.Locator
	// purpose is 0 where this use of it is such a check after all.
	purpose() locate.Purpose
}

func (*Pointing) purpose() locate.Purpose     { return locate.Press }
func (*spot) purpose() locate.Purpose         { return locate.Press }
func (*key) purpose() locate.Purpose          { return locate.Press }
func (*scroll) purpose() locate.Purpose       { return locate.Press }
func (*triggerEvent) purpose() locate.Purpose { return locate.Press }
func (*setAttribute) purpose() locate.Purpose { return locate.Press }
func (*fill) purpose() locate.Purpose         { return locate.Fill }
func (*typeText) purpose() locate.Purpose     { return locate.Fill }
func (*selectOption) purpose() locate.Purpose { return locate.Choose }
func (*check) purpose() locate.Purpose        { return locate.Check }
func (*uncheck) purpose() locate.Purpose      { return locate.Check }
func (*upload) purpose() locate.Purpose       { return locate.Upload }
func (*screenshot) purpose() locate.Purpose   { return locate.Read }
func (a *assert) purpose() locate.Purpose     { return a.purposeOfCheck() }
func (w *wait) purpose() locate.Purpose       { return w.purposeOfCheck() }

func (e *extract) purpose() locate.Purpose { return map[bool]locate.Purpose{false: locate.Read}[e.All] }

func (s *switchFrame) purpose() locate.Purpose {
	return map[bool]locate.Purpose{false: locate.Enter}[s.Bare == "top" || s.Bare == "parent"]
}

func (c *Condition) purposeOfCheck() locate.Purpose {
	if !c.LooksInside() || c.HasCount != nil || c.Exists != nil || c.Visible != nil && !*c.Visible {
		return 0
	}
	return locate.Read
}

// Target is a locator of a step, with the value that it was read from.
type Target struct {
	locate.Subject
	Written *yamlfile.Node
}

// gatherTargets returns a decoder's OnStruct. A frame on the way to an element is a target too.
func gatherTargets(into *[]Target) func(*yamlfile.Node, any) {
	return func(written *yamlfile.Node, filled any) {
		part, heals := filled.(healable)
		if !heals || part.purpose() == 0 || part.Target().IsZero() || part.Target().Ref != "" {
			return
		}
		locator := part.Target()
		if frames := written.Get("frame"); frames != nil {
			items := map[bool][]*yamlfile.Node{true: frames.Items, false: {frames}}[frames.Kind == yamlfile.List]
			for i := range min(len(items), len(locator.Frame)) {
				*into = append(*into, Target{locate.Subject{Locator: &locator.Frame[i], Purpose: locate.Enter}, items[i]})
			}
		}
		*into = append(*into, Target{locate.Subject{Locator: locator, Purpose: part.purpose()}, written})
	}
}
