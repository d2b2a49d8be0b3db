// The page's part in a locator that has a lock: vouching for a match, and holding the element that Go has chosen.

import type { Locator, Pin, Problem } from "./protocol";
import { drawnParent, is, labelsOf } from "./tree";

const TELLING_ATTRIBUTES = ["type", "name", "href", "aria-label", "title", "alt", "placeholder", "data-testid"];

const held = new Map<string, WeakRef<Element>>();

export function hold(element: Element): string {
  const token = `${performance.timeOrigin}-${held.size}`;
  held.set(token, new WeakRef(element));
  return token;
}

export function heldAs(token: string): Element[] {
  const element = held.get(token)?.deref();
  return element?.isConnected ? [element] : [];
}

/** Changes with most of what would make it another element. Go looks closer whenever it does. */
export function digestOf(element: Element, { rowHeight = 0, blind }: Pin): string {
  let row: Element | null = element;
  for (let height = 0; height < rowHeight; height++) row = row && drawnParent(row);
  const ownText = element.textContent;
  const isWrittenIn = blind || is(element, "select,textarea,[contenteditable]");
  const parts = [
    element.localName,
    ...TELLING_ATTRIBUTES.map((name) => element.getAttribute(name)),
    isWrittenIn ? row?.textContent.replace(ownText, "") : row?.textContent,
    is(element, "input,select,textarea") && labelsOf(element)[0]?.textContent,
    [...(row?.querySelectorAll("input") ?? [])].map(
      (field) => field !== element && field.type === "text" && field.value,
    ),
    // An icon is all that some buttons say.
    !blind && ownText.trim() === "" && element.innerHTML + element.getAttribute("class"),
  ];
  const text = parts.join("\n").replace(/\s+/g, " ");
  let hash = 0x811c9dc5; // FNV-1a
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** The problem with a single match that does not fit its pin. */
export function doubtAbout(locator: Locator | undefined, matches: Element[]): Problem | undefined {
  const pin = locator?.guide?.pin;
  const [match] = matches;
  if (!pin || !match || matches.length > 1 || digestOf(match, pin) === pin.digest) return undefined;
  return { code: "doubted", found: "", final: pin.digest === "" };
}
