package explore

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/picture"
)

const (
	diffsFolder = "differences"
	// pictureTolerance is about a word of text.
	pictureTolerance = 0.0005
)

type verifier struct {
	Options
	Index
	// signingIn is held for writing while the sign-in is regained.
	signingIn sync.RWMutex
}

// Verify goes to each state of options.Earlier in a new session, and sets what is there against its captures.
func Verify(ctx context.Context, options Options) ([]atlas.Verdict, error) {
	v := &verifier{Options: options, Index: NewIndex(options.Earlier)}
	if err := os.RemoveAll(filepath.Join(v.Dir, diffsFolder)); err != nil {
		return nil, diag.New(diag.File, "cannot remove the last differences: %v", err)
	}
	verdicts := make([]atlas.Verdict, len(v.Earlier.States))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(options.Workers)
	for at, state := range v.Earlier.States {
		group.Go(func() (err error) {
			verdicts[at], err = v.judge(ctx, state)
			return err
		})
	}
	return verdicts, group.Wait()
}

// sighting is one visit to a state. A lost one has no capture.
type sighting struct {
	differences []string
	*capture
	isAsStored bool
}

// judge looks a second time where it finds a difference, and takes for noise what the two looks do not agree on.
func (v *verifier) judge(ctx context.Context, state *atlas.State) (atlas.Verdict, error) {
	verdict := atlas.Verdict{State: state.Brief(), Status: atlas.Same, Differences: []string{}}
	stored, err := v.readCapture(state)
	if err != nil {
		return verdict, err
	}
	first, err := v.sight(ctx, state, stored)
	if err != nil {
		return verdict, err
	}
	drawing := picture.Difference{Same: true}
	if verdict.HasPicture = first.isAsStored; verdict.HasPicture {
		drawing, err = first.differenceFrom(stored, pictureTolerance)
	}
	if err != nil || drawing.Same && len(first.differences) == 0 {
		return verdict, err
	}
	second, err := v.sight(ctx, state, stored)
	if err != nil {
		return verdict, err
	}
	verdict.Differences = agreed(first.differences, second.differences)
	if verdict.HasPicture = verdict.HasPicture && second.isAsStored && (drawing.Same || first.isAlike(second.capture)); verdict.HasPicture && !drawing.Same {
		verdict.Differences, verdict.Diff = append(verdict.Differences, "it is drawn otherwise: "+drawing.Summary), filepath.Join(v.Dir, diffsFolder, state.ID+".png")
		err = writeCaptures(v.Dir, map[string]map[string][]byte{diffsFolder: {state.ID + ".png": drawing.DiffPNG}})
	}
	if first.capture == nil && second.capture == nil {
		verdict.Status, verdict.Differences = atlas.Lost, second.differences
	} else if len(verdict.Differences) > 0 {
		verdict.Status = atlas.Changed
	}
	return verdict, err
}

func (v *verifier) readCapture(state *atlas.State) (*capture, error) {
	read := func(file string) ([]byte, error) {
		return os.ReadFile(filepath.Join(v.Dir, atlas.CaptureFile(state.ID, atlas.Settled, file)))
	}
	stored := &capture{}
	tree, treeErr := read(atlas.PrunedTreeFile)
	png, pngErr := read(atlas.ScreenshotFile)
	if err := cmp.Or(treeErr, pngErr, json.Unmarshal(tree, &stored.tree)); err != nil || stored.tree == nil {
		return nil, diag.New(diag.File, "cannot read the capture of %s: %v", state.Name, err).WithHint("explore again")
	}
	stored.png = png
	return stored, nil
}

func (v *verifier) sight(ctx context.Context, state *atlas.State, stored *capture) (sighting, error) {
	v.signingIn.RLock()
	seen, err := v.visit(ctx, state, stored)
	v.signingIn.RUnlock()
	if errors.Is(err, errSignedOut) {
		v.signingIn.Lock()
		defer v.signingIn.Unlock()
		v.SignInAgain()
		if seen, err = v.visit(ctx, state, stored); errors.Is(err, errSignedOut) {
			return sighting{differences: []string{"its path leads to the sign-in page"}}, nil
		}
	}
	return seen, err
}

func (v *verifier) visit(ctx context.Context, state *atlas.State, stored *capture) (seen sighting, _ error) {
	session, err := v.Open(ctx)
	if err != nil {
		return seen, err
	}
	defer session.Close()
	steps, isReachable := v.Earlier.StepsTo(state.ID)
	if !isReachable {
		steps = []atlas.Step{atlas.Navigate(state.URL)}
	}
	failure := run(ctx, session, steps[0])
	if failure != nil && state == v.Earlier.States[0] {
		return seen, failure
	}
	if failure == nil {
		failure = run(ctx, session, steps[1:]...)
	}
	if failure == nil {
		seen.differences, failure = v.missingToast(ctx, session, state), park(ctx, session, steps)
	}
	now, err := lookAtSettled(ctx, session)
	switch failure = cmp.Or(failure, err); {
	case ctx.Err() != nil:
		return seen, diag.New(diag.Interrupted, "verifying was interrupted")
	case now != nil && v.stateOf(now.identity) == nil && v.SignInAgain != nil && now.asksForPassword() && v.routes.Of(now.identity.Path) != state.Route:
		return seen, errSignedOut
	case failure != nil:
		return sighting{differences: []string{"its path fails: " + firstLine(failure)}}, nil
	case v.stateOf(now.identity) != state && v.routes.Of(now.identity.Path) != state.Route:
		return sighting{differences: []string{"its path leads to " + v.routes.Of(now.identity.Path)}}, nil
	}
	if seen.capture, err = now.capture(ctx); err != nil {
		return sighting{differences: []string{"it cannot be captured: " + firstLine(err)}}, nil
	}
	seen.compare(v, state, stored)
	seen.differences = append(seen.differences, v.missingToastsIn(ctx, session, state)...)
	return seen, nil
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(diag.From(err).Message, "\n")
	return line
}

// missingToast is for what the immediate capture has beyond the settled one.
func (v *verifier) missingToast(ctx context.Context, session *engine.Session, state *atlas.State) []string {
	for _, each := range v.Earlier.Transitions {
		if len(state.Paths) > 0 && len(state.Paths[0]) > 0 && each.ID == state.Paths[0][len(state.Paths[0])-1] && each.Toast != nil && run(ctx, session, each.Toast) != nil {
			return []string{"no message follows: " + each.Instruction}
		}
	}
	return nil
}

// missingToastsIn tries what stays in the state.
func (v *verifier) missingToastsIn(ctx context.Context, session *engine.Session, state *atlas.State) (missing []string) {
	for _, each := range v.Earlier.Transitions {
		if each.From == state.ID && each.To == state.ID && each.Success && run(ctx, session, append(slices.Clone(each.Steps), each.Toast)...) != nil {
			missing = append(missing, "no message follows: "+each.Instruction)
		}
	}
	return missing
}
