package graph_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/waymark/waymark/internal/graph"
)

func anyGraph(t *rapid.T) (*graph.Graph, []graph.Edge) {
	nodes := rapid.IntRange(1, 12).Draw(t, "nodes")
	edges := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) graph.Edge {
		return graph.Edge{From: rapid.IntRange(0, nodes-1).Draw(t, "from"), To: rapid.IntRange(0, nodes-1).Draw(t, "to")}
	}), 0, 40).Draw(t, "edges")
	return graph.New(nodes, edges), edges
}

// follow returns the nodes of a path, its start too.
func follow(t *rapid.T, g *graph.Graph, start int, path graph.Path) []int {
	nodes := []int{start}
	for _, edge := range path {
		if g.Edge(edge).From != nodes[len(nodes)-1] {
			t.Fatalf("%v is broken at %d", path, edge)
		}
		nodes = append(nodes, g.Edge(edge).To)
	}
	return nodes
}

func TestPathsAreShortestFirstDistinctAndWithoutLoops(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, edges := anyGraph(t)
		tree := g.Shortest(0)
		for _, edge := range edges {
			if from, to := tree.Depth[edge.From], tree.Depth[edge.To]; from >= 0 && (to < 0 || to > from+1) {
				t.Fatalf("%v is a shorter way", edge)
			}
		}
		for node, paths := range g.Alternatives(0, 3) {
			shortest, reachable := tree.To(node)
			if reachable != (len(paths) > 0) || len(paths) > 3 || reachable && !slices.Equal(paths[0], shortest) {
				t.Fatalf("%d has %v, and the shortest is %v", node, paths, shortest)
			}
			for at, path := range paths {
				nodes := follow(t, g, 0, path)
				if nodes[len(path)] != node || len(slices.Compact(slices.Sorted(slices.Values(nodes)))) != len(nodes) ||
					at > 0 && (len(path) < len(paths[at-1]) || slices.Equal(path, paths[at-1])) {
					t.Fatalf("%d has %v", node, paths)
				}
			}
		}
	})
}

func TestATourTakesEveryEdgeThatCanBeReached(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, edges := anyGraph(t)
		starts := []int{0, g.Nodes() / 2}
		tour, tree := g.Tour(rapid.IntRange(1, 10).Draw(t, "longest"), starts...), g.Shortest(starts...)
		tour.EndsLeg, tour.EndsWalk = func(edge int) bool { return edge%5 == 1 }, func(edge int) bool { return edge%7 == 3 }
		all, taken := make([]int, len(edges)), map[int]bool{}
		for edge := range all {
			all[edge] = edge
		}
		for _, walk := range tour.Cover(all) {
			length := 0
			for _, leg := range walk {
				if follow(t, g, leg.Start, leg.Path); !slices.Contains(starts, leg.Start) {
					t.Fatalf("%v jumps to where it may not", walk)
				}
				for _, edge := range leg.Path {
					taken[edge] = true
				}
				length += 1 + len(leg.Path)
			}
			if length > tour.Longest && length > tree.Depth[edges[walk[0].Path[len(walk[0].Path)-1]].From]+2 {
				t.Fatalf("%v is too long", walk)
			}
		}
		for number, edge := range edges {
			if taken[number] != (tree.Depth[edge.From] >= 0) || taken[number] != tour.Taken(number) {
				t.Fatalf("%v: taken is %v", edge, taken[number])
			}
		}
		if again := tour.Cover(all); len(again) > 0 {
			t.Fatalf("%v repeats what has been taken", again)
		}
	})
}
