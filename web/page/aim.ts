// Waits until a locator's one element is ready for a gesture, and gets it ready for Go's input.

import { QUICK } from "./channel";
import { checkedState, controlOf, isControl, isEnabled, isStyledAway, isToggleInput, valueIn } from "./controls";
import { describe, notOne } from "./describe";
import { infoOf } from "./element";
import * as fields from "./fields";
import { arm, type Watch } from "./guard";
import { doubtAbout } from "./guide";
import { idle } from "./idle";
import { locate, noteOpening } from "./locate";
import { stillnessNeededMs } from "./motion";
import {
  firstPoint,
  hits,
  pointUnderCaption,
  reachablePoint,
  scrollTo,
  scrollUntil,
  searchFieldOver,
  whyUnreachable,
} from "./pointer";
import { announceInput, pendingTimers } from "./probe-link";
import type { Aim, AimRequest, Answer, CallSettings, Intent, Point, Problem } from "./protocol";
import { coverInScreenshots } from "./secrets";
import { closest, elementAt, encloses, is, labelsOf, withoutInert } from "./tree";
import { type Look, until } from "./wait";

interface Target {
  request: AimRequest;
  /** What the locator matched. */
  matched: Element;
  /** What takes the gesture: for a field, the control that a matched label stands for. */
  element: Element;
  point: Point;
  /** The matched element's text when it was found, and that of the label or row around it. */
  words: string;
  context: string;
  /** The pointer's presence changes its name, as "Following" becomes "Unfollow". */
  changesOnHover: boolean;
}

let target: Target | undefined;
let justFocused = false;

function find({ locator, intent }: AimRequest): Element[] {
  const shown = withoutInert(locate(locator, intent.kind === "check" ? "toggles" : "visible"));
  return shown.length === 0 && intent.kind === "select" ? locate(locator, "toggles") : shown;
}

/** What an element says, or its label and its row where it says nothing itself. */
function wordsOf(element: Element): string {
  const around = closest(labelsOf(element)[0] ?? element, (each) => each.textContent.trim() !== "");
  return around?.textContent ?? "";
}

/** The pointer's arrival may bring a tooltip that repeats the target's name, or that takes its title away. */
function isStillTheTarget({ request, matched, words }: Target): boolean {
  const matches = find(request);
  if (matches.length > 0) return matches.includes(matched);
  const { within } = request.locator;
  return matched.textContent === words && (!within || locate(within, "all").some((scope) => encloses(scope, matched)));
}

/** A bare string falls back on any text, which may only be because the control of that name has yet to come. */
function isMereText(element: Element, { locator, intent }: AimRequest): boolean {
  if (locator.bare === undefined || intent.kind !== "click" || getComputedStyle(element).cursor === "pointer")
    return false;
  return !closest(element, (each) => isControl(each) || is(each, "label,[onclick]"));
}

function takesKeys(intent: Intent): intent is Extract<Intent, { kind: "fill" | "type" | "keys" }> {
  return intent.kind === "fill" || intent.kind === "type" || intent.kind === "keys";
}

function takerOf(matched: Element, { kind }: Intent): Element {
  if (kind === "click" || kind === "hover") return matched;
  const control = controlOf(matched);
  return kind === "select" ? (searchFieldOver(control) ?? control) : control;
}

function whyNotReady(element: Element, intent: Intent): Problem | undefined {
  if (intent.kind === "hover") return undefined;
  if (!isEnabled(element)) return { code: "disabled", found: `${describe(element)} is disabled` };
  if (intent.kind === "fill") return fields.whyNotFillable(element, intent.value);
  if (intent.kind === "type") return fields.whyReadOnly(element);
  if (intent.kind === "select" && element instanceof HTMLSelectElement)
    return fields.whyNotSelectable(element, intent.options);
  if (intent.kind !== "check") return undefined;
  if (checkedState(element) === undefined) {
    return { code: "unsuitable", found: `${describe(element)} is not a checkbox, radio button or switch` };
  }
  if (intent.checked || !(isToggleInput(element) && element.type === "radio")) return undefined;
  const hint = "check another button of its group";
  return { code: "unsuitable", found: `${describe(element)} cannot be unchecked`, hint, final: true };
}

function centreOf(element: Element): string {
  const { x, y, width, height } = element.getBoundingClientRect();
  return `${(x + width / 2).toFixed(1)} ${(y + height / 2).toFixed(1)}`;
}

/** Tells whether an element has kept its place over successive looks, a frame apart. */
class Stillness {
  private last: { element: Element; centre: string; since: number; frames: number } | undefined;

  holds(element: Element): boolean {
    const neededMs = stillnessNeededMs(element);
    if (neededMs === undefined) return true;
    const centre = centreOf(element);
    if (this.last?.element !== element || this.last.centre !== centre) {
      this.last = { element, centre, since: performance.now(), frames: 0 };
    }
    return this.last.frames++ >= 2 && performance.now() - this.last.since >= neededMs;
  }
}

export function aim(request: AimRequest, settings: CallSettings): Promise<Answer<Aim>> {
  const { intent, offset, token } = request;
  const stillness = new Stillness();
  let mustScroll = request.refusals > 0;
  let scrolledInVainAt = "";
  // Go has taken the pointer away from an element that changed under it. If that is back at once, it was the hover.
  let changesOnHover = request.pointerLeft && find(request)[0] === target?.matched;
  return until(settings, (finisher): Look<Aim> => {
    const matches = find(request);
    const [matched] = matches;
    if (!matched || matches.length > 1) return { problem: notOne(matches) };
    const doubt = doubtAbout(request.locator, matches);
    if (doubt) return { problem: doubt };
    const element = takerOf(matched, intent);
    if (intent.kind === "check" && checkedState(element) === intent.checked) {
      return { value: { element: infoOf(element), point: { x: 0, y: 0 }, input: "none" } };
    }
    if (!request.settled && isMereText(element, request))
      return { problem: { code: "unsettled", found: "", final: true } };
    const problem = whyNotReady(element, intent);
    if (problem) return { problem };

    const moving = (): Look<Aim> => ({
      problem: { code: "moving", found: `${describe(element)} keeps moving` },
      afterFrame: true,
    });
    if (finisher.finish() || !stillness.holds(element)) return moving();
    if (mustScroll) {
      mustScroll = false;
      scrollTo(element, request.refusals - 1);
      return moving();
    }
    const reach = (): Point | undefined =>
      reachablePoint(element, offset, isToggleInput(element)) ??
      (takesKeys(intent) ? pointUnderCaption(element) : undefined);
    const point = isStyledAway(element) && intent.kind === "select" ? { x: 0, y: 0 } : reach();
    if (!point) {
      // The frame after a scroll lets its event fire, which would otherwise close what the gesture opens.
      if (scrolledInVainAt !== centreOf(element) && scrollUntil(element, () => reach() !== undefined)) return moving();
      scrolledInVainAt = centreOf(element);
      return { problem: whyUnreachable(element, firstPoint(element, offset)) };
    }
    changesOnHover &&= matched === target?.matched;
    target = {
      request,
      matched,
      element,
      point,
      words: matched.textContent,
      context: wordsOf(element),
      changesOnHover,
    };
    return token ? commit(token) : { value: { element: infoOf(element), point, input: "pointer" } };
  });
}

/** Focuses, selects or sets the target that aim found, and arms the guard for the input that is still to come. */
export function commit(token: string): Look<Aim> {
  if (!target?.element.isConnected) return { problem: notOne([]) };
  const aimed = target;
  const { request, element, point } = aimed;
  const { intent } = request;
  const info = infoOf(element);
  const expecting = (input: Aim["input"], device?: Watch["device"]): Answer<Aim> => {
    if (device) {
      arm({
        token,
        device,
        isOnTarget: (event) =>
          event instanceof MouseEvent
            ? hits(element, elementAt(event.clientX, event.clientY))
            : fields.hasFocus(element),
        // Taking the focus may change a field's placeholder or label, and it is the same field still.
        isStillTheTarget: () =>
          device !== "press" || (isEnabled(element) && (aimed.changesOnHover || isStillTheTarget(aimed))),
      });
    }
    if (input === "none") return { value: { element: info, point, input } };
    const { left, top } = element.getBoundingClientRect();
    return { value: { element: info, point, corner: { x: left - point.x, y: top - point.y }, input } };
  };

  announceInput();
  // Input on a frame goes to the document inside it, which knows nothing of this gesture.
  const onFrame = elementAt(point.x, point.y)?.localName === "iframe";
  if (onFrame && (intent.kind === "click" || intent.kind === "hover")) return expecting("unguarded");
  if (intent.kind === "hover") return expecting("pointer", "move");
  if (intent.kind === "select" && element instanceof HTMLSelectElement) {
    fields.focus(element);
    fields.selectOptions(element, intent.options);
    return expecting("none");
  }
  if (intent.kind === "select") noteOpening(element, intent.options);
  if (!takesKeys(intent)) return expecting("pointer", "press");

  const hadFocus = fields.hasFocus(element);
  const problem = fields.focus(element);
  if (problem) return { problem };
  if (!hadFocus && intent.kind !== "fill") fields.putCaretAtEnd(element);
  // A field may reformat itself a moment after it gets the focus, which would undo the selection.
  justFocused = !hadFocus || justFocused;
  if (justFocused && pendingTimers() & QUICK) {
    return { problem: { code: "moving", found: `${describe(element)} keeps changing` }, afterFrame: true };
  }
  justFocused = false;
  if (intent.kind !== "keys" && intent.secret) coverInScreenshots(element, intent.value);
  if (intent.kind !== "fill") return expecting("keyboard", "keyboard");
  if (fields.setByValue(element, intent.value) || (intent.value === "" && valueIn(element) === ""))
    return expecting("none");
  fields.selectContent(element);
  return expecting(intent.value === "" ? "erase" : "keyboard", "keyboard");
}

/** Waits until the element that was just clicked, or the copy drawn in its place, is in the state asked for. */
export async function confirmChecked(checked: boolean, settings: CallSettings): Promise<Answer<boolean>> {
  await idle({ settled: false }, settings);
  return until(settings, (): Look<boolean> => {
    const isCopy = (each: Element): boolean => wordsOf(each) === target?.context;
    const element =
      !target || target.element.isConnected ? target?.element : find(target.request).map(controlOf).find(isCopy);
    // One that the click has removed has changed.
    if (!element || checkedState(element) === checked) return { value: true };
    const found = `${describe(element)} is still ${checked ? "unchecked" : "checked"} after the click`;
    return { problem: { code: "assertion", found } };
  });
}
