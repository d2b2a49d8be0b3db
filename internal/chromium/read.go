package chromium

import (
	"context"
	_ "embed"
	"errors"
	"time"

	"github.com/waymark/waymark/internal/driver"
)

//go:embed bundle/axe.min.js
var axeScript string

// Read implements driver.Page.
func (p *Page) Read(ctx context.Context, reading driver.Reading, timeout time.Duration) (content driver.Content, err error) {
	s := p.search(reading.Locator, timeout)
	attempts := 0
	err = s.repeat(ctx, func(path []*world) (err error) {
		attempts++
		// A part of a list that is in a closed root would be missed without a word.
		if reading.All || len(reading.Fields) > 1 {
			if err := s.adoptClosedRoots(ctx, last(path)); err != nil {
				return err
			}
		}
		content, err = ask[driver.Content](ctx, s.caller, last(path), "read", reading, s.slice)
		content.Element = s.place(ctx, path, content.Element)
		return err
	})
	content.Waited = content.Waited || attempts > 1
	return content, err
}

// Snapshot implements driver.Page.
func (p *Page) Snapshot(ctx context.Context, target *driver.Locator, timeout time.Duration) (*driver.Node, error) {
	s := p.search(target, timeout)
	_, path, err := s.pick(ctx, pickRequest{})
	if err != nil {
		return nil, err
	}
	tree, err := s.snapshot(ctx, last(path), func(*world) error { return nil })
	return tree, s.failure(ctx, err)
}

// snapshot reads a document from its picked element down, stitches in its frames, and shows each document to visit.
func (s *search) snapshot(ctx context.Context, document *world, visit func(*world) error) (*driver.Node, error) {
	if err := s.adoptClosedRoots(ctx, document); err != nil {
		return nil, err
	}
	tree, err := ask[*driver.Node](ctx, s.caller, document, "snapshot", nil, 0)
	if err == nil {
		err = visit(document)
	}
	if err != nil {
		return nil, err
	}
	for i, frame := range framesIn(tree) {
		inner, err := s.snapshotFrame(ctx, document, i, visit)
		if _, notLoaded := errors.AsType[*problem](err); notLoaded {
			continue
		}
		if err != nil {
			return nil, err
		}
		frame.Children = inner.Children
	}
	return tree, nil
}

func (s *search) snapshotFrame(ctx context.Context, outer *world, index int, visit func(*world) error) (*driver.Node, error) {
	s.start(outer, "holdSnapshotFrame", index, 0)
	inner, err := s.enterFoundFrame(ctx, outer)
	if err != nil {
		return nil, err
	}
	if _, err := ask[picked](ctx, s.caller, inner, "pick", pickRequest{}, 0); err != nil {
		return nil, err
	}
	return s.snapshot(ctx, inner, visit)
}

func framesIn(node *driver.Node) (frames []*driver.Node) {
	if node.Role == "iframe" {
		return []*driver.Node{node}
	}
	for _, child := range node.Children {
		frames = append(frames, framesIn(child)...)
	}
	return frames
}

// Audit implements driver.Auditor. axe-core is large, so a document gets it only now.
func (p *Page) Audit(ctx context.Context, target *driver.Locator, tags []string, timeout time.Duration) (found []driver.Violation, err error) {
	s := p.search(target, timeout)
	_, path, err := s.pick(ctx, pickRequest{})
	if err != nil {
		return nil, err
	}
	s.patience = max(s.patience, housekeepingTimeout)
	_, err = s.snapshot(ctx, last(path), func(document *world) error {
		document.send("function () { if (!globalThis.axe) {\n"+axeScript+"\n} }", true)
		violations, err := ask[[]driver.Violation](ctx, s.caller, document, "audit", map[string]any{"tags": tags, "framed": document != path[0]}, 0)
		found = append(found, violations...)
		return err
	})
	return found, s.failure(ctx, err)
}
