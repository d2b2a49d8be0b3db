// Finds one element for a use that needs no pointer, and holds it for the calls that follow.

import { controlOf } from "./controls";
import { notOne } from "./describe";
import { infoOf } from "./element";
import { doubtAbout } from "./guide";
import { locate } from "./locate";
import { reachablePoint, scrollTo } from "./pointer";
import { announceInput } from "./probe-link";
import type { Answer, CallSettings, Locator, Picked, Point } from "./protocol";
import { type Look, until } from "./wait";

interface PickRequest {
  locator?: Locator;
  /** Lets a file input be hidden, and stand for its label. */
  forUpload?: boolean;
  /** Brings it into view, or the point of it that offset names. */
  reveal?: boolean;
  offset?: Point;
}

let element: Element | undefined;

export function picked(): Element {
  return element ?? document.documentElement;
}

function isFileInput(candidate: Element): candidate is HTMLInputElement {
  return candidate instanceof HTMLInputElement && candidate.type === "file";
}

function matchesOf({ locator, forUpload }: PickRequest): Element[] {
  if (!locator) return [document.documentElement];
  const visible = locate(locator, "visible");
  if (!forUpload) return visible;
  const matches = visible.length > 0 ? visible : locate(locator, "all").filter((each) => isFileInput(controlOf(each)));
  return matches.map((each) => (isFileInput(controlOf(each)) ? controlOf(each) : each));
}

export function pick(request: PickRequest, settings: CallSettings): Promise<Answer<Picked>> {
  const { reveal, offset } = request;
  let scrolled = false;
  return until(settings, (): Look<Picked> => {
    const matches = matchesOf(request);
    const [match] = matches;
    if (!match || matches.length > 1) return { problem: notOne(matches) };
    const doubt = doubtAbout(request.locator, matches);
    if (doubt) return { problem: doubt };
    const { x, y, width, height } = match.getBoundingClientRect();
    const point = { x: x + (offset?.x ?? width / 2), y: y + (offset?.y ?? height / 2) };
    const inView = point.x >= 0 && point.y >= 0 && point.x < innerWidth && point.y < innerHeight;
    if (reveal && !scrolled && !(inView && reachablePoint(match, offset, false))) {
      scrolled = true;
      scrollTo(match, 0);
      const moved = match.getBoundingClientRect();
      if (moved.x !== x || moved.y !== y)
        return { problem: { code: "moving", found: "it keeps moving" }, afterFrame: true };
    }
    element = match;
    const files = isFileInput(match)
      ? match.disabled
        ? "disabled"
        : match.multiple || match.webkitdirectory
          ? "many"
          : "one"
      : "";
    return { value: { element: infoOf(match), box: { x, y, width, height }, point, files } };
  });
}

const EVENT_CLASSES: [RegExp, new (type: string, init: EventInit) => Event][] = [
  [/^(click|dblclick|auxclick|contextmenu|mouse)/, MouseEvent],
  [/^pointer/, PointerEvent],
  [/^key/, KeyboardEvent],
  [/^(focus|blur)/, FocusEvent],
  [/^(drag|drop$)/, DragEvent],
  [/^wheel$/, WheelEvent],
  [/^(before)?input$/, InputEvent],
];

export function dispatch({ event, init }: { event: string; init: EventInit | null }): void {
  const EventClass = EVENT_CLASSES.find(([names]) => names.test(event))?.[1] ?? CustomEvent;
  const bubbles = !/^(focus|blur|scroll|(mouse|pointer)(enter|leave))$/.test(event);
  announceInput();
  picked().dispatchEvent(new EventClass(event, { bubbles, cancelable: true, composed: true, ...init }));
}

export function setAttribute({ name, value }: { name: string; value: string | null }): Answer<null> {
  try {
    if (value === null) picked().removeAttribute(name);
    else picked().setAttribute(name, value);
    return { value: null };
  } catch (error) {
    return { problem: { code: "unsuitable", found: (error as Error).message, final: true } };
  }
}
