// Describes what has changed since the last scene. An event cannot wait for a whole one, and after it the page may be gone.

import { INVISIBLE, Painter } from "../scene";
import { collapse } from "../text";
import { boxesOf, closest, drawnParent, is } from "../tree";
import { catchUp, observeRoots, onChange } from "./changes";
import type { Patch, PatchNode } from "./messages";

const HEADING = "h1,h2,h3,h4,[role=heading]";
const MESSAGE = [
  "[role=alert],[role=status],output,[aria-live=polite],[aria-live=assertive]",
  ".toast,.alert,.flash,.message,.notice,.notification,.snackbar,.error,.success",
].join();
const LONGEST_NOTICE = 500;

const ids = new WeakMap<Element, number>();
let lastId = 0;

export function idOf(element: Element): number {
  if (!ids.has(element)) ids.set(element, ++lastId);
  return ids.get(element) ?? 0;
}

/** When each element was last seen not to be shown. */
export const hiddenAt = new WeakMap<Element, number>();
let sent = new WeakSet<Element>();
/** Those to describe again by themselves, and those to describe again with all that is in them. */
const stale = new Set<Element>();
const changed = new Set<Element>();
let modals = 0;
let wantsWhole = true;

function markPathTo(element: Element): void {
  for (let each: Element | null = element; each && !stale.has(each); each = drawnParent(each)) stale.add(each);
}

function markWithContent(element: Element): void {
  changed.add(element);
  markPathTo(element);
}

onChange(({ type, addedNodes }, element) => {
  if (type === "attributes" && element === document.documentElement) wantsWhole = true;
  if (type === "attributes") changed.add(element);
  for (const node of addedNodes) if (node instanceof Element) changed.add(node);
  markPathTo(element);
});

class PatchPainter extends Painter {
  declare readonly nodes: PatchNode[];
  private isInChanged = false;

  override add(element: Element, parent: number, underPointer: boolean, isLive: boolean): void {
    const wasInChanged = this.isInChanged;
    const isChanged = wasInChanged || changed.has(element) || !sent.has(element);
    if (!isChanged && !stale.has(element)) {
      this.nodes.push({ p: parent, t: "-", i: idOf(element), same: true });
      return;
    }
    const at = this.nodes.length;
    this.isInChanged = isChanged;
    super.add(element, parent, underPointer, isLive);
    this.isInChanged = wasInChanged;
    const node = this.nodes[at];
    if (!node || (node.f ?? 0) & INVISIBLE) hiddenAt.set(element, performance.now());
    if (!node) return void sent.delete(element);
    sent.add(element);
    node.i = idOf(element);
    if (node.a || node.r || element.hasAttribute("aria-live")) this.addNotice(element, node);
  }

  /** An assertion needs the text exactly, which a scene has only in runs. */
  private addNotice(element: Element, node: PatchNode): void {
    const isNotice = node.r === "heading" ? is(element, HEADING) : !node.f && is(element, MESSAGE);
    // One of a single pixel is for screen readers.
    if (isNotice && element.textContent.length < LONGEST_NOTICE && boxesOf(element).some(({ width }) => width > 1))
      node.a = { ...node.a, notice: collapse(this.reader.of(element)) };
  }
}

/** Styles can show and hide with no change to the document, which only a whole scene finds. */
export function wantWhole(): void {
  wantsWhole = true;
}

/** Gives nothing where Go knows the document as it is, with these elements in it. */
export function patchFor(elements: Element[]): Patch | undefined {
  catchUp();
  const isUnknown = (element: Element): boolean => element !== document.documentElement && !sent.has(element);
  for (const element of elements) if (closest(element, isUnknown)) markPathTo(element);
  if (stale.size === 0 && !wantsWhole) return undefined;
  for (const host of observeRoots()) markWithContent(host);
  const painter = new PatchPainter();
  const whole = wantsWhole || painter.modals.size !== modals;
  if (whole) sent = new WeakSet();
  painter.addBody();
  for (const [label, control] of painter.labels) label.l = idOf(control);
  [wantsWhole, modals] = [false, painter.modals.size];
  stale.clear();
  changed.clear();
  return { whole, language: document.documentElement.lang, nodes: painter.nodes };
}
