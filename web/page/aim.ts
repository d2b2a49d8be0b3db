// Waits until a locator's one element is ready for a gesture, and gets it ready for Go's input.

import { checkedState, controlOf, isEnabled, isToggleInput, valueIn } from "./controls";
import { describe, infoOf, notOne } from "./describe";
import * as fields from "./fields";
import { arm, type Watch } from "./guard";
import { locate } from "./locate";
import { stillnessNeededMs } from "./motion";
import { firstPoint, hits, reachablePoint, scrollTo, scrollUntil, whyUnreachable } from "./pointer";
import { announceInput } from "./probe-link";
import type { Aim, AimRequest, Answer, CallSettings, Intent, Point, Problem } from "./protocol";
import { coverInScreenshots } from "./secrets";
import { elementAt } from "./tree";
import { type Look, until } from "./wait";

interface Target {
  request: AimRequest;
  /** What the locator matched. */
  matched: Element;
  /** What takes the gesture: for a field, the control that a matched label stands for. */
  element: Element;
  point: Point;
}

let target: Target | undefined;

function find({ locator, intent }: AimRequest): Element[] {
  return locate(locator, intent.kind === "check" ? "toggles" : "visible");
}

function isOnly(element: Element, matches: Element[]): boolean {
  return matches.length === 1 && matches[0] === element;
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
  return until(settings, (finisher): Look<Aim> => {
    const matches = find(request);
    const [matched] = matches;
    if (!matched || matches.length > 1) return { problem: notOne(matches) };
    const element = intent.kind === "click" || intent.kind === "hover" ? matched : controlOf(matched);
    if (intent.kind === "check" && checkedState(element) === intent.checked) {
      return { value: { element: infoOf(element), point: { x: 0, y: 0 }, input: "none" } };
    }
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
    const reach = (): Point | undefined => reachablePoint(element, offset, isToggleInput(element));
    const point = reach();
    if (!point) {
      // The frame after a scroll lets its event fire, which would otherwise close what the gesture opens.
      if (scrolledInVainAt !== centreOf(element) && scrollUntil(element, () => reach() !== undefined)) return moving();
      scrolledInVainAt = centreOf(element);
      return { problem: whyUnreachable(element, firstPoint(element, offset)) };
    }
    target = { request, matched, element, point };
    return token ? commit(token) : { value: { element: infoOf(element), point, input: "pointer" } };
  });
}

/** Focuses, selects or sets the target that aim found, and arms the guard for the input that is still to come. */
export function commit(token: string): Answer<Aim> {
  if (!target?.element.isConnected) return { problem: notOne([]) };
  const { request, matched, element, point } = target;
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
        isStillTheTarget: () => device !== "press" || (isEnabled(element) && isOnly(matched, find(request))),
      });
    }
    return { value: { element: info, point, input } };
  };

  announceInput();
  if (intent.kind === "hover") return expecting("pointer", "move");
  if (intent.kind === "select" && element instanceof HTMLSelectElement) {
    fields.focus(element);
    fields.selectOptions(element, intent.options);
    return expecting("none");
  }
  if (intent.kind !== "fill" && intent.kind !== "type" && intent.kind !== "keys") return expecting("pointer", "press");

  const hadFocus = fields.hasFocus(element);
  const problem = fields.focus(element);
  if (problem) return { problem };
  if (intent.kind !== "keys" && intent.secret) coverInScreenshots(element);
  if (intent.kind !== "fill") {
    if (!hadFocus) fields.putCaretAtEnd(element);
    return expecting("keyboard", "keyboard");
  }
  if (fields.setByValue(element, intent.value) || (intent.value === "" && valueIn(element) === ""))
    return expecting("none");
  fields.selectContent(element);
  return expecting(intent.value === "" ? "erase" : "keyboard", "keyboard");
}

/** Waits until the element that was just clicked is in the state asked for. One that the click removed has changed. */
export function confirmChecked(checked: boolean, settings: CallSettings): Promise<Answer<boolean>> {
  return until(settings, (): Look<boolean> => {
    const element = target?.element;
    if (!element?.isConnected || checkedState(element) === checked) return { value: true };
    const found = `${describe(element)} is still ${checked ? "unchecked" : "checked"} after the click`;
    return { problem: { code: "assertion", found } };
  });
}
