// Hears a person's input ahead of the page.

import { elementAt, focusedElement } from "../tree";

const stopping = new AbortController();
export const untilStopped = stopping.signal;

export function stopListening(): void {
  stopping.abort();
}

const listeners: (() => void)[] = [];

/** Events that a script has made never reach a handler. */
export function listen<Type extends keyof WindowEventMap>(
  type: Type,
  handle: (event: WindowEventMap[Type]) => void,
): void {
  const ifTrusted = (event: WindowEventMap[Type]): void => {
    if (event.isTrusted) handle(event);
  };
  const passive = type === "wheel" || type === "touchmove";
  listeners.push(() => addEventListener(type, ifTrusted, { capture: true, passive, signal: untilStopped }));
  listeners.at(-1)?.();
}

/** Restores the listeners that document.open() has removed. */
export function listenAgain(): void {
  // The browser sends pointer events only where it has seen a listener added to this very document.
  addEventListener("pointerdown", () => {}, { passive: true, signal: untilStopped });
  for (const add of listeners) add();
}

/** Unlike setTimeout, this runs in a frame that is sandboxed without scripts too. */
export function later(delay: number, run: () => void, priority: TaskPriority = "user-visible"): void {
  scheduler.postTask(run, { delay: Math.max(delay, 0), priority, signal: untilStopped }).catch((error) => {
    if (!untilStopped.aborted) throw error;
  });
}

/** An event's path ends at the host of a closed shadow root. */
export function targetOf(event: Event): Element {
  const [first] = event.composedPath();
  const outer = first instanceof Element ? first : ((first as Node).parentElement ?? document.documentElement);
  if (outer.shadowRoot?.mode !== "closed") return outer;
  return (event instanceof MouseEvent ? elementAt(event.clientX, event.clientY) : focusedElement()) ?? outer;
}

export function swallow(event: Event): void {
  event.stopImmediatePropagation();
  event.preventDefault();
}

export function modifiersOf(event: MouseEvent | KeyboardEvent): string[] {
  if (event.getModifierState("AltGraph")) return [];
  return ["Control", "Meta", "Alt", "Shift"].filter((name) => event.getModifierState(name));
}
