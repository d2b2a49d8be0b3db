// A parent's part in reaching into a frame.

import { describe, notOne } from "./describe";
import { xpathOf } from "./element";
import { doubtAbout } from "./guide";
import { locate } from "./locate";
import { stillnessNeededMs } from "./motion";
import { pointOutsideFrame, whyUnreachable } from "./pointer";
import type { Answer, Box, CallSettings, Locator, Point } from "./protocol";
import { elementAt, is } from "./tree";
import { type Look, nextFrame, until } from "./wait";

let frame: HTMLElement | undefined;

export function findFrame(
  { locator, withHidden }: { locator: Locator; withHidden: boolean },
  settings: CallSettings,
): Promise<Answer<boolean>> {
  return until(settings, (): Look<boolean> => {
    const matches = locate(locator, withHidden ? "all" : "visible");
    const [element] = matches;
    if (!element || matches.length > 1) return { problem: notOne(matches) };
    const doubt = doubtAbout(locator, matches);
    if (doubt) return { problem: doubt };
    if (!is(element, "iframe,frame,object,embed")) {
      return { problem: { code: "unsuitable", found: `${describe(element)} is not a frame` } };
    }
    if (is(element, "[loading=lazy]")) element.scrollIntoView({ block: "nearest", behavior: "instant" });
    frame = element as HTMLElement;
    return { value: true };
  });
}

/** The element that findFrame found last. */
export function foundFrame(): Element | undefined {
  return frame;
}

/** Maps a point of that frame to this document, where the pointer must hit the frame. */
export async function outOfFrame(
  { point: inner, scrolled }: { point: Point; scrolled: boolean },
  settings: CallSettings,
): Promise<Answer<Point>> {
  // The browser routes input to another process by what was last drawn.
  if (scrolled) await nextFrame();
  let before: Point | undefined;
  return until({ ...settings, waitMs: 0 }, (finisher): Look<Point> => {
    if (!frame?.isConnected) return { problem: notOne([]) };
    const point = pointOutsideFrame(frame, inner);
    const stayed = before?.x === point.x && before.y === point.y;
    before = point;
    if (finisher.finish() || (!stayed && stillnessNeededMs(frame) !== undefined)) {
      return { problem: { code: "moving", found: `${describe(frame)} keeps moving` }, afterFrame: true };
    }
    return elementAt(point.x, point.y) === frame ? { value: point } : { problem: whyUnreachable(frame, point) };
  });
}

/** Makes a frame that was found some other way the one that foundFrame gives. */
export function holdFrame(element: Element | undefined): void {
  frame = element as HTMLElement | undefined;
}

/** Maps a box of that frame to this document, whether or not it can be hit. */
export function frameAround({ x, y, width, height }: Box): { box: Box; xpath: string } | undefined {
  if (!frame) return undefined;
  const [from, to] = [pointOutsideFrame(frame, { x, y }), pointOutsideFrame(frame, { x: x + width, y: y + height })];
  return { box: { ...from, width: to.x - from.x, height: to.y - from.y }, xpath: xpathOf(frame) };
}
