package engine

import (
	"context"
	"errors"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// explain adds what the page can tell to a step's error. It is the one way by which a step's error leaves a session.
func (r *running) explain(ctx context.Context, err error) *diag.Error {
	if inner, isRecorded := errors.AsType[recorded](err); isRecorded {
		return inner.failure
	}
	failure := diagnose(ctx, err).At(r.step.Place)
	if r.user == nil || failure.Code == diag.Interrupted {
		return r.presentError(failure)
	}
	const mostLines = 10
	r.user.troubled = true
	console, network := r.user.page.Trouble()
	failure.Console, failure.Network = console[max(len(console)-mostLines, 0):], network[max(len(network)-mostLines, 0):]
	var picture []byte
	if (r.config.Keep != nil || r.config.Recorder != nil) && failure.Code != diag.Crashed && !r.offRecord {
		picture = r.pictureOfFailure(ctx)
	}
	if picture != nil && r.config.Keep != nil {
		if failure.Screenshot, err = r.Keep("failures", "failure.png", picture); err != nil {
			failure.Hint += " (" + err.Error() + ")"
		}
	}
	r.captureFailure(ctx, picture)
	return r.presentError(failure)
}

// pictureOfFailure is nil for a page that is frozen, and the failure says why.
func (r *running) pictureOfFailure(ctx context.Context) []byte {
	ctx, cancel := context.WithTimeout(ctx, captureTimeout)
	defer cancel()
	pictures, err := r.user.page.Screenshot(ctx, driver.Shot{}, 0)
	if err != nil {
		return nil
	}
	return pictures[0]
}

func diagnose(ctx context.Context, err error) *diag.Error {
	// A step's own context is ended with the reason; only the run's is ended without one of ours.
	if cause := context.Cause(ctx); cause != nil && !diag.Is(cause, diag.Dialog) {
		return diag.New(diag.Interrupted, "the run was interrupted")
	}
	return diag.From(diag.All(err)[0])
}

func (s *Session) presentError(failure *diag.Error) *diag.Error {
	for _, text := range []*string{&failure.Message, &failure.Hint, &failure.Expected, &failure.Found} {
		*text = s.present(*text)
	}
	failure.Source = s.masker.Text(failure.Source)
	for _, lines := range []*[]string{&failure.Candidates, &failure.Console, &failure.Network} {
		*lines = s.presentAll(*lines)
	}
	return failure
}

// present masks before it shortens, as half of a secret would not be recognised.
func (s *Session) present(text string) string {
	const longest, ending = 600, 100
	characters := []rune(s.masker.Text(text))
	if len(characters) <= longest {
		return string(characters)
	}
	return string(characters[:longest-ending]) + " … " + string(characters[len(characters)-ending:])
}

func (s *Session) presentAll(lines []string) (presented []string) {
	for _, line := range lines {
		presented = append(presented, s.present(line))
	}
	return presented
}

// Mask hides the secrets in a text.
func (s *Session) Mask(text string) string { return s.masker.Text(text) }
