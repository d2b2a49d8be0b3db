// The page's part of "caught up" and "settled". Go adds navigations and requests.

import { DISTANT, DUE, QUICK, REPEATING, SLOW, TICKING } from "./channel";
import { describe } from "./describe";
import { Finisher, shortAnimations } from "./motion";
import { announcePolling, onTimerDone, pendingTimers } from "./probe-link";
import type { CallSettings } from "./protocol";
import { selectSimple } from "./selectors";
import { discoverRoots, isVisible } from "./tree";
import { drainTasks, nextChange, nextFrame, observeChanges, race } from "./wait";

const LOADING_MARK = [
  "[aria-busy=true]",
  "[role=progressbar]:not([aria-valuenow])",
  "progress:not([value])",
  ".loading,.is-loading,.loader,[class*=spinner i],[class*=skeleton i]",
].join();
/** A mark that stays this long, with no timer pending that might end it, is an endless spinner. */
const MARK_PATIENCE_MS = 750;
const RECHECK_MS = 50;

const markSeenAt = new WeakMap<Element, number>();

/** What one wait for a settled page has seen so far. */
class Watch {
  readonly changedKinds = new Set<string>();
  /** False from when a timer has fired until the page changes. */
  changedSinceTimer = true;

  constructor(signal: AbortSignal) {
    const observer = observeChanges(() => {
      this.changedSinceTimer = true;
    });
    signal.addEventListener("abort", () => observer.disconnect());
    onTimerDone(() => {
      this.changedSinceTimer = false;
    }, signal);
  }
}

/** Returns what it was still waiting for when the time was up, or "". */
export async function idle({ settled }: { settled: boolean }, settings: CallSettings): Promise<string> {
  const deadline = performance.now() + settings.waitMs;
  const finisher = new Finisher(settings.keepAnimations);
  const ending = new AbortController();
  const watch = settled && new Watch(ending.signal);
  try {
    await drainTasks();
    for (;;) {
      const awaited = (await quickWork(finisher)) || (watch ? await slowWork(watch) : "");
      if (!awaited || performance.now() > deadline) return awaited;
    }
  } finally {
    ending.abort();
  }
}

async function timerDone(): Promise<string> {
  await race(RECHECK_MS, onTimerDone);
  await drainTasks();
  return "timers";
}

async function quickWork(finisher: Finisher): Promise<string> {
  if (finisher.finish()) {
    await nextFrame();
    return "animations";
  }
  return pendingTimers() & QUICK ? timerDone() : "";
}

async function slowWork(watch: Watch): Promise<string> {
  if (pendingTimers() & SLOW) return timerDone();
  discoverRoots();
  const mark = loadingMark();
  if (mark) {
    await nextChange(RECHECK_MS);
    await drainTasks();
    return `the loading mark ${describe(mark)}`;
  }
  if (shortAnimations().length > 0) {
    await nextFrame();
    return "animations";
  }
  if (await changesInAFrame(watch.changedKinds)) return "changes to the page";
  if (pendingTimers() & REPEATING) {
    if (watch.changedSinceTimer) return timerDone();
    announcePolling();
  }
  return pendingTimers() & (QUICK | SLOW) ? "timers" : "";
}

/** How likely the page is to show something more. internal/chromium/stage.go explains each. */
export function outlook(): "still" | "restless" | "busy" {
  if (pendingTimers() & (QUICK | SLOW | DISTANT) || loadingMark()) return "busy";
  return pendingTimers() & (DUE | TICKING) || loadingMarks().length > 0 ? "restless" : "still";
}

function loadingMarks(): Element[] {
  // A number field with arrows is called a spinner too.
  return selectSimple(document, LOADING_MARK).filter(
    (mark) => isVisible(mark) && (mark.ariaBusy || !mark.querySelector("input")),
  );
}

function loadingMark(): Element | undefined {
  const now = performance.now();
  const marks = loadingMarks();
  for (const mark of marks) if (!markSeenAt.has(mark)) markSeenAt.set(mark, now);
  const mayEnd = pendingTimers() & DISTANT;
  return marks.find((mark) => mayEnd || now - (markSeenAt.get(mark) ?? 0) < MARK_PATIENCE_MS);
}

function kindOf(node: Node): string {
  const element = node instanceof Element ? node : node.parentElement;
  return [element, element?.parentElement].map((each) => `${each?.localName}.${each?.classList[0]}`).join();
}

/** A clock or a feed changes the same kind of node again and again, so only the first change of each kind counts. */
async function changesInAFrame(changedBefore: Set<string>): Promise<boolean> {
  const known = changedBefore.size;
  const observer = observeChanges((records) => {
    for (const { target } of records) changedBefore.add(kindOf(target));
  });
  await nextFrame();
  observer.disconnect();
  return changedBefore.size > known;
}
