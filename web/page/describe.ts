// Words for elements, for explaining a failure.

import { getAriaRole, getElementAccessibleName } from "ivya/utils";
import { isControl } from "./controls";
import { LONGEST_TEXT, xpathOf } from "./element";
import { labelTextsOf, locate, testIdAttributes } from "./locate";
import type { Locator, Neighbour, Problem, Survey } from "./protocol";
import { selectSimple } from "./selectors";
import { collapse, TextReader } from "./text";
import { drawnChildren, isVisible } from "./tree";

const LONGEST_NAME = 200;
const MOST_CANDIDATES = 5;
const MOST_NEIGHBOURS = 3000;

export function quote(text: string): string {
  return JSON.stringify(collapse(text).slice(0, LONGEST_TEXT));
}

/** As in: button "Save", or <div class="overlay">. */
export function describe(element: Element): string {
  const role = getAriaRole(element);
  const name = role ? getElementAccessibleName(element, !isVisible(element)) : "";
  if (name) return `${role} ${quote(name)}`;
  const marks = ["id", ...testIdAttributes, "name", "class"].filter((each) => element.getAttribute(each)).slice(0, 2);
  const tag = [element.localName, ...marks.map((each) => `${each}=${quote(element.getAttribute(each) ?? "")}`)].join(
    " ",
  );
  const text = collapse(new TextReader().of(element));
  return text && text.length <= LONGEST_NAME ? `<${tag}> ${quote(text)}` : `<${tag}>`;
}

export function listOf(elements: Element[]): string[] {
  return elements.slice(0, MOST_CANDIDATES).map((element) => `${describe(element)} at ${xpathOf(element)}`);
}

export function countOf(elements: Element[]): string {
  return elements.length === 1 ? "1 match" : `${elements.length} matches`;
}

/** The problem with a list that should hold one element and does not. */
export function notOne(elements: Element[]): Problem {
  if (elements.length === 0) return { code: "not_found", found: "no match" };
  const hint = "narrow it with within, more keys or nth";
  return { code: "ambiguous", found: countOf(elements), candidates: listOf(elements), hint };
}

/** Looks into why a locator matches nothing. Go ranks the neighbours. */
export function survey(locator: Locator): Survey {
  const { nth, within, ...keys } = locator;
  if (within && locate(within, "all").length === 0) {
    return { missing: within, ...survey(within), found: "no match for what within names" };
  }
  const anyPosition = nth ? locate({ ...keys, within }, "visible") : [];
  if (anyPosition.length > 0)
    return { found: `only ${countOf(anyPosition)}`, hint: "nth counts from 1", neighbours: [] };
  const hidden = locate(locator, "all");
  if (hidden.length > 0) return { found: `${countOf(hidden)}, hidden: ${listOf(hidden)[0]}`, neighbours: [] };
  const outside = within ? locate(keys, "visible") : [];
  if (outside.length > 0) return { found: `${countOf(outside)}, but not inside what within names`, neighbours: [] };
  const hasFrames = selectSimple(document, "iframe,frame").some(isVisible);
  return { neighbours: neighbours(), hint: hasFrames ? "if it is inside a frame, name that with frame" : undefined };
}

function neighbours(): Neighbour[] {
  const reader = new TextReader();
  const hasOwnText = (element: Element): boolean =>
    [...drawnChildren(element)].some((n) => n instanceof Text && n.data.trim());
  const marks = [...testIdAttributes, "placeholder", "id"];
  const found: Neighbour[] = [];
  for (const element of selectSimple(document, "*")) {
    if (found.length >= MOST_NEIGHBOURS) break;
    const marked = marks.flatMap((name) => element.getAttribute(name) ?? []);
    if (!(marked.length > 0 || hasOwnText(element) || isControl(element)) || !isVisible(element)) continue;
    const texts = [getElementAccessibleName(element, false), ...labelTextsOf(element, reader), ...marked];
    if (hasOwnText(element)) texts.push(reader.of(element));
    found.push({
      description: describe(element),
      role: getAriaRole(element) ?? "",
      texts: texts.map(collapse).filter((text) => text && text.length <= LONGEST_NAME),
    });
  }
  return found;
}
