// Package screen is pure logic over a tree of elements, whichever platform it comes from.
package screen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/driver"
)

// Outline writes a tree's roles and names as indented lines. It does not change with styles or wrappers.
func Outline(root *driver.Node) string {
	var text strings.Builder
	writeNodes(&text, root.Children, 0)
	return text.String()
}

func writeNodes(text *strings.Builder, nodes []*driver.Node, depth int) {
	for _, node := range nodes {
		name, children := node.Name, node.Children
		// A name that only repeats the content is written once: in its place, or not at all where that has structure.
		if squeezed(name) == squeezed(contentOf(children)) {
			if slices.ContainsFunc(children, func(child *driver.Node) bool { return child.Role != "text" }) {
				name = ""
			} else {
				children = nil
			}
		} else if name == "" && len(children) == 1 && children[0].Role == "text" {
			name, children = children[0].Name, nil
		}
		fmt.Fprintf(text, "%s- %s", strings.Repeat("  ", depth), node.Role)
		if name != "" {
			fmt.Fprintf(text, " %q", name)
		}
		if len(node.States) > 0 {
			fmt.Fprintf(text, " [%s]", strings.Join(node.States, ", "))
		}
		if node.Value != "" {
			fmt.Fprintf(text, " = %q", node.Value)
		}
		text.WriteByte('\n')
		writeNodes(text, children, depth+1)
	}
}

func contentOf(nodes []*driver.Node) string {
	var text strings.Builder
	for _, node := range nodes {
		if node.Name != "" {
			text.WriteString(node.Name)
		} else {
			text.WriteString(contentOf(node.Children))
		}
	}
	return text.String()
}

func squeezed(text string) string { return strings.ReplaceAll(text, " ", "") }
