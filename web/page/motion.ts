// Finishing short animations, and telling when an element may be on the move.

import { TICKING } from "./channel";
import { pendingTimers } from "./probe-link";
import { allRoots, encloses } from "./tree";

const SHORT_MS = 1000;
const RECENT_MS = 100;
/** An element whose animation starts again this often in one wait is a loop driven by end events. */
const RESTARTS_OF_A_LOOP = 4;

const COSMETIC = /color$|shadow$|^outline|^background|^fill|^stroke|^text-?decoration|radius$/i;
const MOVES_ITSELF = /^(transform|translate|rotate|scale|top|left|right|bottom|inset|offset-?distance)/i;
const MOVES_OTHERS = /(^|max-?|min-?)(width|height)$|^(margin|padding|flex|grid|gap|font-?size)/i;

const looping = new WeakSet<Element>();
const restyled = new Map<Element, { at: number; again: boolean }>();
let scrolledAt = Number.NEGATIVE_INFINITY;

export function watchMotion(): void {
  new MutationObserver((records) => {
    const now = performance.now();
    for (const [element, { at }] of restyled) if (now - at > RECENT_MS) restyled.delete(element);
    for (const element of new Set(records.map((record) => record.target as Element))) {
      restyled.set(element, { at: now, again: restyled.has(element) });
    }
  }).observe(document, { subtree: true, attributeFilter: ["style"] });
  addEventListener("scroll", () => (scrolledAt = performance.now()), { capture: true, passive: true });
  addEventListener("scrollend", () => (scrolledAt = Number.NEGATIVE_INFINITY), { capture: true, passive: true });
}

export interface Motion {
  animation: Animation;
  target: Element;
  /** Infinity for one that never ends. */
  lengthMs: number;
}

export function runningAnimations(): Motion[] {
  return allRoots()
    .flatMap((root) => root.getAnimations())
    .flatMap((animation) => {
      const { effect, playState, playbackRate } = animation;
      if (!(effect instanceof KeyframeEffect && effect.target) || playState !== "running") return [];
      // One that follows scrolling has no time, and does not move by itself.
      const { endTime } = effect.getComputedTiming();
      return typeof endTime === "number"
        ? { animation, target: effect.target, lengthMs: endTime / Math.abs(playbackRate) }
        : [];
    });
}

export function shortAnimations(): Motion[] {
  return runningAnimations().filter(({ target, lengthMs }) => lengthMs <= SHORT_MS && !looping.has(target));
}

function propertiesOf(animation: Animation): string[] {
  if (animation instanceof CSSTransition) return [animation.transitionProperty];
  const keys = (animation.effect as KeyframeEffect).getKeyframes().flatMap(Object.keys);
  return keys.filter((key) => !["offset", "computedOffset", "easing", "composite"].includes(key));
}

/** Finishes short animations during one wait. */
export class Finisher {
  private readonly restarts = new Map<Element, number>();

  constructor(private readonly keepAnimations: boolean) {}

  /** Returns whether the page needs a frame to get the end events. A button's hover colour is not worth one. */
  finish(): boolean {
    if (this.keepAnimations) return false;
    const matter = new Set<Element>();
    for (const { animation, target } of shortAnimations()) {
      if (!(animation instanceof CSSTransition && COSMETIC.test(animation.transitionProperty))) matter.add(target);
      animation.finish();
    }
    for (const target of matter) {
      const count = (this.restarts.get(target) ?? 0) + 1;
      this.restarts.set(target, count);
      if (count >= RESTARTS_OF_A_LOOP) looping.add(target);
    }
    return matter.size > 0;
  }
}

/** For how long an element must keep its place to count as still; undefined when nothing suggests that it moves. */
export function stillnessNeededMs(element: Element): number | undefined {
  const SLOWEST_TICK_MS = 55;
  const moves = (mover: Element, properties: Iterable<string>): boolean =>
    [...properties].some((name) => MOVES_OTHERS.test(name) || (MOVES_ITSELF.test(name) && encloses(mover, element)));
  const now = performance.now();
  for (const [mover, { at, again }] of restyled) {
    const scripted = again && now - at < RECENT_MS && moves(mover, (mover as HTMLElement).style);
    if (scripted && pendingTimers() & TICKING) return SLOWEST_TICK_MS;
  }
  const animated = runningAnimations().some(
    ({ animation, target, lengthMs }) =>
      (Number.isFinite(lengthMs) || encloses(target, element)) && moves(target, propertiesOf(animation)),
  );
  return animated || now - scrolledAt < SLOWEST_TICK_MS ? 0 : undefined;
}
