package chromium

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/waymark/waymark/internal/driver"
)

// These mirror web/page/record/messages.ts, which documents them.
type (
	patchNode struct {
		driver.SceneNode
		ID   int  `json:"i"`
		Same bool `json:"same"`
	}
	patch struct {
		Whole    bool        `json:"whole"`
		Language string      `json:"language"`
		Nodes    []patchNode `json:"nodes"`
	}
	sight struct {
		driver.Sight
		Element int `json:"element"`
		Without int `json:"without"`
	}
)

// liveScene is a document's scene as of one patch. It is never changed, so it can be laid out later and elsewhere.
type liveScene struct {
	language string
	root     int
	// branches are by their elements' ids.
	branches map[int]*branch
	laidOut  func() layout
	// sweepAt is the number of branches at which those that have left the document are let go.
	sweepAt int
}

// branch is an element with its children: runs of text, and the ids of elements.
type branch struct {
	driver.SceneNode
	children []patchNode
}

// layout is a scene with its elements' ids, by their nodes' places.
type layout struct {
	scene *driver.Scene
	ids   []int
}

// patched works on nil too.
func (l *liveScene) patched(p *patch) *liveScene {
	next := &liveScene{language: p.Language, branches: map[int]*branch{}}
	if l != nil && !p.Whole {
		next.branches, next.sweepAt = maps.Clone(l.branches), l.sweepAt
	}
	for at, node := range p.Nodes {
		if node.ID != 0 && !node.Same {
			next.branches[node.ID] = &branch{SceneNode: node.SceneNode}
		}
		if at == 0 {
			next.root = node.ID
		} else {
			parent := next.branches[p.Nodes[node.Parent].ID]
			parent.children = append(parent.children, node)
		}
	}
	next.laidOut = sync.OnceValue(func() layout { return next.layOut(0) })
	if len(next.branches) > next.sweepAt && next.sweepAt > 0 {
		kept := map[int]*branch{}
		for _, id := range next.laidOut().ids {
			kept[id] = next.branches[id]
		}
		next.branches, next.sweepAt = kept, 0
	}
	const spare = 1000
	next.sweepAt = cmp.Or(next.sweepAt, 2*len(next.branches)+spare)
	return next
}

func (l *liveScene) layOut(without int) layout {
	laid := layout{scene: &driver.Scene{Language: l.language}}
	places := make(map[int]int, len(l.branches))
	var add func(node patchNode, parent int)
	add = func(node patchNode, parent int) {
		at, own := len(laid.ids), &branch{SceneNode: node.SceneNode}
		if node.ID != 0 {
			if _, isLaid := places[node.ID]; isLaid || node.ID == without || l.branches[node.ID] == nil {
				return
			}
			own, places[node.ID] = l.branches[node.ID], at
		}
		laid.ids, laid.scene.Nodes = append(laid.ids, node.ID), append(laid.scene.Nodes, own.SceneNode)
		laid.scene.Nodes[at].Parent = parent
		for _, child := range own.children {
			add(child, at)
		}
	}
	add(patchNode{ID: l.root}, -1)
	for at := range laid.scene.Nodes {
		laid.scene.Nodes[at].Control = places[laid.scene.Nodes[at].Control]
	}
	return laid
}

// place puts a sight in the scene. document makes its path differ from those in other documents.
func (l *liveScene) place(seen *sight, document string) *driver.Sight {
	if seen == nil || l == nil {
		return nil
	}
	laid := l.laidOut()
	if seen.Without != 0 {
		laid = l.layOut(seen.Without)
	}
	placed := seen.Sight
	placed.Scene, placed.Node = laid.scene, slices.Index(laid.ids, seen.Element)
	placed.Path = []string{document + "/" + strconv.Itoa(seen.Element)}
	for at := placed.Node; at > 0; {
		at = laid.scene.Nodes[at].Parent
		placed.Path = append(placed.Path, document+"/"+strconv.Itoa(laid.ids[at]))
	}
	return &placed
}
