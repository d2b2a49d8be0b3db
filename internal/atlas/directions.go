package atlas

import "github.com/waymark/waymark/internal/diag"

// Brief names a state.
type Brief struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	URL  string `json:"url"`
}

// Brief returns what names it.
func (s *State) Brief() Brief { return Brief{ID: s.ID, Name: s.Name, URL: s.URL} }

// Directions say how to get to a state.
type Directions struct {
	State Brief `json:"state"`
	From  Brief `json:"from"`
	// Origin is the server that was explored, and Open the address to begin with, unless the page is at From already.
	Origin string `json:"origin"`
	Open   string `json:"open,omitempty"`
	Path   []Hop  `json:"path"`
	// Steps do all of it.
	Steps []Step `json:"steps"`
	// Addressable is true if opening the state's URL is enough as well.
	Addressable bool `json:"addressable"`
}

// Hop is a transition of a path.
type Hop struct {
	ID          string `json:"id"`
	Instruction string `json:"instruction"`
	Steps       []Step `json:"steps"`
	To          Brief  `json:"to,omitzero"`
}

func (x *Index) brief(node int) Brief {
	return Brief{ID: x.field(node, idField), Name: x.field(node, nameField), URL: x.field(node, urlField)}
}

func (x *Index) isAddressable(node int) bool { return x.field(node, addressableField) == "true" }

// FromStart opens the start and takes the shortest path. Failing that, it opens the nearest state that has an address.
func (x *Index) FromStart(node int) (*Directions, error) {
	if path, reachable := x.graph.Shortest(0).To(node); reachable {
		return x.directions((&Map{URL: x.head.URL}).Start(), node, path)
	}
	var starts []int
	for each := range x.rows {
		if x.isAddressable(each) {
			starts = append(starts, each)
		}
	}
	path, reachable := x.graph.Shortest(starts...).To(node)
	if !reachable {
		return nil, diag.New(diag.NotFound, "no known path leads to %q", x.field(node, nameField)).
			WithHint("the steps that found it did not lead there again; explore once more")
	}
	return x.directions(x.field(x.beginning(node, path), urlField), node, path)
}

// Between takes the shortest path from one state to another.
func (x *Index) Between(from, to int) (*Directions, error) {
	path, reachable := x.graph.Shortest(from).To(to)
	if !reachable {
		return nil, diag.New(diag.NotFound, "no known path leads from %q to %q", x.field(from, nameField), x.field(to, nameField)).
			WithHint("without --from, the path begins at the start")
	}
	return x.directions("", to, path)
}

func (x *Index) beginning(node int, path []int) int {
	if len(path) == 0 {
		return node
	}
	return x.graph.Edge(path[0]).From
}

func (x *Index) directions(open string, node int, path []int) (*Directions, error) {
	found := &Directions{
		State: x.brief(node), From: x.brief(x.beginning(node, path)), Origin: (&Map{URL: x.head.URL}).Origin(), Open: open,
		Path: []Hop{}, Steps: []Step{}, Addressable: x.isAddressable(node),
	}
	if open != "" {
		found.Steps = append(found.Steps, Navigate(open))
	}
	for _, edge := range path {
		hop, err := x.hop(edge)
		if err != nil {
			return nil, err
		}
		found.Path, found.Steps = append(found.Path, hop), append(found.Steps, hop.Steps...)
	}
	return found, nil
}
