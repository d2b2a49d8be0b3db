// Package graph finds paths and covers in a directed graph. Nodes and edges are numbers, which its user gives a meaning.
package graph

import "slices"

// Edge leads from one node to another. Two may have the same ends.
type Edge struct{ From, To int }

// Path is the numbers of edges, each of which begins where the one before ends.
type Path []int

// Graph does not change once it is made. Where two answers are as good, the one with the earlier edges is given.
type Graph struct {
	edges []Edge
	// leaving has the edges in the order of their From, and those of node n begin at starts[n].
	leaving, starts []int
}

// New numbers the edges by their places. Their ends are from 0 to nodes-1.
func New(nodes int, edges []Edge) *Graph {
	g := &Graph{edges: edges, leaving: make([]int, len(edges)), starts: make([]int, nodes+1)}
	for _, edge := range edges {
		g.starts[edge.From+1]++
	}
	for node := range nodes {
		g.starts[node+1] += g.starts[node]
	}
	free := slices.Clone(g.starts)
	for number, edge := range edges {
		g.leaving[free[edge.From]] = number
		free[edge.From]++
	}
	return g
}

// Nodes counts them.
func (g *Graph) Nodes() int { return len(g.starts) - 1 }

// Edge returns the one with a number.
func (g *Graph) Edge(number int) Edge { return g.edges[number] }

// Leaving lists the edges that begin at a node. The list is the graph's own.
func (g *Graph) Leaving(node int) []int { return g.leaving[g.starts[node]:g.starts[node+1]] }
