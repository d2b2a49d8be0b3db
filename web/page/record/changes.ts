// Keeps track of when each element came or changed.

import { allRoots, closest, discoverRoots, drawnParent } from "../tree";
import { untilStopped } from "./listen";
import { isOverlay } from "./overlay";

export const addedAt = new WeakMap<Element, number>();
export const alteredAt = new WeakMap<Element, number>();
const enabledAt = new WeakMap<Element, number>();

type Listener = (record: MutationRecord, element: Element) => void;
const listeners: Listener[] = [];
const observer = new MutationObserver(note);
untilStopped.addEventListener("abort", () => observer.disconnect());

export function onChange(listener: Listener): void {
  listeners.push(listener);
}

function note(records: MutationRecord[]): void {
  const now = performance.now();
  for (const record of records) {
    const { target } = record;
    const element =
      target instanceof Element ? target : target instanceof ShadowRoot ? target.host : target.parentElement;
    if (!element || isOverlay(element) || [...record.addedNodes].some(isOverlay)) continue;
    for (const node of record.addedNodes) if (node instanceof Element) addedAt.set(node, now);
    if (record.type === "attributes") alteredAt.set(element, now);
    if (record.attributeName === "disabled" || record.attributeName === "hidden") enabledAt.set(element, now);
    for (const listener of listeners) listener(record, element);
  }
}

/** Takes in the changes that are still queued. */
export function catchUp(): void {
  note(observer.takeRecords());
}

const observed = new WeakSet<Node>();

/** Returns the hosts of the shadow roots that are new, as no change announces those. */
export function observeRoots(): Element[] {
  discoverRoots();
  const fresh = allRoots().filter((root) => !observed.has(root) && !isOverlay(root));
  for (const root of fresh) {
    observed.add(root);
    observer.observe(root, { subtree: true, childList: true, attributeOldValue: true, characterData: true });
  }
  return fresh.flatMap((root) => (root instanceof ShadowRoot ? root.host : []));
}

/** The latest of the times that an element and those around it have, or 0. */
export function latestAround(element: Element, times: WeakMap<Element, number>): number {
  const parent = drawnParent(element);
  return Math.max(times.get(element) ?? 0, parent ? latestAround(parent, times) : 0);
}

export function cameSince(element: Element, moment: number): boolean {
  return closest(element, (each) => (addedAt.get(each) ?? 0) > moment) !== null;
}

/** When it was added or enabled, or 0 if it has always been there. */
export function readyAt(element: Element): number {
  return Math.max(latestAround(element, addedAt), latestAround(element, enabledAt));
}
