package waymark_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/waymark/waymark"
)

func project(t *testing.T, flows map[string]string) (folder string, options waymark.Options) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><input aria-label="User" oninput="document.title = this.value">`)
	}))
	t.Cleanup(server.Close)
	folder = t.TempDir()
	flows["waymark.yaml"] = ""
	for name, text := range flows {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder, waymark.Options{BaseURL: server.URL}
}

type account struct {
	User  string `json:"user" file:"required"`
	Admin bool   `json:"admin"`
}

var signIn = waymark.NewAction("signIn", func(ctx context.Context, step *waymark.Step, as account) error {
	if as.Admin {
		return errors.New("there are no admins")
	}
	step.Set("who", as.User+"!")
	return step.Do(ctx, `fill: {label: User, value: "${who}"}`)
}, "who")

func TestFlowsRunAsSubtestsWithActionsAndHooks(t *testing.T) {
	folder, options := project(t, map[string]string{
		"a.flow.yaml": "url: /\nvars: {name: ann}\nsteps:\n  - signIn: {user: '${name}'}\n  - assert: {title: '${who}'}\n",
		"b.flow.yaml": "steps: [{assert: {expr: fromHook == 1}}]\nvars: {fromHook: 0}",
	})
	var mu sync.Mutex
	var seen []string
	options.Actions, options.Workers = []waymark.Action{signIn}, 2
	options.BeforeStep = func(_ context.Context, step *waymark.Step) error {
		step.Set("fromHook", 1)
		return nil
	}
	options.AfterStep = func(_ context.Context, step *waymark.Step, result waymark.StepResult) error {
		mu.Lock()
		defer mu.Unlock()
		seen = append(seen, fmt.Sprint(filepath.Base(step.File)[:1], step.Line, step.Action, result.Status, step.Var("who")))
		return nil
	}
	waymark.Test(t, options, folder)
	slices.Sort(seen)
	if got := strings.Join(seen, " "); got != "a1navigatepassed<nil> a4fillpassedann! a4signInpassedann! a5assertpassedann! b1assertpassed<nil>" {
		t.Errorf("the hook saw %s", got)
	}
}

func TestErrorsOfActionsAndHooksFailTheirStep(t *testing.T) {
	folder, options := project(t, map[string]string{
		"action.flow.yaml": "steps: [{signIn: {user: a, admin: true}}]",
		"hook.flow.yaml":   "steps: [{delay: 0s, id: refused}]",
		"inner.flow.yaml":  "steps: [{signIn: {user: a}, timeout: 10ms}]",
	})
	options.Actions = []waymark.Action{signIn}
	options.AfterStep = func(_ context.Context, step *waymark.Step, _ waymark.StepResult) error {
		if step.ID == "refused" {
			return errors.New("too slow")
		}
		return nil
	}
	run, err := waymark.Run(t.Context(), options, folder)
	if err != nil || run.Status != waymark.Failed || len(run.Flows) != 3 {
		t.Fatalf("got %+v, %v", run, err)
	}
	for i, want := range []string{"there are no admins", "too slow", "nothing matches"} {
		if failure := run.Flows[i].Error; failure == nil || !strings.Contains(failure.Message, want) || failure.Line != 1 {
			t.Errorf("%s failed with %v, want %q", run.Flows[i].Name, failure, want)
		}
	}
}

func TestACustomActionIsCheckedLikeAnyOther(t *testing.T) {
	folder, options := project(t, map[string]string{"a.flow.yaml": "steps: [{signIn: {usr: a}}]"})
	options.Actions = []waymark.Action{signIn}
	if _, err := waymark.Run(t.Context(), options, folder); err == nil || !strings.Contains(err.Error(), `has no key "usr"`) {
		t.Errorf("got %v", err)
	}
	options.Actions = []waymark.Action{waymark.NewAction("click", func(context.Context, *waymark.Step, string) error { return nil })}
	if _, err := waymark.Run(t.Context(), options, folder); err == nil || !strings.Contains(err.Error(), "cannot name an action") {
		t.Errorf("got %v", err)
	}
}
