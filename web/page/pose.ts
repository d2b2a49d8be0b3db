// Gets the page ready for a screenshot. Animations restyle it with no change to the DOM that it could notice or forbid.

import { locate } from "./locate";
import { runningAnimations, shortAnimations } from "./motion";
import { picked } from "./pick";
import type { Answer, CallSettings, Locator } from "./protocol";
import { hasSecrets, showingSecrets } from "./secrets";
import { discoverRoots, encloses, focusedElement } from "./tree";
import { type Look, observeChanges, until } from "./wait";

const GREYED_OUT = { filter: "contrast(0)", backgroundColor: "gray" };
// At an animation's very end its event fires and its styles go. At its very start the style is the one that the page
// last computed, so nothing tells the compositor, which may have run ahead, to draw it again.
const MARGIN_MS = 0.01;

let undo: (() => void)[] = [];
let held: { animation: Animation; lengthMs: number }[] = [];

function restyle(element: Element, style: Keyframe): void {
  const animation = element.animate([style, style], 1e9);
  animation.pause();
  undo.push(() => animation.cancel());
}

/** A glimpse is taken while the page goes on, so it holds only short animations, and in a way that can be cancelled. */
function holdShortAnimations(): number {
  const short = shortAnimations();
  for (const { animation, lengthMs } of short) {
    const { currentTime, playbackRate } = animation;
    animation.playbackRate = 0;
    animation.currentTime = playbackRate > 0 ? lengthMs * playbackRate - MARGIN_MS : MARGIN_MS;
    undo.push(() => {
      animation.playbackRate = playbackRate;
      if (animation.playState === "running") animation.currentTime = currentTime;
    });
  }
  return short.length;
}

function holdEveryAnimation(): void {
  for (const { animation, lengthMs } of runningAnimations()) {
    const { currentTime } = animation;
    // A pause takes hold only at the next frame, unless the time is set after it.
    animation.pause();
    animation.currentTime = Number.isFinite(lengthMs) ? lengthMs - MARGIN_MS : MARGIN_MS;
    undo.push(() => {
      animation.currentTime = currentTime;
      animation.play();
    });
  }
}

/** Returns how many animations it holds for a glimpse. */
export function pose({ masks, steady }: { masks: Locator[] | null; steady: "" | "glimpse" | "baseline" }): number {
  if (steady) discoverRoots();
  if (steady === "baseline") holdEveryAnimation();
  const focused = steady && focusedElement();
  if (focused) restyle(focused, { caretColor: "transparent" });
  const covered = new Set<Element>();
  const cover = (): void => {
    for (const element of [...showingSecrets(), ...(masks ?? []).flatMap((mask) => locate(mask, "visible"))]) {
      if (!covered.has(element)) restyle(element, GREYED_OUT);
      covered.add(element);
    }
  };
  cover();
  if (hasSecrets() || masks?.length) {
    // The page goes on until the picture is taken, and may draw any of them anew.
    const observer = observeChanges(cover);
    undo.push(() => observer.disconnect());
  }
  return steady === "glimpse" ? holdShortAnimations() : 0;
}

export function unpose(): void {
  for (const step of undo) step();
  for (const { animation } of held) animation.play();
  [undo, held] = [[], []];
}

/** Waits for animations in or around the picked element, pauses them, and returns how long the longest takes. */
export function holdAnimations(_: null, settings: CallSettings): Promise<Answer<number>> {
  return until({ ...settings, keepAnimations: true }, (): Look<number> => {
    discoverRoots();
    held = runningAnimations()
      .filter(({ target }) => encloses(picked(), target) || encloses(target, picked()))
      .map(({ animation, lengthMs }) => ({
        animation,
        lengthMs: Number.isFinite(lengthMs) ? lengthMs : Number(animation.effect?.getComputedTiming().duration),
      }));
    if (held.length === 0) return { problem: { code: "assertion", expected: "a running animation", found: "none" } };
    for (const { animation } of held) animation.pause();
    return { value: Math.max(...held.map(({ lengthMs }) => lengthMs)) };
  });
}

export function seekAnimations(timeMs: number): void {
  for (const { animation, lengthMs } of held)
    animation.currentTime = Math.min(Math.max(timeMs, MARGIN_MS), lengthMs - MARGIN_MS);
}

export function pageMetrics(): Record<string, number> {
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  return { scrollX, scrollY, scrollWidth, scrollHeight, innerWidth, innerHeight };
}
