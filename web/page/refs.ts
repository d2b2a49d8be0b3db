// Keeps hold of the elements that a loop goes through.

import type { Locator } from "./protocol";
import { collapse, TextReader } from "./text";

interface Ref {
  id: string;
  from: Locator;
  index: number;
  count: number;
  text: string;
}

const known = new Map<string, WeakRef<Element>>();

export function refTo(element: Element, from: Locator, index: number, count: number, text: string): string {
  const id = `${performance.timeOrigin}-${known.size}`;
  known.set(id, new WeakRef(element));
  return JSON.stringify({ id, from, index, count, text } satisfies Ref);
}

/** An element that has been drawn anew, or whose page was left and come back to, is known again by its text. */
export function resolveRef(encoded: string, find: (locator: Locator) => Element[]): Element[] {
  const { id, from, index, count, text } = JSON.parse(encoded) as Ref;
  const reader = new TextReader();
  const hasText = (element: Element): boolean => collapse(reader.of(element)) === text;
  const held = known.get(id)?.deref();
  if (held?.isConnected && hasText(held)) return [held];
  const matches = find(from);
  const inPlace = matches.length === count ? matches[index] : undefined;
  // A list that reuses its nodes moves the text to another one; a row that was edited has it nowhere.
  const sameText = inPlace && hasText(inPlace) ? [inPlace] : matches.filter(hasText);
  if (held?.isConnected && sameText.length !== 1) return [held];
  if (sameText.length === 1 && sameText[0]) known.set(id, new WeakRef(sameText[0]));
  return sameText;
}
