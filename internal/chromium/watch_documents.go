package chromium

import (
	"context"
	"maps"
	"slices"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/driver"
)

// watchedDocument is what a document has reported.
type watchedDocument struct {
	scene *liveScene
	// field and frame give the latest sights of what is typed into, and of a frame's element that was asked about.
	field, frame func() *driver.Sight
}

type recorderMessage struct {
	Deed   jsonv2.Value `json:"deed"`
	Patch  *patch       `json:"patch"`
	Target *sight       `json:"target"`
	Hovers []*sight     `json:"hovers"`
}

// deedOf returns nil for the kinds that only the watch itself needs.
func deedOf(kind string) any {
	return map[string]any{
		"pointed": &driver.Pointed{}, "pressed": &driver.Pressed{}, "released": &driver.Released{}, "doubled": &driver.Doubled{},
		"scrolled": &driver.Scrolled{}, "slid": &driver.Slid{}, "picked": &driver.Picked{}, "commanded": &driver.Commanded{},
		"struck": &driver.Struck{}, "editing": &driver.Editing{}, "edited": &driver.Edited{}, "set": &driver.Set{},
		"toggled": &driver.Toggled{}, "chosen": &driver.Chosen{}, "attached": &driver.Attached{}, "read": &driver.Read{},
		"handled": &driver.Handled{}, "sized": &driver.Sized{},
	}[kind]
}

func (w *watch) onMessage(t *tab, document *world, payload string) {
	var message recorderMessage
	var deed struct {
		Kind string `json:"kind"`
	}
	if w.ended || cdp.Decode([]byte(payload), &message) != nil || cdp.Decode(message.Deed, &deed) != nil {
		return
	}
	own := w.documentOf(document)
	if message.Patch != nil {
		// A page that is brought back as it was left reports ahead of its arrival.
		if own.scene = own.scene.patched(message.Patch); document.frame == t.main && !isTraversal(w.tabs[t].navigation) {
			w.tellScene(t)
		}
	}
	scene := own.scene
	target := func() *driver.Sight { return scene.place(message.Target, document.uniqueID) }
	switch deed.Kind {
	case "ready":
		w.show(t, document)
		w.openClosedRoots(t, document)
		// Its element may be gone by the time that it is needed.
		w.enqueue(func(ctx context.Context) { w.framesAround(ctx, t, document) })
	case "framed":
		own.frame = target
	case "traversing":
		w.tabs[t].traversingAt = time.Now()
	case "closing":
		w.tabs[t].isClosing = true
	case "pressed", "struck", "editing":
		if w.tabs[t].touchedAt = time.Now(); deed.Kind == "pressed" {
			break
		}
		if message.Target != nil || own.field == nil {
			own.field = target
		}
		target = own.field
	}
	what := deedOf(deed.Kind)
	if what == nil || cdp.Decode(message.Deed, what) != nil {
		return
	}
	happening := w.happening(t, what)
	w.enqueue(func(ctx context.Context) {
		if happening.Target = target(); happening.Target != nil {
			happening.Target.Frames = w.framesAround(ctx, t, document)
		}
		for _, each := range message.Hovers {
			hover := scene.place(each, document.uniqueID)
			hover.Frames, happening.Hovers = happening.Target.Frames, append(happening.Hovers, hover)
		}
		w.happenings <- happening
	})
}

func (w *watch) tellScene(t *tab) {
	if top := w.documents[t.main.inspector]; top != nil && top.scene != nil {
		laidOut := top.scene.laidOut
		w.tell(t, &driver.Shown{Scene: func() *driver.Scene { return laidOut().scene }})
	}
}

// documentOf also forgets those that have gone.
func (w *watch) documentOf(document *world) *watchedDocument {
	if w.documents[document] == nil {
		for each := range w.documents {
			if each.frame.inspector != each {
				delete(w.documents, each)
			}
		}
		w.documents[document] = &watchedDocument{}
	}
	return w.documents[document]
}

// framesAround looks at the elements of a document's frames afresh, and goes by the last look where it cannot.
func (w *watch) framesAround(ctx context.Context, t *tab, document *world) []*driver.Sight {
	inner := document.frame
	if inner == t.main {
		return nil
	}
	if outer := w.parentOf(ctx, t, document); outer != nil {
		if owner := w.ownerOf(ctx, outer, inner.id); owner != nil && (owner.Node >= 0 || w.owners[inner] == nil) {
			owner.Frames, w.owners[inner] = w.framesAround(ctx, t, outer), owner
			w.forgetOwners()
		}
	}
	owner := w.owners[inner]
	if owner == nil {
		owner = &driver.Sight{Node: -1, Tag: "iframe", Path: []string{string(inner.id)}}
	}
	return append(slices.Clip(owner.Frames), owner)
}

// forgetOwners lets go of the frames that have gone, once they are too many for any to have reports still queued.
func (w *watch) forgetOwners() {
	const most = 100
	if len(w.owners) > most {
		w.page.update(func() {
			maps.DeleteFunc(w.owners, func(each *frame, _ *driver.Sight) bool {
				return !slices.ContainsFunc(w.page.openTabs(), func(t *tab) bool { return t.frames[each.id] == each })
			})
		})
	}
}

func (w *watch) parentOf(ctx context.Context, t *tab, document *world) *world {
	if read(w.page, func() bool { return w.tabs[t].dialog != nil }) {
		return nil
	}
	tree, err := cdp.Call(ctx, document.session, page.GetFrameTree, cdp.None{})
	if err != nil {
		return nil
	}
	for branches := []*page.FrameTree{tree.FrameTree}; len(branches) > 0; branches = append(branches[1:], branches[0].ChildFrames...) {
		if own := branches[0].Frame; own.ID == document.frame.id {
			return read(w.page, func() *world { return t.frame(own.ParentID).inspector })
		}
	}
	return nil
}

func (w *watch) ownerOf(ctx context.Context, outer *world, inner proto.FrameID) *driver.Sight {
	owner, err := cdp.Call(ctx, outer.session, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: inner})
	if err != nil || callWithNode(ctx, outer, "describeFrame", owner.BackendNodeID) != nil {
		return nil
	}
	// The page has reported it ahead of its answer.
	seen := read(w.page, func() func() *driver.Sight { return w.documentOf(outer).frame })
	if seen == nil {
		return nil
	}
	return seen()
}

func callWithNode(ctx context.Context, document *world, method string, node proto.BackendNodeID) error {
	resolved, err := cdp.Call(ctx, document.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: node, ExecutionContextID: document.id})
	if err != nil {
		return err
	}
	defer document.free(resolved.Object.ObjectID)
	_, err = resultOf(ctx, callRecorder(document, method, resolved.Object.ObjectID))
	return err
}

func (w *watch) onChooser(t *tab, event *page.EventFileChooserOpened) {
	w.tell(t, &driver.Choosing{})
	if document := t.frame(event.FrameID).inspector; document != nil && event.BackendNodeID != 0 {
		w.enqueue(func(ctx context.Context) {
			_ = callWithNode(ctx, document, "watchChooser", event.BackendNodeID) // The step then has no files, and is left out.
		})
	}
}

// openClosedRoots runs when a document arrives, and after a script has made such a root.
func (w *watch) openClosedRoots(t *tab, document *world) {
	w.enqueue(func(ctx context.Context) {
		before := len(document.closedRoots)
		// Without them, their hosts are recorded.
		if err := (caller{tab: t, patience: lookupBound}).adoptClosedRoots(ctx, document); err == nil && len(document.closedRoots) > before {
			callRecorder(document, "describeAll")
		}
	})
}
