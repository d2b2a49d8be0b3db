// Scrolling that a person does with a wheel, a finger or a scrollbar. Keys are recorded as keys.

import { allRoots, drawnParent, encloses } from "../tree";
import { listen, targetOf, untilStopped } from "./listen";
import { report, watchHandling } from "./report";

/** A scroll glides on for a while after its input. */
const GLIDE_MS = 400;

let cause: { under: Element; at: number; isHeld: boolean } | undefined;
const places = new WeakMap<Element, string>();

function begin(event: Event, isHeld = false): void {
  cause = { under: targetOf(event), at: performance.now(), isHeld };
  // The event does not leave a shadow root.
  for (const root of allRoots().slice(1)) {
    root.addEventListener("scroll", onScroll, { capture: true, signal: untilStopped });
  }
}

export function pressesScrollbar(hit: Element, event: PointerEvent): boolean {
  const isPage = hit === document.documentElement;
  const [x, y] = isPage ? [event.clientX, event.clientY] : [event.offsetX, event.offsetY];
  const isOnBar =
    (hit.scrollHeight > hit.clientHeight && hit.clientWidth > 0 && x >= hit.clientWidth) ||
    (hit.scrollWidth > hit.clientWidth && hit.clientHeight > 0 && y >= hit.clientHeight);
  if (!isOnBar || (!isPage && !/auto|scroll/.test(getComputedStyle(hit).overflow))) return false;
  begin(event, true);
  return true;
}

function hasMoved(scroller: Element): boolean {
  const before = places.get(scroller) ?? "0 0";
  places.set(scroller, `${scroller.scrollLeft} ${scroller.scrollTop}`);
  return places.get(scroller) !== before;
}

function tell(scroller: Element): void {
  const deed = { to: { x: scroller.scrollLeft, y: scroller.scrollTop }, length: scroller.scrollHeight };
  report({ kind: "scrolled", ...deed }, { target: scroller === document.scrollingElement ? undefined : scroller });
}

function isGoing(): boolean {
  return cause !== undefined && (cause.isHeld || performance.now() - cause.at < GLIDE_MS);
}

function onScroll(event: Event): void {
  const scroller = event.target instanceof Element ? event.target : document.scrollingElement;
  if (!event.isTrusted || !scroller || !hasMoved(scroller) || !cause || !isGoing()) return;
  if (scroller !== document.scrollingElement && !encloses(scroller, cause.under)) return;
  cause.at = performance.now();
  tell(scroller);
  watchHandling(event, true);
}

/** Reports a scroll whose event has yet to come. Any after this are the page's own. */
export function finishScrolling(): void {
  for (let each = isGoing() ? cause?.under : undefined; each; each = drawnParent(each) ?? undefined) {
    if (hasMoved(each)) tell(each);
  }
  cause = undefined;
}

listen("wheel", begin);
listen("touchmove", begin);
listen("scroll", onScroll);
listen("keydown", finishScrolling);
listen("pointerup", () => {
  if (cause?.isHeld) cause = { ...cause, at: performance.now(), isHeld: false };
});
