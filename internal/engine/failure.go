package engine

import (
	"context"
	"slices"
	"time"

	"github.com/waymark/waymark/internal/diag"
)

const screenshotTimeout = 3 * time.Second

// explain adds what the page can tell to a step's error. It is the one way by which an error leaves a session.
func (s *Session) explain(ctx context.Context, place diag.Place, err error) *diag.Error {
	if ctx.Err() != nil {
		return s.presentError(interrupted().At(place))
	}
	failure := diag.All(err)[0].At(place)
	failure.Console, failure.Network = s.page.Trouble()
	if s.config.KeepScreenshot != nil && failure.Code != diag.Crashed {
		ctx, cancel := context.WithTimeout(ctx, screenshotTimeout)
		defer cancel()
		// A page that is frozen gives no picture, and the failure says why.
		if png, err := s.page.Screenshot(ctx); err == nil {
			if failure.Screenshot, err = s.config.KeepScreenshot(png); err != nil {
				failure.Hint += " (the screenshot could not be saved: " + err.Error() + ")"
			}
		}
	}
	return s.presentError(failure)
}

func interrupted() *diag.Error { return diag.New(diag.Interrupted, "the run was interrupted") }

func (s *Session) presentError(failure *diag.Error) *diag.Error {
	for _, text := range []*string{&failure.Message, &failure.Hint, &failure.Expected, &failure.Found} {
		*text = s.present(*text)
	}
	failure.Source = s.masker.Text(failure.Source)
	for _, lines := range []*[]string{&failure.Candidates, &failure.Console, &failure.Network} {
		*lines = slices.Clone(*lines)
		for i, line := range *lines {
			(*lines)[i] = s.present(line)
		}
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
