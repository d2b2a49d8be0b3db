package record

import (
	"math"
	"strings"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/locate"
	"github.com/waymark/waymark/internal/secret"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Recording is the steps so far, as a flow has them.
type Recording struct {
	Steps []*yamlfile.Node
	// Entries has, for each step, what a lock is to know of its locators, in the order in which its action lists them.
	Entries [][]*locate.Entry
	// Secrets are those that the steps name and the flow does not have yet, with their values.
	Secrets []yamlfile.Pair[string]
	// Use is nil unless the person's viewport was not the flow's.
	Use *yamlfile.Node
	// Missing names the uploaded files that could not be kept.
	Missing []string
}

// writer writes all steps anew each time, as a later one may change an earlier one or show a text to be a secret.
type writer struct {
	*composer
	secrets secrets
	steps   []*yamlfile.Node
	entries [][]*locate.Entry
	used    []yamlfile.Pair[string]
	saved   []string
	missing []string
	// size is the viewport so far, or zero, and surroundings the flow's use.
	size         driver.Size
	surroundings *yamlfile.Node
	// open are the tabs that a run has at this point, entered those that it has been in, and current is 0 where it is not sure.
	open, entered []int
	current       int
}

func (c *composer) write() *writer {
	w := &writer{composer: c, secrets: c.secrets()}
	for _, each := range c.steps {
		each.write(w)
	}
	return w
}

// recording masks the entries, which takes longer than all the rest.
func (w *writer) recording() Recording {
	const longestText = 2000
	return Recording{Steps: w.steps, Entries: secret.Copy(w.secrets.masker, w.entries, longestText), Secrets: w.used, Use: w.surroundings, Missing: w.missing}
}

// add passes over a target that is nil.
func (w *writer) add(action string, params *yamlfile.Node, targets ...*target) {
	var entries []*locate.Entry
	for _, each := range targets {
		if each != nil {
			entries = append(entries, each.entries...)
		}
	}
	w.steps, w.entries = append(w.steps, mapping(action, params)), append(w.entries, entries)
}

func (w *writer) beside(at int, key string, value *yamlfile.Node) {
	w.steps[at] = with(w.steps[at], key, value)
}

func (w *writer) use(name, value string) {
	for _, each := range w.used {
		if each.Key == name {
			return
		}
	}
	if _, isOwn := w.setting.Secrets[name]; !isOwn {
		w.used = append(w.used, yamlfile.Pair[string]{Key: name, Value: value})
	}
}

func (w *writer) text(text string) string { return w.secrets.templated(text, w.use) }

func (w *writer) value(text string) *yamlfile.Node { return yamlfile.NodeOf(w.text(text)) }

// valueOf is value for what a deed has entered, which is a secret however short it is.
func (w *writer) valueOf(holder secretHolder, text string) *yamlfile.Node {
	if kind, value := holder.secret(); kind != "" && value == text && text != "" {
		w.use(w.secrets.names[value], value)
		return yamlfile.NodeOf("${" + w.secrets.names[value] + "}")
	}
	return w.value(text)
}

func (w *writer) locator(of *target) *yamlfile.Node { return locate.Written(of.locator, w.text) }

// address is relative to the base URL where it is on the same server.
func (w *writer) address(url string) *yamlfile.Node {
	if base := w.setting.BaseURL; base != "" && base.HasSameOrigin(flow.BaseURL(url)) && !strings.Contains(url, "@") {
		if path := pathOf(url); strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "//") {
			url = path
		}
	}
	return w.value(url)
}

// pathOf is all that follows the host.
func pathOf(url string) string {
	_, rest, _ := strings.Cut(url, "://")
	if at := strings.IndexByte(rest, '/'); at >= 0 {
		return rest[at:]
	}
	return ""
}

// mapping takes keys and nodes in turn.
func mapping(pairs ...any) *yamlfile.Node {
	node := yamlfile.NodeOf(map[string]any{})
	for at := 0; at < len(pairs); at += 2 {
		node = with(node, pairs[at].(string), pairs[at+1].(*yamlfile.Node))
	}
	return node
}

func with(node *yamlfile.Node, key string, value *yamlfile.Node) *yamlfile.Node {
	return node.With(key, value, "")
}

func list[T any](items []T, write func(T) *yamlfile.Node) *yamlfile.Node {
	node := yamlfile.NodeOf([]any{})
	for _, each := range items {
		node.Items = append(node.Items, write(each))
	}
	return node
}

func word(text string) *yamlfile.Node { return yamlfile.NodeOf(text) }

func point(at driver.Point) *yamlfile.Node {
	return yamlfile.NodeOf(map[string]any{"x": math.Round(100*at.X) / 100, "y": math.Round(100*at.Y) / 100})
}
