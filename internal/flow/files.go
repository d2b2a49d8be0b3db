package flow

import (
	"maps"
	"slices"

	"github.com/waymark/waymark/internal/yamlfile"
)

// AllSteps lists every step of the file, at any depth.
func (f *Flow) AllSteps() []*Step {
	steps := slices.Concat(f.Main, f.Cleanup, f.Goals)
	for _, name := range slices.Sorted(maps.Keys(f.Callable)) {
		steps = slices.Concat(steps, f.Callable[name].Main, f.Callable[name].Cleanup)
	}
	for _, handler := range f.Handlers {
		steps = append(steps, handler.Do...)
	}
	for i := 0; i < len(steps); i++ {
		for _, key := range slices.Sorted(maps.Keys(steps[i].Blocks)) {
			steps = append(steps, steps[i].Blocks[key]...)
		}
	}
	return steps
}

// Setups returns the values that name the flow's setup, and those of its sessions.
func (f *Flow) Setups() []*yamlfile.Node {
	nodes := []*yamlfile.Node{f.Setup}
	for _, session := range f.Sessions {
		nodes = append(nodes, session.Value.Setup)
	}
	return slices.DeleteFunc(nodes, func(node *yamlfile.Node) bool { return node == nil })
}

// StorageStates returns the values that name one.
func (f *Flow) StorageStates() (nodes []*yamlfile.Node) {
	uses := []*yamlfile.Node{f.Use}
	for _, session := range f.Sessions {
		uses = append(uses, session.Value.Use)
	}
	for _, use := range uses {
		if use != nil && use.Get("storageState") != nil {
			nodes = append(nodes, use.Get("storageState"))
		}
	}
	return nodes
}
