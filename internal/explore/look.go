package explore

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/locate"
	"github.com/waymark/waymark/internal/screen"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

// look is a screen of a session. Its nodes can be named until the session is looked at again.
type look struct {
	*screen.Screen
	identity screen.Identity
	session  *engine.Session
	judge    driver.Judge
	page     *locate.Page
}

func lookAt(ctx context.Context, session *engine.Session) (*look, error) {
	surveyor, able := session.Page().(driver.Surveyor)
	if !able {
		return nil, diag.New(diag.Unsuitable, "this platform cannot be explored")
	}
	survey, judge, err := surveyor.Survey(ctx, false)
	if err != nil {
		return nil, err
	}
	seen := &look{Screen: screen.Read(survey), session: session, judge: judge}
	seen.identity = seen.Identify()
	return seen, nil
}

func lookAtSettled(ctx context.Context, session *engine.Session) (*look, error) {
	if _, err := session.Page().Wait(ctx, driver.Settled, engine.DefaultTimeout); err != nil {
		return nil, err
	}
	return lookAt(ctx, session)
}

// name is nil for a node that has no locator of its own.
func (l *look) name(ctx context.Context, node int) *yamlfile.Node {
	judge, known := l.still(ctx, node)
	if !known {
		return nil
	}
	takes := func(each *driver.Locator) bool { return !l.session.Masker().Holds(each.String()) }
	found, _ := l.page.Suggest(ctx, judge, node, locate.Wish{Most: 1, Takes: takes}) // This judge asks no one.
	if counted := judge.Counted(false); takes(counted.Locator) && (len(found) == 0 || found[0].Stability < counted.Stability) {
		found = []locate.Suggestion{counted}
	}
	if len(found) == 0 || locate.IsPositional(found[0].Locator) {
		if link := l.byAddress(ctx, node); link != nil && takes(link) {
			return locate.Written(link, l.page.Templated)
		}
	}
	if len(found) == 0 {
		return nil
	}
	return locate.Written(found[0].Locator, l.page.Templated)
}

// byAddress names the first link that leads where this one does, which holds when rows change places. It may be nil.
func (l *look) byAddress(ctx context.Context, node int) *driver.Locator {
	const mostHidden = 4
	href := l.Fact(node, "href")
	first := slices.IndexFunc(l.Controls, func(each *screen.Control) bool { return each.Kind == screen.Link && each.Facts["href"] == href })
	if first < 0 || strings.ContainsAny(href, `'\`) {
		return nil
	}
	locators := make([]*driver.Locator, mostHidden+1)
	for nth := range locators {
		locators[nth] = &driver.Locator{CSS: "a[href$='" + relative(href) + "']", Nth: nth}
	}
	if at, err := l.judge.FirstExact(ctx, l.Controls[first].Node, locators); err == nil && at >= 0 {
		return locators[at]
	}
	return nil
}

func (l *look) still(ctx context.Context, node int) (locate.Still, bool) {
	if l.page == nil {
		l.page = locate.NewPage(l.Scene, nil)
	}
	names, err := l.judge.Names(ctx, node)
	return locate.Still{Page: l.page, Node: node, Exact: names}, err == nil
}

var startOfText = regexp.MustCompile(`^[^\d]{4,}\s`)

// assertion is for a heading or a message, by all of its text or by its words ahead of a number. It may be nil.
func (l *look) assertion(ctx context.Context, notice screen.Notice) atlas.Step {
	match := driver.Exactly(notice.Text)
	if strings.ContainsAny(notice.Text, "0123456789") {
		match = &driver.TextMatch{Contains: strings.TrimSpace(startOfText.FindString(notice.Text))}
	}
	judge, known := l.still(ctx, notice.Node)
	if !known || match.Validate() != nil || screen.Steady(notice.Text) == "" || l.session.Masker().Holds(notice.Text) {
		return nil
	}
	locator := &driver.Locator{Text: match}
	if l.Scene.Nodes[notice.Node].Role == "heading" {
		locator.Role = "heading"
	}
	judge.OrInside = true
	if at, _ := judge.FirstExact(ctx, notice.Node, []*driver.Locator{locator}); at < 0 {
		return nil
	}
	return step("assert", locate.Written(locator, l.page.Templated))
}

// toast is for the first message that the screen before did not have, or nil.
func (l *look) toast(ctx context.Context, before []string) atlas.Step {
	for _, each := range l.Messages() {
		if !slices.Contains(before, screen.Steady(each.Text)) && !isUnderWay.MatchString(each.Text) {
			return l.assertion(ctx, each)
		}
	}
	return nil
}

var isUnderWay = regexp.MustCompile(`(?i)(…|\.\.\.)$|^(loading|please wait)\b`)

func (l *look) messages() (all []string) {
	for _, each := range l.Messages() {
		all = append(all, screen.Steady(each.Text))
	}
	return all
}

func (l *look) asksForPassword() bool {
	const mostFields = 3
	fields := slices.DeleteFunc(slices.Clone(l.Controls), func(each *screen.Control) bool { return each.Kind != screen.Field })
	return len(fields) <= mostFields && slices.ContainsFunc(fields, func(each *screen.Control) bool { return each.Facts["type"] == "password" })
}

// park takes the pointer off the page, where it would tint a link or keep a menu open, unless hovering is what has led here.
func park(ctx context.Context, session *engine.Session, after []atlas.Step) error {
	var last struct{ Hover json.RawMessage }
	if json.Unmarshal(after[len(after)-1], &last) == nil && last.Hover != nil {
		return nil
	}
	return run(ctx, session, atlas.Step(`{"mouse": {"move": {"offset": {"x": 0, "y": 0}}}}`))
}

func step(action string, params *yamlfile.Node) atlas.Step {
	return json.RawMessage(yamlfile.NodeOf(map[string]any{}).With(action, params, "").JSON())
}

// text is a value that is not to be taken for a template.
func text(value string) *yamlfile.Node {
	return yamlfile.NodeOf(vars.Literal(value))
}

func run(ctx context.Context, session *engine.Session, steps ...atlas.Step) error {
	for _, each := range steps {
		if err := session.RunText(ctx, string(each)); err != nil {
			return err
		}
	}
	return nil
}
