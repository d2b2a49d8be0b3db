// Where the pointer would hit an element.

import { controlOf, isControl } from "./controls";
import { describe } from "./describe";
import type { Point, Problem } from "./protocol";
import { boxesOf, closest, elementAt, encloses, isVisible, labelsOf } from "./tree";

/** Places to try in a box, as fractions of it, the centre first. */
const SPOTS = [0.5, 0.2, 0.8, 0.05, 0.95].flatMap((y) => [0.5, 0.2, 0.8, 0.05, 0.95].map((x) => ({ x, y })));
/** Each escapes a different sticky header, footer or column. */
const ALIGNMENTS: ScrollLogicalPosition[] = ["center", "end", "start"];

/** Whether a press on hit is a press on target. */
export function hits(target: Element, hit: Element | null): boolean {
  if (!hit) return false;
  if (encloses(target, hit) || controlOf(hit) === target) return true;
  // A button's caption may let the pointer through to the button.
  return encloses(hit, target) && isControl(hit) && getComputedStyle(target).pointerEvents === "none";
}

function inViewport({ x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;
}

function* pointsIn(surface: Element, offset: Point | undefined): Generator<Point> {
  if (offset) {
    const { left, top } = surface.getBoundingClientRect();
    yield { x: left + offset.x, y: top + offset.y };
    return;
  }
  for (const box of boxesOf(surface).slice(0, 4)) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    // A sliver at the viewport's edge is better scrolled to.
    if (width < Math.min(box.width, 8) - 0.01 || height < Math.min(box.height, 8) - 0.01) continue;
    for (const spot of SPOTS) yield { x: left + width * spot.x, y: top + height * spot.y };
  }
}

/** What shows the target: itself, then its labels, for an input that is styled away. */
function surfacesOf(target: Element): Element[] {
  return [target, ...labelsOf(target)].filter(isVisible);
}

export function reachablePoint(target: Element, offset: Point | undefined, byLabel: boolean): Point | undefined {
  for (const surface of byLabel && !offset ? surfacesOf(target) : [target]) {
    for (const point of pointsIn(surface, offset)) if (hits(target, elementAt(point.x, point.y))) return point;
  }
  return undefined;
}

export function scrollTo(target: Element, alignment: number): void {
  const block = ALIGNMENTS[alignment % ALIGNMENTS.length];
  const shown = closest(surfacesOf(target)[0] ?? target, (each) => each.getClientRects().length > 0);
  shown?.scrollIntoView({ block, inline: block, behavior: "instant" });
  scrolledTo = { target, at: performance.now() };
}

let scrolledTo: { target: Element; at: number } | undefined;

export function wasJustScrolledTo(element: Element): boolean {
  const JUST_MS = 500;
  return scrolledTo?.target === element && performance.now() - scrolledTo.at < JUST_MS;
}

/** Scrolls every way until the target can be reached, and returns whether it can. */
export function scrollUntil(target: Element, isReachable: () => boolean): boolean {
  for (let alignment = 0; alignment < ALIGNMENTS.length; alignment++) {
    scrollTo(target, alignment);
    if (isReachable()) return true;
  }
  scrollTo(target, 0);
  return false;
}

export function whyUnreachable(target: Element, point: Point | undefined): Problem {
  const subject = describe(target);
  if (!point || !inViewport(point)) return { code: "covered", found: `${subject} is outside the viewport` };
  const hit = elementAt(point.x, point.y);
  if (hit && !encloses(hit, target)) return { code: "covered", found: `${subject} is covered by ${describe(hit)}` };
  return { code: "covered", found: `${subject} is clipped or inert, or takes no pointer events` };
}

export function firstPoint(target: Element, offset: Point | undefined): Point | undefined {
  return pointsIn(target, offset).next().value;
}

/** Maps a point in a frame's viewport to this one, through the frame's border, padding and scale. */
export function pointOutsideFrame(frame: HTMLElement, inner: Point): Point {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const x = frame.clientLeft + Number.parseFloat(style.paddingLeft) + inner.x;
  const y = frame.clientTop + Number.parseFloat(style.paddingTop) + inner.y;
  return { x: box.left + (x * box.width) / frame.offsetWidth, y: box.top + (y * box.height) / frame.offsetHeight };
}

/** A floating label or a drawn placeholder lies over its field without keeping anyone from typing into it. */
export function pointUnderCaption(field: Element): Point | undefined {
  const point = firstPoint(field, undefined);
  const hit = point && elementAt(point.x, point.y);
  const wrapper = closest(field, (each) => encloses(each, hit ?? null));
  if (
    !hit ||
    !wrapper ||
    hit === wrapper ||
    isControl(hit) ||
    wrapper.querySelectorAll("input,textarea,button").length > 1
  )
    return undefined;
  const isSnug =
    wrapper.getBoundingClientRect().height <= 3 * field.getBoundingClientRect().height && wrapper !== document.body;
  return isSnug && hit.textContent.trim() !== "" && getComputedStyle(hit).position !== "fixed" ? point : undefined;
}

/** A searchable dropdown lays its text field, bare or wrapped, over the caption beside it. */
export function searchFieldOver(caption: Element): Element | undefined {
  const point = firstPoint(caption, undefined);
  const hit = point && elementAt(point.x, point.y);
  const cover = hit && closest(hit, (each) => each.parentElement === caption.parentElement);
  if (!cover || cover === caption || isControl(caption) || cover.parentElement === document.body) return undefined;
  const field = cover.childElementCount === 1 ? cover.firstElementChild : cover;
  return field instanceof HTMLInputElement && ["text", "search"].includes(field.type) ? cover : undefined;
}
