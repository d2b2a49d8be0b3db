// The scroll action.

import { describe, notOne } from "./describe";
import { infoOf } from "./element";
import { doubtAbout } from "./guide";
import { locate } from "./locate";
import { scrollTo } from "./pointer";
import { announceInput } from "./probe-link";
import type { Answer, CallSettings, Scroll, Sighting } from "./protocol";
import { closest, elementAt } from "./tree";
import { type Look, nextFrame, until } from "./wait";

function isScroller(element: Element): boolean {
  return element === document.scrollingElement || /auto|scroll|hidden/.test(getComputedStyle(element).overflow);
}

function overflows(element: Element): boolean {
  return element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
}

/** Many apps fill the window and scroll a pane in the middle of it. */
function pageScroller(): Element {
  const page = document.scrollingElement ?? document.documentElement;
  if (overflows(page)) return page;
  return closest(elementAt(innerWidth / 2, innerHeight / 2), (each) => overflows(each) && isScroller(each)) ?? page;
}

function move(scroller: Element, { x, y, byPages }: Scroll): void {
  if (!byPages) scroller.scrollTo({ left: x, top: y, behavior: "instant" });
  else
    scroller.scrollBy({
      left: (x ?? 0) * scroller.clientWidth,
      top: (y ?? 0) * scroller.clientHeight,
      behavior: "instant",
    });
}

export async function scroll(request: Scroll, settings: CallSettings): Promise<Answer<Sighting>> {
  const answer = await until(settings, (): Look<Sighting> => {
    const matches = request.locator ? locate(request.locator, "visible") : [pageScroller()];
    const [element] = matches;
    if (!element || matches.length > 1) return { problem: notOne(matches) };
    const doubt = doubtAbout(request.locator, matches);
    if (doubt) return { problem: doubt };
    announceInput();
    if (request.x === undefined && request.y === undefined) scrollTo(element, 0);
    else if (isScroller(element)) move(element, request);
    else if (element === document.body) move(pageScroller(), request);
    else return { problem: { code: "unsuitable", found: `${describe(element)} does not scroll` } };
    return { value: { element: request.locator && infoOf(element), waited: false } };
  });
  // Scroll events and intersection observers run with the next frame.
  if ("value" in answer) await nextFrame();
  return answer;
}
