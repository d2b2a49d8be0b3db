package action

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/vars"
)

type requestCheck struct {
	URL    *driver.TextMatch `json:"url" file:"short,required" doc:"Its address, as mock takes it."`
	Method string            `json:"method" doc:"Its method."`
	Status int               `json:"status" min:"100" max:"599" doc:"The status of its answer."`
	Body   *driver.TextMatch `json:"body" file:"blank" doc:"Its body."`
	JSON   *any              `json:"json" doc:"What its JSON body holds. It may have more keys."`
	Count  *int              `json:"count" min:"0" doc:"Exactly so many, judged on the settled page."`
}

func (r *requestCheck) await(ctx context.Context, env *Env) error {
	page, err := capability[driver.Networker](env, "watch requests")
	if err != nil {
		return err
	}
	addresses, err := newPattern(r.URL, env.BaseURL)
	if err != nil {
		return err
	}
	fits, found := r.tester(addresses), 0
	least := *cmp.Or(r.Count, new(1))
	enough := func(requests []driver.Request) bool {
		found = len(slices.DeleteFunc(slices.Clone(requests), func(each driver.Request) bool { return !fits(each) }))
		return found >= least
	}
	requests, err := page.AwaitRequests(ctx, enough, env.Timeout)
	if err == nil && r.Count != nil {
		if err = env.Wait(ctx, driver.Settled); err == nil {
			requests, err = page.AwaitRequests(ctx, enough, 0)
		}
	}
	if err != nil || found == least || found > least && r.Count == nil {
		return err
	}
	failure := diag.New(diag.Assertion, "%d of the page's requests match %v and the other keys, not %d", found, r.URL, least)
	failure.Candidates = likeliest(requests, addresses)
	return failure
}

func (r *requestCheck) tester(addresses pattern) func(driver.Request) bool {
	bodyFits := r.Body.Tester()
	var wanted any
	if r.JSON != nil {
		_ = json.Unmarshal([]byte(vars.JSON(vars.Data(*r.JSON))), &wanted) // The round trip gives its numbers the body's type.
	}
	return func(request driver.Request) bool {
		if !addresses.fits(request.URL) || !methodFits(r.Method, request.Method) || r.Status != 0 && r.Status != request.Status {
			return false
		}
		var body any
		return bodyFits(request.Body) && (r.JSON == nil || json.Unmarshal([]byte(request.Body), &body) == nil && includes(body, wanted))
	}
}

// includes lets objects have more keys than are wanted, at any depth.
func includes(actual, wanted any) bool {
	switch wanted := wanted.(type) {
	case map[string]any:
		object, isObject := actual.(map[string]any)
		for key, value := range wanted {
			if own, has := object[key]; !has || !includes(own, value) {
				return false
			}
		}
		return isObject
	case []any:
		list, isList := actual.([]any)
		return isList && slices.EqualFunc(list, wanted, includes)
	default:
		return reflect.DeepEqual(actual, wanted)
	}
}

// likeliest lists the last requests to the address or, if there are none, the last of all.
func likeliest(requests []driver.Request, addresses pattern) (lines []string) {
	const most = 5
	if same := slices.DeleteFunc(slices.Clone(requests), func(each driver.Request) bool { return !addresses.fits(each.URL) }); len(same) > 0 {
		requests = same
	}
	for _, each := range requests[max(len(requests)-most, 0):] {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s: %d %s", each.Method, each.URL, each.Status, each.Body)))
	}
	return lines
}

// on is the short form of a check that has no name: the word true.
type on bool

func (o on) Validate() error {
	if !o {
		return invalid("false would check nothing").WithHint("write true, or remove it")
	}
	return nil
}

type consoleCheck struct {
	On     on                 `json:"on" file:"short,unnamed"`
	Ignore []driver.TextMatch `json:"ignore" doc:"Errors that are known."`
}

func (c *consoleCheck) judge(_ context.Context, env *Env, _ *driver.Locator) error {
	logged, _ := env.Page.Trouble()
	for _, known := range c.Ignore {
		logged = slices.DeleteFunc(logged, known.Tester())
	}
	if len(logged) == 0 {
		return nil
	}
	return diag.New(diag.Assertion, "the console has errors, the first of them: %s", logged[0])
}
