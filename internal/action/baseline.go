package action

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/picture"
	"github.com/waymark/waymark/internal/screen"
	"github.com/waymark/waymark/internal/yamlfile"
)

// baselineName is a name of the user's, or "true" for one that is numbered.
type baselineName string

var soundName = regexp.MustCompile(`^[\p{L}\p{N}][\p{L}\p{N} _.-]*(/[\p{L}\p{N}][\p{L}\p{N} _.-]*)*$`)

func (b baselineName) Validate() error {
	if b == "false" || !soundName.MatchString(string(b)) {
		return diag.New(diag.Invalid, "%q cannot name a baseline", b).WithHint("use letters, digits and dashes; Waymark chooses the folder")
	}
	return nil
}

func (b baselineName) stem() string {
	if b == "true" {
		return ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(string(b), ".png"), ".txt")
}

// compareWithBaseline writes a baseline only when it is told to, and then only if it is missing or differs.
func compareWithBaseline(env *Env, path string, update bool, actual []byte, differs func() error) error {
	_, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = diag.New(diag.Baseline, "there is no baseline %s", path).WithHint("make it with --update-snapshots, look at it, and commit it")
	} else {
		err = differs()
	}
	if err == nil || !update {
		return err
	}
	env.Notes, env.Files = append(env.Notes, "wrote the baseline "+path), append(env.Files, path)
	return writeFile(path, actual)
}

type pictureCheck struct {
	Name baselineName `json:"name" file:"short" doc:"Names the baseline. Those with no name, or true, are numbered."`
	Framing
	Tolerance float64 `json:"tolerance" min:"0" max:"0.99" doc:"The share of pixels that may differ, such as 0.01; 0 by default."`
}

func (p *pictureCheck) judge(ctx context.Context, env *Env, target *driver.Locator) error {
	shot := p.shot(target)
	shot.Steady = true
	pictures, err := env.Page.Screenshot(ctx, shot, env.Timeout)
	if err != nil {
		return err
	}
	path, update := env.Baseline(p.Name.stem(), "-"+env.Page.Look()+".png")
	return compareWithBaseline(env, path, update, pictures[0], func() error {
		baseline, err := os.ReadFile(path)
		if err != nil {
			return diag.New(diag.Baseline, "cannot read the baseline: %v", err)
		}
		difference, err := picture.Compare(baseline, pictures[0], p.Tolerance)
		if err != nil {
			return diag.New(diag.Baseline, "cannot compare with %s: %v", path, err)
		}
		if difference.Same {
			return nil
		}
		failure := diag.New(diag.Assertion, "the picture differs from %s: %s", path, difference.Summary)
		if !update {
			env.Compared = &Comparison{Baseline: baseline, Actual: pictures[0], Diff: difference.DiffPNG}
			stem := strings.TrimSuffix(filepath.Base(path), ".png")
			actual, errActual := env.Keep("failures", stem+"-actual.png", pictures[0])
			marked, errMarked := env.Keep("failures", stem+"-diff.png", difference.DiffPNG)
			if err := errors.Join(errActual, errMarked); err != nil {
				return failure.WithHint("the pictures could not be saved: %v", err)
			}
			env.Files, failure.Diff = append(env.Files, actual, marked), marked
		}
		return failure.WithHint("if the change is meant, run with --update-snapshots")
	})
}

type outlineCheck struct {
	Name baselineName `json:"name" file:"short" doc:"Names the baseline. Those with no name, or true, are numbered."`
}

func (o *outlineCheck) judge(ctx context.Context, env *Env, target *driver.Locator) error {
	tree, err := env.Page.Snapshot(ctx, target, env.Timeout)
	if err != nil {
		return err
	}
	actual := []byte(env.Mask(screen.Outline(tree)))
	path, update := env.Baseline(o.Name.stem(), ".txt")
	return compareWithBaseline(env, path, update, actual, func() error {
		baseline, err := yamlfile.ReadText(path)
		if err != nil || bytes.Equal(bytes.TrimSpace([]byte(baseline)), bytes.TrimSpace(actual)) {
			return err
		}
		failure := diag.New(diag.Assertion, "the outline differs from %s", path).WithHint("if the change is meant, run with --update-snapshots")
		failure.Found = strings.Join(screen.Changes(baseline, string(actual)), "\n")
		return failure
	})
}
