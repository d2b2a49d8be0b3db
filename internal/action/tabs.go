package action

import (
	"context"
	"fmt"
	"strings"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/yamlfile"
)

var (
	_ = define[openTab]("openTab", "Opens an address in a new tab, where the next steps then run.")
	_ = define[switchTab]("switchTab", "Waits for a tab or a popup, and runs the next steps in it.")
	_ = define[closeTab]("closeTab", "Closes a tab, or this one for {}, and returns to the one that was used before.")
	_ = define[switchFrame]("switchFrame", "Makes the next steps' locators and scripts start in a frame, until the page is left.")
)

type openTab navigate

func (o *openTab) Check(outline *Outline) error { return outline.checkAddress(o.URL) }

func (o *openTab) Run(ctx context.Context, env *Env) error {
	tabs, err := capability[driver.Tabs](env, "open tabs")
	if err == nil {
		err = tabs.OpenTab(ctx)
	}
	if err != nil {
		return err
	}
	return (*navigate)(o).Run(ctx, env)
}

// Place picks a tab or a frame.
type Place struct {
	URL   *driver.TextMatch `json:"url" doc:"Its address, as mock takes it."`
	Title *driver.TextMatch `json:"title" doc:"Its document's title."`
	Index int               `json:"index" min:"1" doc:"Its place in order, from 1."`
}

func (p *Place) isGiven() bool { return p.URL != nil || p.Title != nil || p.Index != 0 }

// Check implements Checker.
func (p *Place) Check(outline *Outline) error {
	outline.checkPattern(p.URL)
	return nil
}

func (p *Place) which(env *Env) (driver.Which, error) {
	which := driver.Which{Index: p.Index}
	var keys []string
	if p.URL != nil {
		pattern, err := newPattern(p.URL, env.BaseURL)
		if err != nil {
			return which, err
		}
		which.URL, keys = pattern.fits, append(keys, "url: "+p.URL.String())
	}
	if p.Title != nil {
		which.Title, keys = p.Title.Tester(), append(keys, "title: "+p.Title.String())
	}
	if p.Index != 0 {
		keys = append(keys, fmt.Sprint("index: ", p.Index))
	}
	if keys != nil {
		which.Description = "{" + strings.Join(keys, ", ") + "}"
	}
	return which, nil
}

type closeTab struct {
	Word string `json:"word" file:"short,unnamed" enum:"newest" doc:"newest."`
	Place
}

func (c *closeTab) resolve(env *Env) (driver.Tabs, driver.Which, error) {
	which, err := c.which(env)
	if c.Word != "" {
		which = driver.Which{Newest: true, Description: c.Word}
	}
	if err != nil {
		return nil, which, err
	}
	tabs, err := capability[driver.Tabs](env, "have tabs")
	return tabs, which, err
}

func (c *closeTab) Run(ctx context.Context, env *Env) error {
	tabs, which, err := c.resolve(env)
	if err != nil {
		return err
	}
	return tabs.CloseTab(ctx, which, env.Timeout)
}

type switchTab closeTab

// Respell reads a number alone as the index.
func (*switchTab) Respell(node *yamlfile.Node) *yamlfile.Node {
	if _, isNumber := yamlfile.Infer(node.Text).(int); isNumber {
		return node.Named([]*yamlfile.Node{node}, "index")
	}
	return node
}

func (s *switchTab) Validate() error {
	if s.Word == "" && !s.isGiven() {
		return invalid("nothing says which tab is meant").WithHint("write newest, or give url, title or index")
	}
	return nil
}

func (s *switchTab) Run(ctx context.Context, env *Env) error {
	tabs, which, err := (*closeTab)(s).resolve(env)
	if err != nil {
		return err
	}
	return tabs.SwitchTab(ctx, which, env.Timeout)
}

type switchFrame struct {
	driver.Locator
	Place
}

func (s *switchFrame) Validate() error {
	if countTrue(!s.IsZero(), s.Index != 0, s.URL != nil || s.Title != nil) != 1 {
		return invalid(`"switchFrame" takes one of a locator, url and index`).WithHint("or write top or parent")
	}
	return validateIfGiven(&s.Locator)
}

func (s *switchFrame) Run(ctx context.Context, env *Env) error {
	tabs, err := capability[driver.Tabs](env, "have frames")
	if err != nil {
		return err
	}
	if s.Bare == "top" || s.Bare == "parent" {
		return tabs.LeaveFrames(s.Bare == "top")
	}
	which, err := s.which(env)
	if err != nil {
		return err
	}
	return tabs.EnterFrame(ctx, nilIfZero(&s.Locator), which, env.Timeout)
}

func (*switchFrame) onlyRefocuses() {}
