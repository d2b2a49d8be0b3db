package action

import (
	"context"
	"net/http"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

var _ = define[navigate]("navigate", "Opens an address, or goes back, forward or reloads.")

type navigate struct {
	URL    string `json:"url"    file:"short,required" doc:"An address, or back, forward or reload."`
	Status int    `json:"status" min:"100" max:"599" doc:"The HTTP status to expect. Without it, one from 400 fails."`
}

var historySteps = map[string]int{"back": -1, "forward": 1, "reload": 0}

func (n *navigate) Check(outline *Outline) error {
	if _, traverses := historySteps[n.URL]; traverses {
		return nil
	}
	return outline.checkAddress(n.URL)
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
