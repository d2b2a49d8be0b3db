package action

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/yamlfile"
)

var _ = define[screenshot]("screenshot", "Takes a picture of the settled page, an element or a region.")

// Framing is the keys that say what a picture shows.
type Framing struct {
	Clip     *driver.Rect     `json:"clip" doc:"A region of the viewport or, with fullPage, of the page."`
	FullPage bool             `json:"fullPage" doc:"The whole page, beyond the viewport."`
	Mask     []driver.Locator `json:"mask" doc:"Elements to grey out."`
}

func (f *Framing) shot(target *driver.Locator) driver.Shot {
	return driver.Shot{Target: target, Clip: f.Clip, FullPage: f.FullPage, Masks: f.Mask}
}

type screenshot struct {
	Path pngFile `json:"path" file:"short" doc:"The PNG file. Without it the picture goes to .waymark/screenshots."`
	driver.Locator
	Framing
	Keyframes keyframes `json:"keyframes" doc:"Pictures of the running animations instead: true for start, middle and end, a number, or all for every frame."`
	Saving
}

type pngFile string

func (p pngFile) Validate() error {
	if !strings.EqualFold(filepath.Ext(string(p)), ".png") {
		return diag.New(diag.Invalid, "%q is not the name of a PNG file", p).WithHint("end it in .png")
	}
	return nil
}

type keyframes string

var keyframeNames = []string{"start", "middle", "end"}

func (k keyframes) count() (int, error) {
	if count, isWord := map[keyframes]int{"": 0, "false": 0, "true": 3, "all": -1}[k]; isWord {
		return count, nil
	}
	if count, err := strconv.Atoi(string(k)); err == nil && count >= 2 {
		return count, nil
	}
	return 0, diag.New(diag.Invalid, `"keyframes" cannot be %q`, k).WithHint("write true, all, or a number from 2")
}

// Respell reads the three written out.
func (keyframes) Respell(node *yamlfile.Node) *yamlfile.Node {
	if slices.EqualFunc(node.Items, keyframeNames, func(item *yamlfile.Node, name string) bool { return item.Text == name }) {
		return node.WithText("true")
	}
	return node
}

func (k keyframes) Validate() error {
	_, err := k.count()
	return err
}

func (s *screenshot) Validate() error {
	if !s.IsZero() && (s.Clip != nil || s.FullPage) {
		return invalid("these keys contradict each other").WithHint("name an element, or give clip or fullPage")
	}
	return validateIfGiven(&s.Locator)
}

// LooksAtOnce keeps the animations that are to be pictured from being finished first.
func (s *screenshot) LooksAtOnce() bool { return s.Keyframes != "" && s.Keyframes != "false" }

func (s *screenshot) Run(ctx context.Context, env *Env) error {
	shot := s.shot(nilIfZero(&s.Locator))
	if shot.Keyframes, _ = s.Keyframes.count(); shot.Keyframes == 0 { // Validated when it was decoded.
		if err := env.Wait(ctx, driver.Settled); err != nil {
			return err
		}
	}
	pictures, err := env.Page.Screenshot(ctx, shot, env.Timeout)
	if err != nil {
		return err
	}
	paths := make([]any, len(pictures))
	for i, picture := range pictures {
		path, err := s.write(env, frameName(cmp.Or(string(s.Path), "screenshot.png"), i, len(pictures)), picture)
		if err != nil {
			return err
		}
		env.Files, paths[i] = append(env.Files, path), path
	}
	if shot.Keyframes == 0 {
		s.save(env, paths[0])
	} else {
		s.save(env, paths)
	}
	return nil
}

func (s *screenshot) write(env *Env, name string, picture []byte) (string, error) {
	if s.Path == "" {
		return env.Keep("screenshots", name, picture)
	}
	return env.path(name), writeFile(env.path(name), picture)
}

func frameName(name string, index, count int) string {
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	switch count {
	case 1:
		return name
	case 3:
		return stem + "-" + keyframeNames[index] + ".png"
	default:
		return fmt.Sprintf("%s-%03d.png", stem, index+1)
	}
}
