// Works out which of the elements that the pointer has passed over brought a target into view.

import { TIMER_SET } from "../channel";
import { HoverRules, hostOf } from "../hover-rules";
import { closest, drawnParent, elementAt, encloses, is, isVisible } from "../tree";
import { addedAt, alteredAt, catchUp, latestAround, onChange } from "./changes";
import { listen, targetOf } from "./listen";
import { hiddenAt } from "./patch";
import { probe } from "./report";
import { subjectOf } from "./sight";

const LONGEST_TRAIL = 100;
const DEEPEST_MENU = 4;
/** A framework draws what a handler has asked for within this time, and a menu that waits for intent within that. */
const [PROMPT_MS, DELAYED_MS] = [40, 1500];
const NEAR_PX = 40;

interface Visit {
  element: Element;
  at: number;
  /** What the page's handlers did as the pointer came. */
  answer?: "change" | "timer";
}

export interface Reveal {
  hovered: Element;
  shown: Element;
}

let trail: Visit[] = [];
let entering: Event | undefined;
let place = "";
let gestureAt = 0;

listen("pointerover", (event) => {
  catchUp();
  // The browser also sends one when the page changes under a pointer at rest.
  if (place === `${event.screenX} ${event.screenY}`) return;
  trail = [...trail.slice(-LONGEST_TRAIL), { element: targetOf(event), at: performance.now() }];
  entering = event;
});

for (const type of ["pointerenter", "mouseover", "mouseenter"] as const) {
  listen(type, (event) => {
    if (entering) entering = event;
  });
}

listen("pointermove", (event) => {
  // Some menus answer the first move over them, not the pointer's coming.
  [place, entering] = [
    `${event.screenX} ${event.screenY}`,
    entering?.type.endsWith("move") ? undefined : entering && event,
  ];
});

for (const type of ["pointerup", "keydown"] as const) listen(type, () => (gestureAt = performance.now()));

function noteAnswer(answer: Visit["answer"]): void {
  const visit = trail.at(-1);
  if (visit && entering?.eventPhase && visit.answer !== "timer") visit.answer = answer;
}

onChange(() => noteAnswer("change"));
probe?.addEventListener(TIMER_SET, () => noteAnswer("timer"));

function areNear(one: Element, other: Element): boolean {
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) < NEAR_PX;
}

function isUncovered(element: Element): boolean {
  const { x, y, width, height } = element.getBoundingClientRect();
  return encloses(element, elementAt(x + width / 2, y + height / 2));
}

function byStyles(shown: Element, rules: HoverRules): Element | undefined {
  const hidden = hiddenAt.get(shown);
  const cameUnchanged = hidden !== undefined && latestAround(shown, alteredAt) < hidden && !is(shown, "[popover]");
  if (!rules.show(shown) && (rules.areComplete || !cameUnchanged)) return undefined;
  const host = hostOf(shown);
  if (!host) return undefined;
  const showsByItself = (element: Element): boolean =>
    closest(element, (each) => each === host || each === shown || rules.show(each)) === host;
  const visit = trail.findLast(({ element }) => showsByItself(element) && !encloses(element, shown));
  return visit && isVisible(visit.element) ? subjectOf(visit.element) : host;
}

function byScripts(shown: Element, target: Element): Element | undefined {
  const hidden = hiddenAt.get(shown);
  const altered = hidden === undefined ? 0 : latestAround(shown, alteredAt);
  const cameAt = Math.max(addedAt.get(shown) ?? 0, altered > (hidden ?? 0) ? altered : 0);
  const visits = trail.filter(
    ({ element, at }) => gestureAt < at && at <= cameAt && !encloses(shown, element) && element.isConnected,
  );
  const latest = visits.at(-1);
  if (!latest) return undefined;
  // A page may go on changing a menu as the pointer moves through it, so an answer counts however long ago it was.
  const answered = visits.findLast(
    ({ answer, at, element }) =>
      (answer === "change" && (cameAt - at < PROMPT_MS || (altered > 0 && areNear(element, shown)))) ||
      (answer === "timer" && cameAt - at < DELAYED_MS && areNear(element, shown) && isUncovered(element)),
  );
  if (answered) return subjectOf(answered.element);
  const isNear = areNear(latest.element, shown) || areNear(latest.element, target);
  return cameAt - latest.at < PROMPT_MS && isNear && isUncovered(latest.element)
    ? subjectOf(latest.element)
    : undefined;
}

/** The outermost first. */
export function revealsOf(target: Element): Reveal[] {
  catchUp();
  const rules = new HoverRules();
  const reveals: Reveal[] = [];
  let inner = target;
  for (let shown: Element | null = target; shown && shown !== document.body && reveals.length < DEEPEST_MENU; ) {
    const hovered: Element | undefined = byStyles(shown, rules) ?? byScripts(shown, inner);
    const isNew = hovered && hovered !== target && !reveals.some((each) => each.hovered === hovered);
    if (isNew && !is(hovered, "html,body")) {
      reveals.unshift({ hovered, shown });
      shown = inner = hovered;
    } else shown = drawnParent(shown);
  }
  return reveals;
}
