package action

import (
	"context"
	"net/http"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
)

var _ = define[navigate]("navigate", "Opens an address, or goes back, forward or reloads.")

type navigate struct {
	URL    string `json:"url"    file:"short,required"`
	Status int    `json:"status" min:"100"`
}

var historySteps = map[string]int{"back": -1, "forward": 1, "reload": 0}

func (n *navigate) Check(outline *Outline) error {
	if _, traverses := historySteps[n.URL]; traverses {
		return nil
	}
	return outline.checkAddress(n.URL)
}

// checkAddress passes over one that starts with a variable, which may turn out to be absolute.
func (o *Outline) checkAddress(address string) error {
	known, _, _ := strings.Cut(address, "${")
	if known == "" || flow.IsAbsolute(known) || known != address && !strings.HasPrefix(known, "/") {
		return nil
	}
	o.NeedsBaseURL = true
	_, err := flow.BaseURL("http://localhost").Resolve(known)
	return err
}

func (n *navigate) Run(ctx context.Context, env *Env) error {
	page, err := capability[driver.Navigator](env, "navigate")
	if err != nil {
		return err
	}
	var status int
	if steps, traverses := historySteps[n.URL]; traverses {
		status, err = page.Traverse(ctx, steps, env.NavigationTimeout)
		return n.judge("the page", status, err)
	}
	address, err := env.BaseURL.Resolve(n.URL)
	if err != nil {
		return err
	}
	status, err = page.Navigate(ctx, address, env.NavigationTimeout)
	return n.judge(address, status, err)
}

func (n *navigate) judge(subject string, status int, err error) error {
	switch {
	case err != nil:
		return err
	case n.Status != 0 && status != n.Status:
		return diag.New(diag.HTTPStatus, "%s answered %d, not %d", subject, status, n.Status)
	case n.Status == 0 && status >= http.StatusBadRequest:
		return diag.New(diag.HTTPStatus, "%s answered %d %s", subject, status, http.StatusText(status)).
			WithHint("if that is expected, write {url: ..., status: %d}", status)
	default:
		return nil
	}
}
