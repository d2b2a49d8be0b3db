package report

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/waymark/waymark/internal/atlas"
)

// notation is a language for graphs, as formats. Nodes and groups are named by numbers, so only labels need escaping.
type notation struct {
	head, open, end, node, edge, failedEdge, tail string
	escape                                        func(string) string
}

var mermaidSigns = regexp.MustCompile("[\"#&<>`|%$*_\\\\:]")

// MapDOT is a map for Graphviz.
func MapDOT(m *atlas.Map) string {
	return notation{
		head: "digraph map {\n  rankdir=LR\n  node [shape=box, style=rounded]\n", tail: "}\n",
		open: "subgraph cluster_%d { label=\"%s\"\n", end: "}\n", node: "s%d [label=\"%s\"]\n",
		edge: "  s%[1]d -> s%[3]d [label=\"%[2]s\"]\n", failedEdge: "  s%[1]d -> s%[3]d [label=\"%[2]s\", style=dashed]\n",
		escape: strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace,
	}.draw(m)
}

// MapMermaid is a map as a Mermaid flowchart.
func MapMermaid(m *atlas.Map) string {
	return notation{
		head: "flowchart LR\n", open: "subgraph f%d[\"%s\"]\n", end: "end\n", node: "s%d[\"%s\"]\n",
		edge: "  s%d -->|\"%s\"| s%d\n", failedEdge: "  s%d -.->|\"%s\"| s%d\n",
		escape: func(text string) string {
			return cmp.Or(mermaidSigns.ReplaceAllStringFunc(text, func(sign string) string { return fmt.Sprintf("#%d;", sign[0]) }), " ")
		},
	}.draw(m)
}

func (n notation) draw(m *atlas.Map) string {
	var text strings.Builder
	label := func(text string) string { return n.escape(inert(text)) }
	numbers, drawn, groups := map[string]int{}, map[string]bool{}, 0
	for number, state := range m.States {
		numbers[state.ID] = number
	}
	node := func(indent, id string) {
		if number, known := numbers[id]; known && !drawn[id] {
			drawn[id] = true
			fmt.Fprintf(&text, indent+n.node, number, label(m.States[number].Name))
		}
	}
	var inside func(indent string, feature *atlas.Feature)
	inside = func(indent string, feature *atlas.Feature) {
		for _, id := range feature.States {
			node(indent, id)
		}
		for _, sub := range feature.SubFeatures {
			groups++
			fmt.Fprintf(&text, indent+n.open, groups, label(sub.Name))
			inside(indent+"  ", sub)
			text.WriteString(indent + n.end)
		}
	}
	text.WriteString(n.head)
	for _, root := range m.Features {
		inside("  ", root)
	}
	for _, state := range m.States {
		node("  ", state.ID)
	}
	for _, transition := range m.Transitions {
		format := n.edge
		if !transition.Success {
			format = n.failedEdge
		}
		fmt.Fprintf(&text, format, numbers[transition.From], label(transition.Instruction), numbers[transition.To])
	}
	return text.String() + n.tail
}
