// What a document shows as a whole, and whether that may have changed.

import { QUICK, REPEATING, SLOW, TICKING } from "./channel";
import { LONGEST_TEXT } from "./element";
import { shortAnimations } from "./motion";
import { pendingTimers } from "./probe-link";
import type { View } from "./protocol";
import { observeChanges } from "./wait";

export function view(): View {
  return {
    title: document.title.slice(0, LONGEST_TEXT),
    scroll: { x: scrollX, y: scrollY },
    viewport: { width: innerWidth, height: innerHeight },
  };
}

let changes = 0;
let observer: MutationObserver | undefined;

/** Two equal stamps mean that the document has not changed in between. It is "" while anything is about to. */
export function stamp(): string {
  observer?.disconnect();
  observer = observeChanges(() => {
    changes++;
    observer?.disconnect();
  });
  const busy = pendingTimers() & (QUICK | SLOW | TICKING | REPEATING) || shortAnimations().length > 0;
  return busy ? "" : `${changes} ${scrollX} ${scrollY} ${document.readyState} ${document.fonts.status}`;
}
