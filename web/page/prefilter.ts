// Reading an element's text or name needs its styles, which is slow. Raw content rules most elements out first.

import type { TextMatch } from "./protocol";
import type { Scope } from "./selectors";
import { isButtonInput } from "./text";
import { closest, descendants, hasShadowRoots, labelsOf } from "./tree";

/** Finds the longest words of a match in raw content. There are none to go by for a pattern, or through shadow roots. */
function wordFinder(match: TextMatch | undefined): { test(text: string): boolean } | undefined {
  const MOST_WORDS = 3;
  const text = (match?.equals ?? match?.contains ?? "").normalize();
  // These characters have one spelling in Unicode, whatever form the page is in.
  const words = text.match(/[a-z0-9]+/gi) ?? text.match(/\p{Script=Han}/gu) ?? [];
  if (words.length === 0 || hasShadowRoots()) return undefined;
  const patterns = words
    .toSorted((a, b) => b.length - a.length)
    .slice(0, MOST_WORDS)
    // A soft hyphen or a zero-width space may stand between the letters.
    .map((word) => new RegExp([...word].join("[\\u00ad\\u200b]?"), "i"));
  return { test: (content) => patterns.every((pattern) => pattern.test(content)) };
}

const BUTTON_INPUTS = "input[type=button i],input[type=submit i],input[type=reset i]";

/** A test that passes every element with this text, and few others. */
export function mayHaveText(match: TextMatch): (element: Element) => boolean {
  const word = wordFinder(match);
  return (element) =>
    !word || word.test(element.textContent) || isButtonInput(element) || !!element.querySelector(BUTTON_INPUTS);
}

export function mayHoldText(scope: Scope, match: TextMatch): Element[] {
  const top = scope instanceof Element ? scope : scope.documentElement;
  if (!top) return [];
  const word = wordFinder(match);
  if (!word) return [top, ...descendants(top)];
  const aroundButtons = new Set<Element>();
  for (const input of top.querySelectorAll("input")) {
    if (isButtonInput(input)) closest(input, (each) => !aroundButtons.add(each));
  }
  const found: Element[] = [];
  const visit = (element: Element): void => {
    if (!aroundButtons.has(element) && !word.test(element.textContent)) return;
    found.push(element);
    for (let child = element.firstElementChild; child; child = child.nextElementSibling) visit(child);
  };
  visit(top);
  return found;
}

const NAMES_FROM_ELSEWHERE = /aria-labelledby|aria-owns|<input|<select|<textarea/;

function mayBeNamed(element: Element, word: { test(text: string): boolean }): boolean {
  const text = element.textContent;
  if (text.trim() === "" || word.test(text) || labelsOf(element).length > 0) return true;
  const markup = element.outerHTML;
  return word.test(markup) || NAMES_FROM_ELSEWHERE.test(markup);
}

/** A stylesheet can add words to a name too, so the unlikely elements are tested when no likely one passes. */
export function filterLikelyFirst(
  elements: Element[],
  name: TextMatch | undefined,
  test: (element: Element) => boolean,
): Element[] {
  const word = wordFinder(name);
  const likely = word ? elements.filter((element) => mayBeNamed(element, word) && test(element)) : [];
  return likely.length > 0 ? likely : elements.filter(test);
}
