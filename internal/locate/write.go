package locate

import (
	"fmt"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Keys are those of a locator that say which element of a document it means.
var Keys = []string{"role", "name", "label", "placeholder", "text", "testid", "css", "xpath", "within", "nth"}

// Written returns a locator as a flow has it. Each of its texts goes through write.
func Written(locator *driver.Locator, write func(string) string) *yamlfile.Node {
	if locator.Bare != "" {
		return yamlfile.NodeOf(write(locator.Bare))
	}
	node := yamlfile.NodeOf(map[string]any{})
	add := func(key string, given bool, value func() *yamlfile.Node) {
		if given {
			node = node.With(key, value(), "")
		}
	}
	text := func(key, text string) {
		add(key, text != "", func() *yamlfile.Node { return yamlfile.NodeOf(write(text)) })
	}
	match := func(key string, match *driver.TextMatch) {
		add(key, match != nil, func() *yamlfile.Node {
			if match.Equals != nil {
				return yamlfile.NodeOf(write(*match.Equals))
			}
			if match.Contains != "" {
				return yamlfile.NodeOf(map[string]any{"contains": write(match.Contains)})
			}
			return yamlfile.NodeOf(map[string]any{"matches": string(match.Matches)})
		})
	}
	add("role", locator.Role != "", func() *yamlfile.Node { return yamlfile.NodeOf(string(locator.Role)) })
	match("testid", locator.TestID)
	text("css", locator.CSS)
	text("xpath", locator.XPath)
	match("name", locator.Name)
	match("label", locator.Label)
	match("placeholder", locator.Placeholder)
	match("text", locator.Text)
	add("within", locator.Within != nil, func() *yamlfile.Node { return Written(locator.Within, write) })
	add("nth", locator.Nth != 0, func() *yamlfile.Node { return yamlfile.NodeOf(locator.Nth) })
	add("frame", locator.Frame != nil, func() *yamlfile.Node {
		if len(locator.Frame) == 1 {
			return Written(&locator.Frame[0], write)
		}
		frames := yamlfile.NodeOf([]any{})
		for i := range locator.Frame {
			frames.Items = append(frames.Items, Written(&locator.Frame[i], write))
		}
		return frames
	})
	return node
}

// LocatorsKept is how many an entry lists.
const LocatorsKept = 3

// Listed writes suggestions as an entry has them.
func (p *Page) Listed(suggestions []Suggestion) (lines []string) {
	for _, each := range suggestions {
		lines = append(lines, fmt.Sprintf("%d {%s}", each.Stability, Written(each.Locator, p.Templated).Line()))
	}
	return lines
}
