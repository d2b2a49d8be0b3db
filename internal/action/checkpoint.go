package action

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/result"
)

var _ = define[checkpoint]("checkpoint", "Checks a milestone, which counts toward the flow's score.")

type checkpoint struct {
	Name       string        `json:"name" file:"required,raw" doc:"Names it in results."`
	Assert     []Condition   `json:"assert" file:"required" doc:"What assert takes, as a list. All must hold."`
	Critical   *bool         `json:"critical" doc:"With false the flow goes on if it is missed, and still fails."`
	Screenshot bool          `json:"screenshot" doc:"Keeps a picture of it."`
	Timeout    time.Duration `json:"timeout" doc:"How long each check may wait."`
}

func (c *checkpoint) Validate() error {
	if len(c.Assert) == 0 {
		return invalid("there is nothing to check").WithHint("list what must hold under assert")
	}
	return nil
}

func (c *checkpoint) record(line int, status result.Status) result.Checkpoint {
	return result.Checkpoint{Name: c.Name, Line: line, Critical: *cmp.Or(c.Critical, new(true)), Status: status}
}

func (c *checkpoint) Check(outline *Outline) error {
	outline.ExpectCheckpoint(c.record(outline.Step.Place.Line, result.Skipped))
	var mistakes diag.List
	for i := range c.Assert {
		mistakes.Add(c.Assert[i].Check(outline))
	}
	return mistakes.Err()
}

func (c *checkpoint) LooksAtOnce() bool { return len(c.Assert) > 0 && c.Assert[0].LooksAtOnce() }

func (c *checkpoint) Run(ctx context.Context, env *Env) error {
	env.Timeout = cmp.Or(c.Timeout, env.Timeout)
	var err error
	for i := 0; i < len(c.Assert) && err == nil; i++ {
		if i > 0 && c.Assert[i-1].LooksAtOnce() && !c.Assert[i].LooksAtOnce() {
			err = env.Wait(ctx, driver.CaughtUp)
		}
		if err == nil {
			err = c.Assert[i].await(ctx, env)
		}
	}
	return c.conclude(ctx, env, err)
}

// Goal is a checkpoint of the whole flow.
type Goal interface {
	// HoldsNow takes one look. Whatever keeps it from being judged is reported when it is run as a step, at the flow's end.
	HoldsNow(ctx context.Context, env *Env) bool
	// Meet records it as met, if it holds now.
	Meet(ctx context.Context, env *Env) bool
}

func (c *checkpoint) HoldsNow(ctx context.Context, env *Env) bool {
	for i := range c.Assert {
		if holds, _ := c.Assert[i].holdsNow(ctx, env, driver.Glance, 0); !holds {
			return false
		}
	}
	return true
}

// Meet leaves one that asks only for things not to be there to the flow's end, as any page on the way would meet it.
func (c *checkpoint) Meet(ctx context.Context, env *Env) bool {
	wantsSomething := slices.ContainsFunc(c.Assert, func(each Condition) bool {
		return each.hasElementKeys() && !each.WantsAbsence() || each.URL != nil || each.Title != nil || each.Expr != "" ||
			each.Request != nil && *cmp.Or(each.Request.Count, new(1)) > 0
	})
	return wantsSomething && c.HoldsNow(ctx, env) && c.conclude(ctx, env, nil) == nil
}

func (c *checkpoint) conclude(ctx context.Context, env *Env, err error) error {
	record := c.record(env.Step.Place.Line, result.Passed)
	if c.Screenshot {
		pictures, failure := env.Page.Screenshot(ctx, driver.Shot{}, env.Timeout)
		if failure == nil {
			record.Screenshot, failure = env.Keep("checkpoints", "checkpoint.png", pictures[0])
			env.Files = append(env.Files, record.Screenshot)
		}
		err = cmp.Or(err, failure)
	}
	if err != nil {
		record.Status = result.Failed
		failure := diag.From(err)
		if failure.Code == diag.NotFound {
			failure.Code = diag.Assertion // It is no miss that optional could forgive.
		}
		failure.Message = "the checkpoint " + strconv.Quote(c.Name) + " is missed: " + failure.Message
		err = failure
	}
	env.Reached(record)
	return softIf(!record.Critical, err)
}
