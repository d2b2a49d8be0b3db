// Presses, drags and what the pointer rests on.

import { controlOf, isToggleInput } from "../controls";
import type { Point } from "../protocol";
import { closest, drawnParent, elementAt, encloses } from "../tree";
import { cameSince } from "./changes";
import { later, listen, modifiersOf, targetOf } from "./listen";
import { isOverlay } from "./overlay";
import { type About, report, watchHandling } from "./report";
import { revealsOf } from "./reveal";
import { finishScrolling, pressesScrollbar } from "./scroll";
import { subjectOf } from "./sight";

const BUTTONS = ["left", "middle", "right"];
const LEAST_DRAG_PX = 5;
const REST_MS = 30;

interface Press {
  target: Element;
  at: number;
  /** In the viewport, from where it began. */
  path: Point[];
  /** Where the target and all around it stood. */
  places: Map<Element, string>;
  isNativeDrag?: boolean;
  /** What such a drag has last passed over, where that then stood, and the pointer's last place on it. */
  passed?: { element: Element; box: DOMRect; pointer: Point };
}

let press: Press | undefined;
/** What the latest press or key was on, which may toggle a checkbox. */
let touched: Element | undefined;
let pointed: Element | undefined;

function pointOf({ clientX, clientY }: MouseEvent): Point {
  return { x: clientX, y: clientY };
}

function placeOf(element: Element): string {
  const { x, y } = element.getBoundingClientRect();
  return `${x} ${y}`;
}

listen("pointerdown", (event) => {
  const [hit, button] = [targetOf(event), BUTTONS[event.button]];
  press = undefined;
  finishScrolling();
  if (!button || pressesScrollbar(hit, event)) return;
  const target = subjectOf(hit);
  const pointer = pointOf(event);
  report({ kind: "pressed", button, modifiers: modifiersOf(event) }, { target, pointer, reveals: revealsOf(target) });
  const places = new Map<Element, string>();
  for (let each: Element | null = target; each; each = drawnParent(each)) places.set(each, placeOf(each));
  [press, touched] = [{ target, at: performance.now(), path: [pointer], places }, controlOf(hit)];
  watchHandling(event);
});

for (const type of ["pointermove", "dragover"] as const) listen(type, (event) => press?.path.push(pointOf(event)));

listen("dragover", (event) => {
  const element = subjectOf(targetOf(event));
  if (!press || encloses(element, press.target) || encloses(press.target, element)) return;
  const box = press.passed?.element === element ? press.passed.box : element.getBoundingClientRect();
  press.passed = { element, box, pointer: pointOf(event) };
});

/** A list that makes room as the drag goes ends with the dragged thing itself under the pointer. */
function displacedBy({ target, places, passed }: Press, { x, y }: Point): About | undefined {
  if (!passed?.element.isConnected || placeOf(target) === places.get(target)) return undefined;
  const { element, box } = passed;
  const pointer = box.left <= x && x < box.right && box.top <= y && y < box.bottom ? { x, y } : passed.pointer;
  const now = element.getBoundingClientRect();
  return { target: element, pointer: { x: now.x + pointer.x - box.x, y: now.y + pointer.y - box.y } };
}

listen("dragstart", () => {
  if (press) press.isNativeDrag = true;
});

/** What lies under the thing that is dragged and its ghosts, unless that is only what the thing is in. */
function destinationOf({ target, at, places }: Press, { x, y }: Point): Element | undefined {
  const moved = [...places].findLast(([element, place]) => placeOf(element) !== place)?.[0] ?? target;
  const isCarried = (each: Element): boolean => encloses(moved, each) || cameSince(each, at) || isOverlay(each);
  const stack = [elementAt(x, y), ...(target.getRootNode() as Document).elementsFromPoint(x, y)];
  const under = stack.find((each) => each && !isCarried(each));
  return under && !places.has(under) ? subjectOf(under) : undefined;
}

function release(event: MouseEvent, dropZone?: Element): void {
  const ended = press;
  press = undefined;
  const pointer = pointOf(event);
  // The browser does not say where a drag that found no taker has ended.
  const path = event.type === "dragend" ? (ended?.path ?? []) : [...(ended?.path ?? []), pointer];
  const [start = pointer] = path;
  const hasMoved = path.some(({ x, y }) => Math.hypot(x - start.x, y - start.y) >= LEAST_DRAG_PX);
  const target = dropZone ?? (ended && hasMoved && !ended.isNativeDrag ? destinationOf(ended, pointer) : undefined);
  report(
    {
      kind: "released",
      path: hasMoved ? path.map(({ x, y }) => ({ x: x - start.x, y: y - start.y })) : [],
      heldMs: ended ? performance.now() - ended.at : 0,
      cancelled: event.type === "pointercancel",
      withFiles: !ended && event instanceof DragEvent && (event.dataTransfer?.files.length ?? 0) > 0,
    },
    target ? { target, pointer } : ended && displacedBy(ended, path.at(-1) ?? pointer),
  );
  if (ended) later(0, () => reportSlider(ended.target));
}

function reportSlider(pressed: Element): void {
  const SLIDER = "[role=slider][aria-valuenow],input[type=range][aria-valuenow]";
  const near = pressed.childElementCount < 5 ? pressed.querySelector(SLIDER) : null;
  const target = closest(pressed, (each) => each.matches(SLIDER)) ?? near;
  if (target?.isConnected && !(pressed instanceof HTMLInputElement))
    report({ kind: "slid", value: target.ariaValueNow ?? "" }, { target });
}

listen("pointerup", (event) => {
  if (press) release(event);
  watchHandling(event);
});

listen("pointercancel", (event) => {
  if (press && !press.isNativeDrag) release(event);
});

listen("drop", (event) => {
  const hit = targetOf(event);
  const isOwn = press && (encloses(hit, press.target) || encloses(press.target, hit));
  release(event, isOwn ? undefined : subjectOf(hit));
});

listen("dragend", (event) => {
  if (press) release(event);
});

listen("keydown", (event) => {
  touched = targetOf(event);
});

for (const type of ["mousedown", "mouseup"] as const) listen(type, watchHandling);

listen("click", (event) => {
  // The browser clicks a checkbox for its label and for a key, and has changed it by now.
  const [first] = event.composedPath();
  const target = first instanceof Element && first.shadowRoot?.mode === "closed" ? touched : (first as Element);
  const isMeant = target === touched || (touched instanceof HTMLInputElement && touched.type === "radio");
  if (target && isToggleInput(target) && isMeant) {
    touched = undefined;
    report({ kind: "toggled", checked: target === first ? target.checked : isOnAfterClick(target, event) }, { target });
  }
  watchHandling(event);
});

/** Behind a closed root, the click on a label cannot be told from the one that it passes on. */
function isOnAfterClick(toggle: HTMLInputElement, event: MouseEvent): boolean {
  const isDirect = event.detail === 0 || elementAt(event.clientX, event.clientY) === toggle;
  return isDirect ? toggle.checked : toggle.type === "radio" || !toggle.checked;
}

listen("dblclick", () => report({ kind: "doubled" }));

listen("pointerover", (event) => {
  const hit = targetOf(event);
  pointed = hit;
  later(REST_MS, () => pointed === hit && !press && tellPointed(), "background");
});

listen("pointerout", (event) => {
  if (event.relatedTarget) return;
  pointed = undefined;
  report({ kind: "pointed" });
});

export function tellPointed(): void {
  if (!pointed) return;
  const isOurs = !pointed.isConnected || isOverlay(pointed) || pointed.matches("html,body");
  report({ kind: "pointed" }, isOurs ? undefined : { target: subjectOf(pointed) });
}
