package action

import (
	"context"
	"slices"

	"github.com/waymark/waymark/internal/driver"
)

var _ = define[key]("key", "Presses keys, or holds one down or lets it up.")

type key struct {
	driver.Locator
	Keys []driver.Chord `json:"keys" file:"short" doc:"A key, a chord such as Control+A, or a list of them."`
	Down driver.Chord   `json:"down" doc:"A key to hold down."`
	Up   driver.Chord   `json:"up" doc:"A key to let up."`
}

func (k *key) Validate() error {
	if countTrue(len(k.Keys) > 0, k.Down != "", k.Up != "") != 1 {
		return invalid(`"key" takes one of keys, down and up`).WithHint("write key: Enter, or key: {label: Search, keys: Enter}")
	}
	return validateIfGiven(&k.Locator)
}

func (k *key) Run(ctx context.Context, env *Env) error {
	if len(k.Keys) == 0 {
		return env.act(ctx, &k.Locator, driver.Keys{Strokes: slices.Concat(strokes(k.Down, true), strokes(k.Up, false))})
	}
	target := &k.Locator
	for i, chord := range k.Keys {
		if i > 0 {
			// A list is so many steps: the page catches up between them, and the focus may move on.
			if err := env.Wait(ctx, driver.CaughtUp); err != nil {
				return err
			}
			target = &driver.Locator{}
		}
		if err := env.act(ctx, target, driver.Keys{Strokes: slices.Concat(strokes(chord, true), strokes(chord, false))}); err != nil {
			return err
		}
	}
	return nil
}

// strokes lets keys up in the opposite order to that in which they went down.
func strokes(chord driver.Chord, down bool) []driver.Stroke {
	if chord == "" {
		return nil
	}
	keys, _ := chord.Keys() // Validated when it was decoded.
	if !down {
		slices.Reverse(keys)
	}
	all := make([]driver.Stroke, len(keys))
	for i, each := range keys {
		all[i] = driver.Stroke{Key: each, Down: down}
	}
	return all
}
