// A scene with what exploring needs besides: where each control is, whether it can be reached, and its state.

import { getAriaSelected } from "ivya/utils";
import { ASK_LISTENERS, TAKES_HOVERS, TAKES_PRESSES } from "./channel";
import { checkedState, isEnabled, MAY_BE_CONTROL, valueIn } from "./controls";
import { xpathOf } from "./element";
import { HoverRules, hostOf } from "./hover-rules";
import { hits } from "./pointer";
import { probeChannel } from "./probe-link";
import { adoptScene, Painter } from "./scene";
import { collapse, TextReader } from "./text";
import { allRoots, closest, discoverRoots, elementAt, encloses, is, isVisible } from "./tree";

// These are driver.Traits.
const [LISTENS, HOVERABLE, COVERED, DISABLED, SELECTED, CHECKED, FLOATS, REQUIRED, INVALID, FILLED, NEW_TAB] =
  Array.from({ length: 11 }, (_, bit) => 1 << bit) as [number, ...number[]];

const NOTICE = "h1,h2,h3,h4,[role=heading],[role=alert],[role=status],[aria-live],.toast,.snackbar,.notification";
const IS_SELECTED = /(^|[\s_-])(active|selected|current)($|\s)/;
const LONGEST_TEXT = 300;
const FIELD_FACTS = [
  "min",
  "max",
  "minlength",
  "maxlength",
  "pattern",
  "autocomplete",
  "inputmode",
  "download",
  "method",
];

/** driver.Detail has the long names. */
interface Detail {
  n: number;
  t: number;
  b: number[];
  a?: Record<string, string>;
}

function listeners(signal: string): Set<EventTarget | null> {
  const found = new Set<EventTarget | null>();
  const channel = probeChannel();
  const note = (event: Event): void => void found.add((event as FocusEvent).relatedTarget);
  channel?.addEventListener(signal, note);
  channel?.dispatchEvent(new Event(ASK_LISTENERS));
  channel?.removeEventListener(signal, note);
  return found;
}

/** Those whose hovering shows a control. */
function hoverHosts(): Element[] {
  const rules = new HoverRules();
  const hidden = allRoots().flatMap((root) => rules.shownIn(root));
  return hidden.flatMap((each) => {
    const holdsControl = is(each, MAY_BE_CONTROL) || each.querySelector(MAY_BE_CONTROL);
    const host = holdsControl && !isVisible(each) && hostOf(each);
    // What stands beside it is what a rule for siblings hovers, and is inside what any other does.
    const before = each.previousElementSibling;
    return !host || is(host, "html") ? [] : before && isVisible(before) ? before : host;
  });
}

function isFixed(element: Element): boolean {
  return getComputedStyle(element).position === "fixed";
}

/** True under a backdrop, which also keeps a person from what is out of view. */
function isBlanketed(): boolean {
  const spansAll = (element: Element): boolean => {
    const { width, height } = element.getBoundingClientRect();
    return isFixed(element) && width >= 0.95 * innerWidth && height >= 0.95 * innerHeight;
  };
  return closest(elementAt(2, innerHeight / 2), spansAll) !== null;
}

function isCovered(element: Element, { x, y, width, height }: DOMRect, blanketed: boolean): boolean {
  if (!blanketed) return false;
  const hit = elementAt(x + width / 2, y + height / 2);
  // A dialog may be longer than the window.
  if (!hit) return closest(element, isFixed) === null;
  return !hits(element, hit) && !encloses(hit, element) && closest(hit, isFixed) !== closest(element, isFixed);
}

function factsOf(element: Element, reader: TextReader): Record<string, string> {
  const facts: Record<string, string> = {};
  for (const name of FIELD_FACTS) {
    const value = Element.prototype.getAttribute.call(element, name);
    if (value !== null) facts[name] = value || name;
  }
  if (element instanceof HTMLAnchorElement && element.href) facts.href = element.href;
  if (element instanceof HTMLSelectElement) {
    const other = [...element.options].find((each) => each.value !== "" && !each.selected && !each.disabled);
    facts.option = collapse(other?.label ?? "");
  }
  if (element instanceof HTMLButtonElement || element instanceof HTMLInputElement) facts.type = element.type;
  if (is(element, NOTICE) && element.textContent.length < LONGEST_TEXT) facts.notice = collapse(reader.of(element));
  return facts;
}

function storageDigest(): string {
  try {
    const all = JSON.stringify([localStorage, sessionStorage, document.cookie]);
    let hash = 0;
    for (let at = 0; at < all.length; at++) hash = (Math.imul(hash, 31) + all.charCodeAt(at)) | 0;
    return String(hash);
  } catch {
    return ""; // A sandboxed document has none.
  }
}

/** It is sent as one text, like a scene. */
export function survey(withPaths: boolean): string {
  discoverRoots();
  const painter = new Painter();
  painter.addBody();
  adoptScene(painter);
  const [pressed, hovered] = [listeners(TAKES_PRESSES), new Set([...listeners(TAKES_HOVERS), ...hoverHosts()])];
  const [blanketed, reader, details, places] = [
    isBlanketed(),
    new TextReader(),
    [] as Detail[],
    new Map<Element, number>(),
  ];
  painter.elements.forEach((element, at) => {
    places.set(element, at);
    const node = painter.nodes[at];
    const floats = /absolute|fixed/.test(getComputedStyle(element).position);
    if (
      !node?.f &&
      !node?.r &&
      !floats &&
      !pressed.has(element) &&
      !hovered.has(element) &&
      !is(element, `form,canvas,video,iframe,${NOTICE}`)
    )
      return;
    const box = element.getBoundingClientRect();
    const isActive = Boolean(node?.f) || pressed.has(element);
    const traits = [
      pressed.has(element) && LISTENS,
      hovered.has(element) && HOVERABLE,
      isCovered(element, box, blanketed) && COVERED,
      isActive && !isEnabled(element) && DISABLED,
      isActive && (getAriaSelected(element) || IS_SELECTED.test(element.getAttribute("class") ?? "")) && SELECTED,
      isActive && checkedState(element) === true && CHECKED,
      floats && FLOATS,
      is(element, "[required],[aria-required=true]") && REQUIRED,
      is(element, "[aria-invalid=true]") && INVALID,
      isActive && is(element, "input,textarea,select") && valueIn(element) !== "" && FILLED,
      is(element, "a[target=_blank]") && NEW_TAB,
    ];
    const b = [box.x, box.y, box.width, box.height].map(Math.round);
    details.push({
      n: at,
      t: traits.reduce<number>((all, each) => all | (each || 0), 0),
      b,
      a: { ...factsOf(element, reader), ...(withPaths && isActive && { xpath: xpathOf(element) }) },
    });
  });
  for (const [label, control] of painter.labels) label.l = places.get(control);
  const scene = { language: document.documentElement.lang, nodes: painter.nodes };
  return JSON.stringify({ url: location.href, title: document.title, storage: storageDigest(), scene, details });
}
