// Scrolls through lists that draw only the rows in view, to find one that is not in the DOM yet.

import { locate } from "./locate";
import type { CallSettings, Locator } from "./protocol";
import { selectSimple } from "./selectors";
import { closest, drawnChildren, encloses } from "./tree";
import { drainTasks, nextChange, nextFrame, observeChanges } from "./wait";

interface HuntRequest {
  locator: Locator;
  /** Also tries what merely scrolls, such as a feed that grows at its end. */
  anyScroller: boolean;
  fromTop: boolean;
}

/** "end" is the end of what has loaded so far. "none" means that there is nothing to scroll through. */
type HuntResult = "found" | "more" | "end" | "none";

const FEWEST_SCREENS = 1.5;
const NEVER_A_LIST = "a,button,input,option,span,td,th,tr,img,svg *,p,label,i,b";
const PAUSE_MS = 200;

let startedAt = new Map<Element, number>();

function viewOf(scroller: Element): { top: number; bottom: number } {
  return scroller === document.scrollingElement ? { top: 0, bottom: innerHeight } : scroller.getBoundingClientRect();
}

function hasOwnText(element: Element): boolean {
  return [...drawnChildren(element)].some((node) => node instanceof Text && node.data.trim());
}

/** From where to where a scroller has content drawn, in viewport coordinates. */
function drawnRange(
  scroller: Element,
  texts = selectSimple(scroller, "*").filter(hasOwnText),
): { top: number; bottom: number } {
  let [top, bottom] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const element of texts) {
    const box = element.getBoundingClientRect();
    if (box.height > 0) [top, bottom] = [Math.min(top, box.top), Math.max(bottom, box.bottom)];
  }
  return { top, bottom };
}

function looksVirtual(scroller: Element): boolean {
  const isMostlyBlank = (drawn: number): boolean =>
    scroller.scrollHeight - drawn > Math.max(scroller.clientHeight, drawn / 2);
  // The first and the last text settle it for a long page that is all there, without measuring the rest.
  const all = selectSimple(scroller, "*");
  const isShownText = (element: Element): boolean => hasOwnText(element) && element.checkVisibility();
  const ends = drawnRange(scroller, [all.find(isShownText) ?? scroller, all.findLast(isShownText) ?? scroller]);
  if (!isMostlyBlank(ends.bottom - ends.top)) return false;
  const { top, bottom } = drawnRange(scroller);
  return bottom - top >= 0.8 * scroller.clientHeight && isMostlyBlank(bottom - top);
}

function scrollersFor({ locator, anyScroller }: HuntRequest): Element[] {
  const scrolls = (each: Element): boolean =>
    each.clientHeight > 0 &&
    each.scrollHeight > each.clientHeight * (anyScroller ? 1 : FEWEST_SCREENS) &&
    (each === document.scrollingElement || /auto|scroll/.test(getComputedStyle(each).overflowY));
  // The innermost container that is already there says which list is meant.
  let scopes: Element[] = [];
  for (let outer = locator.within; outer && scopes.length === 0; outer = outer.within)
    scopes = locate(outer, "visible");
  const all = selectSimple(document, `:not(${NEVER_A_LIST})`).filter(scrolls);
  const inside = all.filter((each) => scopes.length === 0 || scopes.some((scope) => encloses(scope, each)));
  const near = inside.length > 0 ? inside : scopes.flatMap((scope) => closest(scope, scrolls) ?? []);
  const virtual = near.filter(looksVirtual);
  return virtual.length > 0 || !anyScroller ? virtual : near;
}

async function scrollAndDraw(scroller: Element, top: number): Promise<void> {
  let changed = false;
  const observer = observeChanges(() => (changed = true));
  scroller.scrollTo({ top, behavior: "instant" });
  // The real event comes with the next frame. Most lists redraw on this one too, many times sooner.
  const isPage = scroller === document.scrollingElement;
  (isPage ? document : scroller).dispatchEvent(new Event("scroll", { bubbles: isPage }));
  await drainTasks();
  if (!changed) await nextFrame();
  // A list that redraws after a pause shows nothing at all meanwhile.
  if (!changed && drawnRange(scroller).bottom <= viewOf(scroller).top + scroller.clientHeight / 2)
    await nextChange(PAUSE_MS);
  observer.disconnect();
}

export async function hunt(request: HuntRequest, settings: CallSettings): Promise<HuntResult> {
  const deadline = performance.now() + settings.waitMs;
  const isFound = (): boolean => locate(request.locator, "visible").length > 0;
  if (request.fromTop) {
    startedAt = new Map(scrollersFor(request).map((scroller) => [scroller, scroller.scrollTop]));
    for (const scroller of startedAt.keys()) if (scroller.scrollTop > 0) await scrollAndDraw(scroller, 0);
  }
  if (startedAt.size === 0) return "none";
  for (const scroller of startedAt.keys()) {
    while (!isFound() && scroller.scrollTop + scroller.clientHeight < scroller.scrollHeight - 1) {
      if (performance.now() > deadline) return "more";
      const before = scroller.scrollTop;
      const drawnAhead = drawnRange(scroller).bottom - viewOf(scroller).top;
      await scrollAndDraw(
        scroller,
        before + Math.max(0.8 * scroller.clientHeight, Math.min(drawnAhead - 1, scroller.scrollHeight)),
      );
      if (scroller.scrollTop <= before) break;
    }
  }
  await nextFrame();
  const [match] = locate(request.locator, "visible");
  // What turned up elsewhere was merely late.
  for (const [scroller, top] of startedAt)
    if (match && !encloses(scroller, match)) scroller.scrollTo({ top, behavior: "instant" });
  return match ? "found" : "end";
}

/** Whether a list has grown beyond where the hunt got to. */
export function huntHasMore(): boolean {
  return [...startedAt.keys()].some((each) => each.scrollTop + each.clientHeight < each.scrollHeight - 1);
}

export function abandonHunt(): void {
  for (const [scroller, top] of startedAt) scroller.scrollTo({ top, behavior: "instant" });
}
