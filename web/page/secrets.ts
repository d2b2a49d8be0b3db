// Remembers where secrets were typed, so that no picture or record shows them.

import { valueIn } from "./controls";
import { locate } from "./locate";
import { focusedElement, is } from "./tree";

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

export function showingSecrets(): Element[] {
  const SHORTEST_IN_TEXT = 6;
  if (secretFields.size === 0) return [];
  const printed = [...secrets]
    .filter(({ length }) => length >= SHORTEST_IN_TEXT)
    .flatMap((contains) => locate({ text: { contains } }, "visible"));
  return [...secretFields, ...printed, ...locate({ css: "input, textarea" }, "visible").filter(holdsSecret)];
}
