// Assertions on elements and on the page.

import { checkedState, controlOf, isEnabled, valueIn } from "./controls";
import { countOf, describe, listOf, notOne, quote } from "./describe";
import { infoOf } from "./element";
import { hasFocus } from "./fields";
import { doubtAbout } from "./guide";
import { locate } from "./locate";
import { runningAnimations } from "./motion";
import type { Answer, CallSettings, Checks, Expectation, Locator, Problem, Sighting, TextMatch } from "./protocol";
import { holdsSecret } from "./secrets";
import { describeMatch, TextReader, textTest } from "./text";
import { discoverRoots, encloses, is, isVisible, withoutInert } from "./tree";
import { type Look, until } from "./wait";

function differs(expected: string, found: string, more?: Partial<Problem>): Problem {
  return { code: "assertion", expected, found, ...more };
}

/** Holds when any of the readings matches; the first is the one to show. */
function compare(what: string, match: TextMatch | undefined, read: () => string[]): Problem | undefined {
  if (!match) return undefined;
  const readings = read();
  if (readings.some(textTest(match, false))) return undefined;
  const hint = readings.some(textTest(match, true)) ? "letter case counts here" : undefined;
  return differs(`${what} ${describeMatch(match)}`, readings[0] === undefined ? `no ${what}` : quote(readings[0]), {
    hint,
  });
}

function state(wanted: boolean | undefined, word: string, read: () => boolean | string): Problem | undefined {
  if (wanted === undefined) return undefined;
  const actual = read();
  if (actual === wanted) return undefined;
  const phrase = (value: boolean): string => (value ? word : `not ${word}`);
  return differs(phrase(wanted), typeof actual === "string" ? actual : phrase(actual));
}

function textsOf(element: Element): string[] {
  const shown = isVisible(element);
  const text = new TextReader(!shown).of(element);
  // Where CSS changes the letter case, both what is written and what is shown are the text.
  // biome-ignore lint/performance/useDomNodeTextContent: Only innerText applies text-transform.
  return shown && element instanceof HTMLElement && text.trim() ? [text, element.innerText || text] : [text];
}

function compareValue(element: Element, match: TextMatch | undefined): Problem | undefined {
  const value = valueIn(element);
  const problem = compare("value", match, () => (value === undefined ? [] : [value]));
  // A field may cut or format a secret, and then Go would no longer know it.
  return problem && value && holdsSecret(controlOf(element)) ? { ...problem, found: '"***"' } : problem;
}

/** A style may be written as in a stylesheet: red matches rgb(255, 0, 0). */
function compareStyle(element: Element, property: string, match: TextMatch): Problem | undefined {
  const name = property.startsWith("--")
    ? property
    : property.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const actual = getComputedStyle(element).getPropertyValue(name);
  if (match.equals && CSS.supports("color", match.equals) && CSS.supports("color", actual)) {
    if (canonicalColour(match.equals) === canonicalColour(actual)) return undefined;
  }
  return compare(`style ${name}`, match, () => (actual ? [actual] : []));
}

function canonicalColour(colour: string): string {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  if (
    !context ||
    !/^(#|rgb|hsl|[a-z]+$)/i.test(colour) ||
    /^(inherit|initial|unset|revert|currentcolor)$/i.test(colour)
  )
    return colour;
  context.fillStyle = colour;
  return String(context.fillStyle);
}

function examine(element: Element, checks: Checks): Problem | undefined {
  const problems = [
    state(checks.enabled, "enabled", () => isEnabled(element)),
    state(checks.checked, "checked", () => checkedState(element) ?? "something that cannot be checked"),
    state(checks.focused, "focused", () => hasFocus(controlOf(element))),
    state(checks.animated, "animated", () => runningAnimations().some(({ target }) => encloses(element, target))),
    compare("text", checks.hasText, () => textsOf(element)),
    compareValue(element, checks.hasValue),
    ...Object.entries(checks.hasAttribute ?? {}).map(([name, match]) =>
      compare(`attribute ${name}`, match, () => (element.hasAttribute(name) ? [element.getAttribute(name) ?? ""] : [])),
    ),
    ...Object.entries(checks.hasStyle ?? {}).map(([name, match]) => compareStyle(element, name, match)),
  ];
  const problem = problems.find(Boolean);
  if (problem && checks.hasText && is(element, "input,textarea"))
    problem.hint = "a field's content is checked with hasValue";
  return problem;
}

function checkElements(locator: Locator, checks: Checks): Look<Element | undefined> {
  const { visible, exists, hasCount } = checks;
  const reach = exists !== undefined && !visible ? "all" : checks.checked === undefined ? "visible" : "toggles";
  const matches = hasCount === undefined ? withoutInert(locate(locator, reach)) : locate(locator, reach);
  const unwanted = exists === false ? matches : visible === false ? matches.filter(isVisible) : [];
  if (unwanted.length > 0) {
    const expected = exists === false ? "no match" : "no visible match";
    return { problem: differs(expected, countOf(unwanted), { candidates: listOf(unwanted) }) };
  }
  if (exists === false || (visible === false && !exists)) return { value: undefined };
  if (hasCount !== undefined && matches.length !== hasCount) {
    const expected = hasCount === 1 ? "1 match" : `${hasCount} matches`;
    return { problem: differs(expected, countOf(matches), { candidates: listOf(matches) }) };
  }
  const { enabled, checked, focused, animated, hasText, hasValue, hasAttribute, hasStyle } = checks;
  const looksInside = [enabled, checked, focused, animated, hasText, hasValue, hasAttribute, hasStyle].some(
    (c) => c !== undefined,
  );
  if (hasCount === undefined && (matches.length === 0 || (looksInside && matches.length > 1))) {
    return { problem: notOne(matches) };
  }
  const doubt = doubtAbout(locator, matches);
  if (doubt) return { problem: doubt };
  for (const element of looksInside ? matches : []) {
    const problem = examine(element, checks);
    if (problem) return { problem };
  }
  return { value: matches.length === 1 ? matches[0] : undefined };
}

function compareUrl(match: TextMatch | undefined): Problem | undefined {
  if (match?.equals !== undefined && URL.canParse(match.equals) && new URL(match.equals).href === location.href)
    return undefined;
  return compare("URL", match, () => {
    try {
      return [location.href, decodeURI(location.href)];
    } catch {
      return [location.href];
    }
  });
}

function whyNotStill(): Problem | undefined {
  discoverRoots();
  const running = runningAnimations().find(({ lengthMs }) => Number.isFinite(lengthMs));
  return running && differs("no running animation", `one on ${describe(running.target)}`);
}

export function expect(expectation: Expectation, settings: CallSettings): Promise<Answer<Sighting>> {
  const { locator, url, title, still } = expectation;
  let looks = 0;
  return until(settings, (): Look<Sighting> => {
    const waited = looks++ > 0;
    const problem =
      compareUrl(url) ?? compare("title", title, () => [document.title]) ?? (still ? whyNotStill() : undefined);
    if (problem) return { problem };
    const seen = locator ? checkElements(locator, expectation) : { value: undefined };
    return "value" in seen ? { value: { element: seen.value && infoOf(seen.value), waited } } : seen;
  });
}
