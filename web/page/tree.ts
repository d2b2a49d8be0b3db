// The document as it is drawn: through shadow roots, with slotted nodes where they are slotted.

let roots: ShadowRoot[] = [];
let labels: Map<Element, HTMLLabelElement[]> | undefined;

/** Makes a closed root look open. Each world has its own wrappers of nodes, so the page sees no change. */
export function adoptClosedRoot(root: ShadowRoot): void {
  Object.defineProperty(root.host, "shadowRoot", { value: root, configurable: true });
}

/** The protocol cuts long texts short in a tree, so such a document is sent sooner as a tree than as markup. */
export function isMostlyInlineCode(): boolean {
  const TEXT_KEPT_IN_A_TREE = 10_000;
  const CHARACTERS_AS_COSTLY_AS_AN_ELEMENT = 200;
  let spared = 0;
  for (const { firstChild } of document.querySelectorAll("script,style")) {
    if (firstChild instanceof Text) spared += Math.max(firstChild.length - TEXT_KEPT_IN_A_TREE, 0);
  }
  return spared > CHARACTERS_AS_COSTLY_AS_AN_ELEMENT * document.getElementsByTagName("*").length;
}

function exposeClosedSlots(root: ShadowRoot): void {
  for (const slot of root.querySelectorAll("slot")) {
    for (const node of slot.assignedNodes()) {
      Object.defineProperty(node, "assignedSlot", { value: slot, configurable: true });
    }
  }
}

/** Finds the shadow roots afresh. No event announces a new one. */
export function discoverRoots(): void {
  [roots, labels] = [[], undefined];
  const search = (scope: Document | ShadowRoot): void => {
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_ELEMENT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const root = (node as Element).shadowRoot;
      if (!(root instanceof ShadowRoot)) continue;
      roots.push(root);
      if (root.mode === "closed") exposeClosedSlots(root);
      search(root);
    }
  };
  search(document);
}

/** The document and the shadow roots that were last discovered. */
export function allRoots(): (Document | ShadowRoot)[] {
  return [document, ...roots];
}

export function hasShadowRoots(): boolean {
  return roots.length > 0;
}

// A form's fields hide its own members by their names, so these go to the prototypes.

export function is(element: Element, selector: string): boolean {
  return Element.prototype.matches.call(element, selector);
}

export function parentOf(node: Node): ParentNode | null {
  return Reflect.get(Node.prototype, "parentNode", node);
}

/** As of the last discovery of roots. The element's own list would search the whole document each time. */
export function labelsOf(element: Element): HTMLLabelElement[] {
  if (!labels) {
    labels = new Map();
    for (const label of allRoots().flatMap((root) => [...root.querySelectorAll("label")])) {
      if (label.control) labels.set(label.control, [...(labels.get(label.control) ?? []), label]);
    }
  }
  return labels.get(element) ?? [];
}

export function drawnParent(node: Element): Element | null {
  const parent = node.assignedSlot instanceof HTMLSlotElement ? node.assignedSlot : parentOf(node);
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

export function drawnChildren(element: Element): Iterable<Node> {
  if (element.shadowRoot instanceof ShadowRoot) return element.shadowRoot.childNodes;
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : Reflect.get(Node.prototype, "childNodes", element);
}

export function closest(start: Element | null, test: (element: Element) => boolean): Element | null {
  let element = start;
  while (element && !test(element)) element = drawnParent(element);
  return element;
}

/** True also for the element itself. */
export function encloses(outer: Element, inner: Element | null): boolean {
  return closest(inner, (element) => element === outer) !== null;
}

/** Every element below scope in drawing order, and after each host its children that no slot takes. */
export function descendants(scope: Element | Document): Element[] {
  const found: Element[] = [];
  const enter = (element: Element): void => {
    found.push(element);
    visitChildren(element);
  };
  const visitChildren = (parent: Element): void => {
    for (const child of drawnChildren(parent)) if (child instanceof Element) enter(child);
    if (!(parent.shadowRoot instanceof ShadowRoot)) return;
    for (const child of parent.children) if (!child.assignedSlot) enter(child);
  };
  if (scope instanceof Element) visitChildren(scope);
  else if (scope.documentElement) enter(scope.documentElement);
  return found;
}

export function focusedElement(): Element | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

export function elementAt(x: number, y: number): Element | null {
  let element = document.elementFromPoint(x, y);
  while (element?.shadowRoot instanceof ShadowRoot) {
    const inner = element.shadowRoot.elementFromPoint(x, y);
    if (inner && inner !== element && encloses(element, inner)) element = inner;
    else return slotOfTextAt(element, x, y) ?? element;
  }
  return element;
}

/** Slotted text has no element of its own, so a hit on it names the host, though it is drawn inside the slot. */
function slotOfTextAt(host: Element, x: number, y: number): Element | null {
  for (const node of host.childNodes) {
    if (!(node instanceof Text && node.assignedSlot)) continue;
    const hit = [...rangeOf(node).getClientRects()].some(
      (r) => r.left <= x && x <= r.right && r.top <= y && y <= r.bottom,
    );
    if (hit) return node.assignedSlot;
  }
  return null;
}

export function rangeOf(node: Node): Range {
  const range = document.createRange();
  range.selectNodeContents(node);
  return range;
}

/** The boxes that an element draws. One with display: contents has only those of its content. */
export function boxesOf(element: Element): DOMRect[] {
  const hasArea = (box: DOMRect): boolean => box.width > 0 && box.height > 0;
  const own = [...element.getClientRects()];
  if (own.some(hasArea)) return own.filter(hasArea);
  // A straight line has a stroke to show, and no area.
  if (element instanceof SVGGeometryElement)
    return own
      .filter((box) => box.width + box.height > 0)
      .map(({ x, y, width, height }) => new DOMRect(x - 0.5, y - 0.5, width + 1, height + 1));
  // An inline link around a floated or positioned child has no area itself either.
  const { display } = getComputedStyle(element);
  if (display !== "contents" && !(display === "inline" && own.length > 0)) return [];
  return [...drawnChildren(element)].flatMap((child) =>
    child instanceof Element ? boxesOf(child) : [...rangeOf(child).getClientRects()].filter(hasArea),
  );
}

/** An element with opacity 0 counts: styled checkboxes and file inputs are made that way, and take clicks. */
export function isVisible(element: Element): boolean {
  if (element.checkVisibility({ visibilityProperty: true })) return boxesOf(element).length > 0;
  const { display, visibility } = getComputedStyle(element);
  if (display !== "contents" || visibility !== "visible") return false;
  return [...drawnChildren(element)].some((child) =>
    child instanceof Element ? isVisible(child) : rangeOf(child).getBoundingClientRect().width > 0,
  );
}

/** Drops what no one can use, behind a modal dialog, where that leaves any. */
export function withoutInert(elements: Element[]): Element[] {
  if (elements.length < 2) return elements;
  const modals = allRoots().flatMap((root) => [...root.querySelectorAll("dialog:modal")]);
  const usable = elements.filter(
    (element) =>
      !closest(element, (each) => each.hasAttribute("inert")) &&
      (modals.length === 0 || modals.some((modal) => encloses(modal, element))),
  );
  return usable.length > 0 ? usable : elements;
}
