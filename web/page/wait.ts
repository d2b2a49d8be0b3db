// Waiting on the page's events.

import { Finisher } from "./motion";
import { onTimerDone } from "./probe-link";
import type { Answer, CallSettings, Problem } from "./protocol";
import { allRoots } from "./tree";

/** A value, a checked state or a style can change with no event at all, so a wait looks again this often. */
const BACKSTOP_MS = 40;
/** Frames that a look may still ask for after the time is up, so that a slow machine does not starve it. */
const SPARE_FRAMES = 4;
const MISSES = ["not_found", "ambiguous", "doubted"];

/** Resolves when start calls back or after limitMs, and then aborts the signal. */
export function race(
  limitMs: number,
  start: (done: () => void, signal: AbortSignal) => void = () => {},
): Promise<void> {
  return new Promise((resolve) => {
    const controller = new AbortController();
    const { signal } = controller;
    const done = (): void => {
      controller.abort();
      resolve();
    };
    // Unlike setTimeout, this runs in a frame that is sandboxed without scripts too. It rejects when it is aborted.
    scheduler.postTask(done, { delay: Math.max(limitMs, 0), signal }).catch(() => {});
    start(done, signal);
  });
}

/** Lets the tasks that are already queued run, and those that they queue in turn, as a framework's rendering does. */
export function drainTasks(): Promise<void> {
  return race(100, (done) => void scheduler.postTask(done, { priority: "background" }));
}

export async function nextFrame(): Promise<void> {
  // A frame that is hidden or out of view is not drawn.
  await race(window === top ? 1000 : 50, (done) => requestAnimationFrame(done));
  await drainTasks();
}

export function observeChanges(callback: (records: MutationRecord[]) => void): MutationObserver {
  const observer = new MutationObserver(callback);
  for (const root of allRoots()) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  return observer;
}

export function nextChange(limitMs: number): Promise<void> {
  return race(limitMs, (done, signal) => {
    const observer = observeChanges(done);
    signal.addEventListener("abort", () => observer.disconnect());
    onTimerDone(done, signal);
  });
}

/** One look at the page. afterFrame asks for the next look once a frame has been drawn. */
export type Look<T> = { value: T } | { problem: Problem; afterFrame?: boolean };

/** Looks until the look has a value or the time is up. */
export async function until<T>(settings: CallSettings, look: (finisher: Finisher) => Look<T>): Promise<Answer<T>> {
  const calledAt = performance.now();
  const finisher = new Finisher(settings.keepAnimations);
  let spareFrames = SPARE_FRAMES;
  for (;;) {
    const startedAt = performance.now();
    const seen = look(finisher);
    if ("value" in seen || seen.problem.final) return seen;
    const now = performance.now();
    const isMiss = MISSES.includes(seen.problem.code);
    const deadline = calledAt + Math.min(settings.waitMs, (isMiss ? settings.missMs : undefined) ?? settings.waitMs);
    if (now >= deadline && !(seen.afterFrame && spareFrames-- > 0)) return { problem: seen.problem };
    if (seen.afterFrame || finisher.finish()) {
      await nextFrame();
      continue;
    }
    const cost = now - startedAt;
    await nextChange(Math.min(deadline - now, Math.max(BACKSTOP_MS, 4 * cost)));
    // On a large page, looking after every change would take the time that the page needs to finish.
    if (cost > 2) await drainTasks();
  }
}
