// Remembers where secrets were typed, so that no picture or record shows them.

import { valueIn } from "./controls";
import { locate } from "./locate";
import { textTest } from "./text";
import { drawnChildren, drawnParent, focusedElement, is } from "./tree";

const secretFields = new Set<Element>();
const secrets = new Set<string>();

/** Without an element, it is the field that has the focus. */
export function coverInScreenshots(field: Element | null = focusedElement(), secret = ""): void {
  if (field && field !== document.body) secretFields.add(field);
  if (secret.trim() !== "") secrets.add(secret);
}

/** Also true for a field that has been drawn anew, as by a button that shows the password. */
export function holdsSecret(field: Element): boolean {
  return secretFields.has(field) || [...secrets].some((secret) => valueIn(field)?.includes(secret));
}

/** Go masks whole secrets, but would not know the piece of one that each box of a one-time code holds. */
export function valueToKeep(field: Element, value: string): string {
  return value && (is(field, "input[type=password]") || holdsSecret(field)) ? "***" : value;
}

export function hasSecrets(): boolean {
  return secretFields.size > 0;
}

export function showingSecrets(): Element[] {
  const SHORTEST_IN_TEXT = 6;
  if (!hasSecrets()) return [];
  const printed = [...secrets].filter(({ length }) => length >= SHORTEST_IN_TEXT).flatMap(printing);
  return [...secretFields, ...printed, ...locate({ css: "input, textarea" }, "visible").filter(holdsSecret)];
}

/** The innermost elements that have a text, and those around them that have it in a text of their own too. */
function printing(contains: string): Element[] {
  const test = textTest({ contains }, true);
  return locate({ text: { contains } }, "visible").flatMap((innermost) => {
    const all = [innermost];
    for (let outer = drawnParent(innermost); outer; outer = drawnParent(outer)) {
      if ([...drawnChildren(outer)].some((child) => child instanceof Text && test(child.data))) all.push(outer);
    }
    return all;
  });
}
