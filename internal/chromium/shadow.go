package chromium

import (
	"context"
	"strings"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/waymark/waymark/internal/chromium/cdp"
)

// deepestReply keeps a reply within the nesting that the protocol allows. Deeper branches are asked for separately.
const deepestReply = 60

type domNode struct {
	ID          proto.BackendNodeID  `json:"backendNodeId"`
	ChildCount  int                  `json:"childNodeCount"`
	Children    []domNode            `json:"children"`
	ShadowRoots []domNode            `json:"shadowRoots"`
	RootType    proto.ShadowRootType `json:"shadowRootType"`
}

var describeTree = proto.Command[dom.DescribeNodeParams, struct {
	Node domNode `json:"node"`
}]{Method: dom.DescribeNode.Method}

// adoptClosedRoots hands a document's closed shadow roots to its inspector. Only the protocol can see them.
func (c caller) adoptClosedRoots(ctx context.Context, w *world) error {
	document, err := c.handle(ctx, w, `() => document`)
	if err != nil {
		return err
	}
	defer w.free(document)
	if may, err := c.mayHaveClosedRoots(ctx, w, document); !may {
		return err
	}
	for branches := []dom.DescribeNodeParams{{ObjectID: document}}; len(branches) > 0; branches = branches[1:] {
		branch := branches[0]
		branch.Depth, branch.Pierce = new(int64(deepestReply)), new(true)
		tree, err := roundTrip(ctx, c, cdp.Send(w.session, describeTree, branch))
		if err != nil {
			return lostIfRefused(err)
		}
		var closed []proto.BackendNodeID
		tree.Node.walk(func(node *domNode) {
			if node.RootType == proto.ShadowRootTypeClosed {
				closed = append(closed, node.ID)
			}
			if node.ChildCount > 0 && node.Children == nil && node.ID != tree.Node.ID {
				branches = append(branches, dom.DescribeNodeParams{BackendNodeID: node.ID})
			}
		})
		if err := c.adoptRoots(ctx, w, closed); err != nil {
			return err
		}
	}
	return nil
}

// mayHaveClosedRoots reads the document as text, which mostly takes a small part of the time that its tree does.
func (c caller) mayHaveClosedRoots(ctx context.Context, w *world, document runtime.RemoteObjectID) (bool, error) {
	const firstToWriteOutShadowRoots = 142
	if c.page.browser.version < firstToWriteOutShadowRoots {
		return true, nil
	}
	if bulky, err := ask[bool](ctx, c, w, "isMostlyInlineCode", nil, 0); bulky || err != nil {
		return err == nil, err
	}
	markup, err := roundTrip(ctx, c, cdp.Send(w.session, dom.GetOuterHTML, dom.GetOuterHTMLParams{ObjectID: document, IncludeShadowDOM: new(true)}))
	return strings.Contains(markup.OuterHTML, `shadowrootmode="closed"`), lostIfRefused(err)
}

func (n *domNode) walk(visit func(*domNode)) {
	if n.RootType == proto.ShadowRootTypeUserAgent {
		return
	}
	visit(n)
	for _, nodes := range [][]domNode{n.ShadowRoots, n.Children} {
		for i := range nodes {
			nodes[i].walk(visit)
		}
	}
}

func (c caller) adoptRoots(ctx context.Context, w *world, roots []proto.BackendNodeID) error {
	var resolving []cdp.Reply[dom.ResolveNodeResult]
	for _, root := range roots {
		if !w.closedRoots[root] {
			resolving = append(resolving, cdp.Send(w.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: root, ExecutionContextID: w.id}))
			w.closedRoots[root] = true
		}
	}
	for _, reply := range resolving {
		if err := c.await(ctx, reply.Done(), 0); err != nil {
			return err
		}
		// A root that has gone meanwhile cannot be resolved, and is not missed.
		if resolved, err := reply.Wait(ctx); err == nil {
			w.send(`(root) => waymark.adoptClosedRoot(root)`, true, resolved.Object.ObjectID)
			w.free(resolved.Object.ObjectID)
		}
	}
	return nil
}
