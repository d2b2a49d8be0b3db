package graph

import "slices"

// Tree has a shortest path to each node that can be reached from its roots.
type Tree struct {
	// Order has those nodes, the nearest first.
	Order []int
	// Via has the last edge of each node's path, or -1. Depth has its length, or -1 where there is none.
	Via, Depth []int
	graph      *Graph
}

// Shortest finds the paths from whichever root is nearest.
func (g *Graph) Shortest(roots ...int) *Tree {
	t := &Tree{graph: g, Via: slices.Repeat([]int{-1}, g.Nodes()), Depth: slices.Repeat([]int{-1}, g.Nodes())}
	for _, root := range roots {
		if t.Depth[root] < 0 {
			t.Depth[root], t.Order = 0, append(t.Order, root)
		}
	}
	for at := 0; at < len(t.Order); at++ {
		from := t.Order[at]
		for _, edge := range g.Leaving(from) {
			if to := g.edges[edge].To; t.Depth[to] < 0 {
				t.Via[to], t.Depth[to], t.Order = edge, t.Depth[from]+1, append(t.Order, to)
			}
		}
	}
	return t
}

// To returns a node's path, which for a root is empty.
func (t *Tree) To(node int) (_ Path, reachable bool) {
	if t.Depth[node] < 0 {
		return nil, false
	}
	path := make(Path, t.Depth[node])
	for at := range slices.Backward(path) {
		path[at] = t.Via[node]
		node = t.graph.edges[path[at]].From
	}
	return path, true
}

// Alternatives gives each node up to most paths from the root, a shortest first, none of which is in a node twice.
// Each extends one that was given to the node before, so an edge is looked at no more than most times.
func (g *Graph) Alternatives(root, most int) [][]Path {
	type arrival struct {
		node int
		path Path
	}
	paths := make([][]Path, g.Nodes())
	paths[root] = []Path{{}}
	for queue := []arrival{{root, nil}}; len(queue) > 0; queue = queue[1:] {
		here := queue[0]
		for _, edge := range g.Leaving(here.node) {
			to := g.edges[edge].To
			if to == root || len(paths[to]) >= most || slices.ContainsFunc(here.path, func(earlier int) bool { return g.edges[earlier].To == to }) {
				continue
			}
			longer := append(slices.Clip(here.path), edge)
			paths[to], queue = append(paths[to], longer), append(queue, arrival{to, longer})
		}
	}
	return paths
}
