// Makes input land once and on the right element. The first event of a gesture decides: if it misses, it and the rest
// of the gesture are kept from the page, and Go may try again.

import { announceInput } from "./probe-link";
import { observeChanges } from "./wait";

// Go marks its presses through a pen property that a mouse never has, so that a person's clicks are left alone.
const FIRST_PRESS = 1 / 1024;
const LATER_PRESS = 1 / 512;

const AFTER_PRESS = ["mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"];

declare const waymarkLanded: (token: string) => void;

export interface Watch {
  token: string;
  device: "press" | "move" | "keyboard";
  isOnTarget(event: Event): boolean;
  /** Asked only if the page has changed since the target was found. */
  isStillTheTarget(): boolean;
}

let armed: { watch: Watch; changes: MutationObserver; changed: boolean } | undefined;
let landedToken = "";
let changedToken = "";
let blockingPointer = false;
let blockingKey = false;
let dragStart: Event | undefined;

function block(event: Event): void {
  event.stopImmediatePropagation();
  // Cancelling pointerdown would suppress mousedown, which has to be cancelled to keep the focus where it is.
  if (event.type !== "pointerdown") event.preventDefault();
}

function decide(event: Event): boolean {
  if (!armed) return false;
  const { watch, changed } = armed;
  disarm(watch.token);
  if (!watch.isOnTarget(event)) return false;
  if (changed && !watch.isStillTheTarget()) {
    changedToken = watch.token;
    return false;
  }
  landedToken = watch.token;
  // Reported at once, as the page may be gone before Go can ask.
  waymarkLanded(watch.token);
  return true;
}

function onPress(event: PointerEvent): void {
  if (!event.isTrusted) return;
  dragStart = undefined;
  // Where no press is expected, ours was meant for another frame or for the document before this one.
  if (event.tangentialPressure === FIRST_PRESS) blockingPointer = !(armed?.watch.device === "press" && decide(event));
  else if (event.tangentialPressure !== LATER_PRESS) blockingPointer = false;
  if (blockingPointer) block(event);
}

function afterPress(event: Event): void {
  const byKeyboard = event.type === "click" && (event as MouseEvent).detail === 0;
  if (event.isTrusted && blockingPointer && !byKeyboard) block(event);
}

function onMove(event: Event): void {
  if (event.isTrusted && armed?.watch.device === "move") decide(event);
}

function onKey(event: Event): void {
  if (!event.isTrusted) return;
  announceInput();
  blockingKey = armed?.watch.device === "keyboard" && !decide(event);
  if (blockingKey) block(event);
}

function afterKey(event: Event): void {
  if (event.isTrusted && blockingKey) block(event);
}

function onDragStart(event: Event): void {
  if (blockingPointer) block(event);
  dragStart = event;
}

/** Whether the browser has begun an HTML5 drag since the last press. */
export function isDragging(): boolean {
  return dragStart !== undefined && !dragStart.defaultPrevented;
}

/** Listens ahead of the page's own listeners. Calling it again restores what document.open() has removed. */
export function installGuard(): void {
  addEventListener("pointerdown", onPress, true);
  for (const type of AFTER_PRESS) addEventListener(type, afterPress, true);
  addEventListener("pointermove", onMove, { capture: true, passive: true });
  addEventListener("dragstart", onDragStart, true);
  addEventListener("keydown", onKey, true);
  addEventListener("beforeinput", onKey, true);
  addEventListener("keyup", afterKey, true);
}

/**
 * For a window that is kept for a new document. The browser sends pointer events only where it has seen a listener added,
 * and forgets that with the old document. The guard would then take every press for a miss, and have it sent again.
 */
export function remindOfGuard(): void {
  for (const type of ["pointerdown", "pointermove"]) addEventListener(type, () => {}, { passive: true });
}

export function arm(watch: Watch): void {
  installGuard();
  armed?.changes.disconnect();
  const state = { watch, changed: false, changes: observeChanges(() => (state.changed = true)) };
  armed = state;
}

/** Stops watching, and returns what became of the gesture. "changed" hit an element that no longer matched. */
export function disarm(token: string): "landed" | "changed" | "missed" {
  armed?.changes.disconnect();
  armed = undefined;
  return landedToken === token ? "landed" : changedToken === token ? "changed" : "missed";
}
