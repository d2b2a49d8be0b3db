package engine

import (
	"context"
	"sync"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/screen"
)

const (
	captureTimeout = 3 * time.Second
	mostChanges    = 200
)

// unsettled is a step whose capture waits for the page to settle. That is put off until just before the next action, so
// that the checks in between look exactly when they would without it, and can still catch a spinner.
type unsettled struct {
	step *running
	// immediate waits for that picture. It is nil for a step that has failed.
	immediate func() result.FileID
}

// glimpse starts the step's immediate picture, which the recorder gets as soon as it is there.
func (r *running) glimpse(ctx context.Context) {
	witness := r.witness(r.user)
	if witness == nil || !r.config.CaptureAll || r.runsOthers || r.skipped {
		return
	}
	picture, part := witness.Glimpse(ctx, r.acted), r.partWith(r.record)
	immediate := sync.OnceValue(func() result.FileID {
		id := r.keepFile(picture())
		part.Steps[0].Capture.Immediate = id
		r.config.Recorder.Progress(part)
		return id
	})
	go immediate()
	r.user.unsettled = append(r.user.unsettled, unsettled{r, immediate})
}

// captureSettled completes the captures on every page. An error is one that the next step would otherwise have met.
func (s *Session) captureSettled(ctx context.Context) error {
	for _, each := range s.users {
		witness := s.witness(each)
		if witness == nil || len(each.unsettled) == 0 {
			continue
		}
		notes, err := each.page.Wait(ctx, driver.Settled, s.config.Timeout)
		each.unsettled[0].step.record.Capture.Notes = notes
		if err != nil {
			s.completeCaptures(each, "", nil)
			return err
		}
		picture := witness.Glimpse(ctx, false)
		text, err := readDocument(ctx, witness)
		s.completeCaptures(each, s.keepFile(picture()), text)
		if diag.Is(err, diag.Navigation) {
			return err
		}
	}
	return nil
}

// captureFailure keeps the page as the failed step has left it. A page that has given no picture is asked no more.
func (r *running) captureFailure(ctx context.Context, picture []byte) {
	witness := r.witness(r.user)
	if witness == nil {
		return
	}
	var text *pageText
	if picture != nil {
		text, _ = readDocument(ctx, witness) // The step has failed already.
	}
	r.record.Capture.Immediate = r.keepFile(picture)
	r.user.unsettled = append(r.user.unsettled, unsettled{step: r})
	var last result.FileID
	if r.config.CaptureAll {
		last = r.record.Capture.Immediate
	}
	r.completeCaptures(r.user, last, text)
}

// pageText is not masked yet.
type pageText struct {
	outline string
	markup  driver.Markup
}

func readDocument(ctx context.Context, witness driver.Witness) (*pageText, error) {
	ctx, cancel := context.WithTimeout(ctx, captureTimeout)
	defer cancel()
	tree, markup, err := witness.Document(ctx)
	if err != nil {
		return nil, err
	}
	return &pageText{screen.Outline(tree), markup}, nil
}

// completeCaptures gives the page's waiting steps their last picture and their text, which may be nil. What has changed
// in the outline goes to the first, as the others have only looked.
func (s *Session) completeCaptures(of *user, last result.FileID, text *pageText) {
	steps := of.unsettled
	of.unsettled = nil
	for _, each := range steps {
		capture := &each.step.record.Capture
		if capture.Settled = last; each.immediate != nil {
			capture.Immediate = each.immediate()
		}
	}
	if text != nil {
		before := of.outline
		of.outline = text.outline
		s.whenSecretsAreKnown(func() {
			outline := s.masker.Text(text.outline)
			outlineID, markupID := s.keepFile([]byte(outline)), s.keepFile([]byte(text.markup.HTML(s.masker.Text)))
			for _, each := range steps {
				each.step.record.Capture.Outline, each.step.record.Capture.DOM = outlineID, markupID
			}
			if s.config.CaptureAll {
				steps[0].step.record.Capture.Changes = screen.Shortened(screen.Changes(s.masker.Text(before), outline), mostChanges)
			}
		})
	}
	for _, each := range steps {
		if each.step.told {
			s.tell(each.step.record)
		}
	}
}

// leavePages takes what is still to come of the steps on every page, before the pages are used for anything else.
func (s *Session) leavePages(ctx context.Context) {
	// What goes wrong after the last step has no bearing on the flow, as it would have none without captures.
	for range len(s.users) {
		if s.captureSettled(ctx) == nil {
			break
		}
	}
	for _, each := range s.users {
		_ = s.showPage(ctx, each) // See above.
		s.takeEvents(each, true)
	}
}
