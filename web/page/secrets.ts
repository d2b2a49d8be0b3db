// Remembers where secrets were typed, so that screenshots can hide them.

import { focusedElement } from "./tree";

const fields = new Set<Element>();

/** Without an element, it is the field that has the focus. */
export function coverInScreenshots(field: Element | null = focusedElement()): void {
  if (field && field !== document.body) fields.add(field);
}

let covers: Animation[] = [];

/** An animation restyles a field without a change to the DOM that the page could notice or forbid. */
export function coverSecrets(on: boolean): void {
  for (const cover of covers) cover.cancel();
  const blackedOut = { filter: "contrast(0)", backgroundColor: "gray" };
  covers = on ? [...fields].map((field) => field.animate([blackedOut, blackedOut], 1e9)) : [];
}
