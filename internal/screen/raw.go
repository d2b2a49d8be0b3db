package screen

// RawNode is an element or, with no tag, a run of text. Node is its place in drawing order.
type RawNode struct {
	Node       int               `json:"node"`
	Tag        string            `json:"tag,omitempty"`
	Role       string            `json:"role,omitempty"`
	Text       string            `json:"text,omitempty"`
	Attributes map[string]string `json:"attributes,omitempty"`
	Box        *[4]int           `json:"box,omitempty"`
	Children   []*RawNode        `json:"children,omitempty"`
}

// Raw is all that the screen draws, as a tree. It is nil for an empty one.
func (s *Screen) Raw() *RawNode {
	if len(s.nodes) == 0 {
		return nil
	}
	all := make([]*RawNode, len(s.nodes))
	for at, node := range s.nodes {
		all[at] = &RawNode{Node: at, Tag: node.Tag, Role: node.Role, Text: node.Text, Attributes: node.Attributes}
		if detail := s.details[at]; detail != nil {
			all[at].Box = &detail.Box
		}
		if at > 0 {
			all[node.Parent].Children = append(all[node.Parent].Children, all[at])
		}
	}
	return all[0]
}
