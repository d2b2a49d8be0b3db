package graph

import "slices"

// Leg begins at one of a tour's starts, and follows edges.
type Leg struct {
	Start int
	Path  Path
}

// Walk jumps from the end of each leg to the start of the next.
type Walk []Leg

// Tour makes few and short walks that take the edges it is asked for. It is greedy, as the best answer is NP-hard.
type Tour struct {
	// Longest bounds the edges and jumps of a walk, unless the way to a single edge is longer.
	Longest int
	// EndsLeg and EndsWalk, which may be nil, are true of edges after which it is better to start afresh.
	EndsLeg, EndsWalk func(edge int) bool

	graph *Graph
	// approaches lead from the nearest start.
	approaches *Tree
	taken      []bool
}

// Tour may begin a walk at any of the starts, and jump to them.
func (g *Graph) Tour(longest int, starts ...int) *Tour {
	return &Tour{Longest: longest, graph: g, approaches: g.Shortest(starts...), taken: make([]bool, len(g.edges))}
}

// Taken reports whether any of the tour's walks so far has the edge.
func (t *Tour) Taken(edge int) bool { return t.taken[edge] }

// Cover walks over those of the edges that can be reached and have not been taken yet.
func (t *Tour) Cover(edges []int) (walks []Walk) {
	wanted := make(map[int]bool, len(edges))
	for _, edge := range edges {
		wanted[edge] = true
	}
	var length int
	// last is the edge that the walk has just taken, or -1 where a new one must begin.
	for last := -1; len(edges) > 0; {
		next := edges[0]
		jump, reachable := t.approaches.To(t.graph.edges[next].From)
		if t.taken[next] || !reachable {
			edges = edges[1:]
			continue
		}
		jump = append(jump, next)
		var path Path
		if last >= 0 && !holds(t.EndsLeg, last) {
			path = t.onwards(t.graph.edges[last].To, wanted, min(len(jump)+1, t.Longest-length))
		}
		if path == nil {
			if last < 0 || length+1+len(jump) > t.Longest {
				walks, length = append(walks, nil), 0
			}
			walks[len(walks)-1] = append(walks[len(walks)-1], Leg{Start: t.graph.edges[jump[0]].From})
			path, length = jump, length+1
		}
		walk := walks[len(walks)-1]
		walk[len(walk)-1].Path = append(walk[len(walk)-1].Path, path...)
		length, last = length+len(path), path[len(path)-1]
		for _, edge := range path {
			if t.taken[edge] = true; holds(t.EndsWalk, edge) {
				last = -1
			}
		}
	}
	return walks
}

// onwards finds the shortest path of at most so many edges that ends with a wanted one, or nil.
func (t *Tour) onwards(from int, wanted map[int]bool, most int) Path {
	paths := map[int]Path{from: nil}
	for queue := []int{from}; len(queue) > 0 && len(paths[queue[0]]) < most; queue = queue[1:] {
		for _, edge := range t.graph.Leaving(queue[0]) {
			if wanted[edge] && !t.taken[edge] {
				return append(slices.Clip(paths[queue[0]]), edge)
			}
			to := t.graph.edges[edge].To
			if _, seen := paths[to]; !seen && !holds(t.EndsLeg, edge) && !holds(t.EndsWalk, edge) {
				paths[to], queue = append(slices.Clip(paths[queue[0]]), edge), append(queue, to)
			}
		}
	}
	return nil
}

func holds(test func(int) bool, edge int) bool { return test != nil && test(edge) }
