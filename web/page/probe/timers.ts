// Tells the inspector which of the page's timers are worth waiting for, and runs them early when a flow advances the clock.

import { ANSWER, ASK, CHANGED, DISTANT, DUE, INPUT, POLLING, QUICK, REPEATING, SLOW, TICKING } from "../channel";
import { apply, channel, tell } from "./tell";

const QUICK_MS = 50;
const SLOW_MS = 1000;
const DISTANT_MS = 3000;
const DUE_MS = 5000;
const FRAME_MS = 16;
const LEAST_MS = 4;
// A timer that sets itself again is a chain. It is followed for this long, and is a clock or a poll after that.
const QUICK_CHAIN_MS = 100;
const QUICK_CHAIN_OF_FRAMES_MS = 3 * FRAME_MS;
const CHAIN_AFTER_INPUT_MS = 1000;
const CHAIN_OF_SLOW_MS = 750;
const ECHOES_OF_A_POLL = 2;

/** What began a chain: an input event's handler, something else once there had been input, or neither. */
type Cause = "input" | "after input" | "page";

interface Link {
  source: string;
  signature: string;
  delay: number;
  /** The delays of the links before this one. */
  spent: number;
  cause: Cause;
  /** How many times in a row its callback has set itself again with the same delay. */
  echoes: number;
  /** The bit that it sets in an answer, or 0 when nobody waits for it. */
  kind: number;
  setAt: number;
  /** An input event's handler has set it. */
  direct?: boolean;
}

/** What it takes to run a timer ahead of its time. The browser's id changes then, and the page's does not. */
interface Alarm {
  ring(): void;
  dueAt: number;
  browserId: number;
}

type Callback = (...args: unknown[]) => unknown;
type Scheduler = "setTimeout" | "setInterval" | "requestAnimationFrame" | "requestIdleCallback";

// Kept from before the page's scripts can replace them.
const sourceOf = Function.prototype.toString;
const { setTimeout: realSetTimeout, clearTimeout: realClearTimeout } = window;
const now = performance.now.bind(performance);

const timers = new Map<number, Link>();
const frames = new Map<number, Link>();
const idleCalls = new Map<number, Link>();
const alarms = new Map<number, Alarm>();
const lastFired = new Map<string, Link>();
let running: Link | undefined;
let watched = false;
let hasHadInput = false;

function kindOf({ delay, spent, cause, echoes }: Link): number {
  if (delay <= QUICK_MS && spent <= (delay === FRAME_MS ? QUICK_CHAIN_OF_FRAMES_MS : QUICK_CHAIN_MS)) return QUICK;
  if (spent === 0) return delay <= SLOW_MS ? SLOW : delay <= DISTANT_MS ? DISTANT : 0;
  const allowance = cause !== "page" ? CHAIN_AFTER_INPUT_MS : delay > QUICK_MS ? CHAIN_OF_SLOW_MS : 0;
  if (spent + delay > allowance) return 0;
  return cause !== "input" && delay > QUICK_MS && echoes >= ECHOES_OF_A_POLL ? REPEATING : SLOW;
}

function link(source: string, delay: number, spent: number, cause: Cause, echoes = 0): Link {
  const made = { source, signature: `${delay} ${source}`, delay, spent, cause, echoes, kind: 0, setAt: now() };
  made.kind = kindOf(made);
  return made;
}

function after(previous: Link, delay: number): Link {
  const echoes = previous === running && previous.delay === delay ? previous.echoes + 1 : 0;
  return link(previous.source, delay, previous.spent + Math.max(previous.delay, LEAST_MS), previous.cause, echoes);
}

function isHandlingInput(): boolean {
  const { event } = window;
  return event instanceof UIEvent || ["input", "change", "submit"].includes(event?.type ?? "");
}

function linkFor(callback: Callback, delay: number, repeats: boolean): Link {
  const source: string = apply(sourceOf, callback, []);
  if (!running && isHandlingInput()) return { ...link(source, delay, 0, "input"), direct: true };
  // Libraries use an interval that they clear at its first tick as a timeout. One of a second or more is a clock.
  if (repeats) return link(source, delay, delay < SLOW_MS ? 0 : Number.POSITIVE_INFINITY, running?.cause ?? "page");
  // Matching by source also finds a chain that passes through promises or a framework's scheduler.
  const previous = running?.source === source ? running : lastFired.get(`${delay} ${source}`);
  return previous
    ? after(previous, delay)
    : link(source, delay, 0, running?.cause ?? (hasHadInput ? "after input" : "page"));
}

function forget(pending: Map<number, Link>, id: number): void {
  const kind = pending.get(id)?.kind;
  pending.delete(id);
  if (kind && watched) {
    watched = false;
    tell(CHANGED);
  }
}

// Go looks for these names in the stack of a request, to know whether a poll made it or input did.
const marked = {
  waymarkInput(callback: Callback, self: unknown, args: unknown[]): unknown {
    return apply(callback, self, args);
  },
  waymarkTicker(callback: Callback, self: unknown, args: unknown[]): unknown {
    return apply(callback, self, args);
  },
};

function watchScheduler(name: Scheduler, pending: Map<number, Link>): void {
  const repeats = name === "setInterval";
  const handler: ProxyHandler<typeof setTimeout> = {
    apply(schedule, self, [callback, ...rest]) {
      if (typeof callback !== "function") return apply(schedule, self, [callback, ...rest]);
      let current = linkFor(callback, pending !== timers ? FRAME_MS : Math.max(Number(rest[0]) || 0, 0), repeats);
      function fire(this: unknown, ...args: unknown[]): unknown {
        const fired = current;
        const outer = running;
        running = fired;
        if (pending === timers && !repeats) alarms.delete(id);
        if (repeats) alarm.dueAt = now() + fired.delay;
        if (!repeats) lastFired.set(fired.signature, fired);
        try {
          if (fired.kind === 0 && fired.spent > 0) return marked.waymarkTicker(callback, this, args);
          return fired.direct ? marked.waymarkInput(callback, this, args) : apply(callback, this, args);
        } finally {
          running = outer;
          const goesOn = repeats && pending.has(id);
          forget(pending, id);
          if (goesOn) {
            current =
              fired.cause !== "page"
                ? after(fired, fired.delay)
                : link(fired.source, fired.delay, Number.POSITIVE_INFINITY, "page");
            pending.set(id, current);
          }
        }
      }
      const id: number = apply(schedule, self, [fire, ...rest]);
      const alarm = { ring: () => apply(fire, window, rest.slice(1)), dueAt: now() + current.delay, browserId: id };
      pending.set(id, current);
      if (pending === timers) alarms.set(id, alarm);
      return id;
    },
  };
  Reflect.set(window, name, new Proxy(Reflect.get(window, name), handler));
}

function watchCanceller(name: string, pending: Map<number, Link>): void {
  const handler: ProxyHandler<typeof clearTimeout> = {
    apply(cancel, self, args) {
      const id = Number(args[0]);
      const alarm = pending === timers ? alarms.get(id) : undefined;
      forget(pending, id);
      if (alarm) {
        alarms.delete(id);
        realClearTimeout(alarm.browserId);
      }
      return apply(cancel, self, args);
    },
  };
  Reflect.set(window, name, new Proxy(Reflect.get(window, name), handler));
}

function rewind(id: number, alarm: Alarm): void {
  realClearTimeout(alarm.browserId);
  alarm.browserId = realSetTimeout(() => {
    try {
      alarm.ring();
    } finally {
      if (alarms.has(id)) rewind(id, alarm);
    }
  }, alarm.dueAt - now());
}

/** Lets time pass at once. Each timer that falls due runs in turn, after onPassed has moved the clock to its time. */
export function runTimersAhead(byMs: number, onPassed: (passedMs: number) => void): void {
  const MOST_RINGS = 200_000;
  let left = byMs;
  const pass = (passedMs: number): void => {
    left -= passedMs;
    onPassed(passedMs);
    for (const alarm of alarms.values()) alarm.dueAt -= passedMs;
  };
  for (let rings = 0; rings < MOST_RINGS; rings++) {
    let next: [number, Alarm] | undefined;
    for (const entry of alarms) if (!next || entry[1].dueAt < next[1].dueAt) next = entry;
    // A timer of no delay that sets itself again still takes a millisecond each time.
    const wait = Math.max((next?.[1].dueAt ?? Number.POSITIVE_INFINITY) - now(), 1);
    if (!next || wait > left) break;
    pass(wait);
    realClearTimeout(next[1].browserId);
    try {
      next[1].ring();
    } catch (error) {
      reportError(error);
    }
  }
  pass(left);
  for (const [id, alarm] of alarms) rewind(id, alarm);
}

function answer(): void {
  const FRAMES_STOPPED_MS = window === top ? 1000 : 100;
  let bits = 0;
  for (const { kind, delay } of timers.values())
    bits |= kind | (delay <= QUICK_MS ? TICKING : 0) | (delay <= DUE_MS ? DUE : 0);
  // A frame that is hidden or out of view is not drawn, so its animation frames never come.
  for (const { kind, setAt } of frames.values()) if (now() - setAt < FRAMES_STOPPED_MS) bits |= kind | TICKING;
  for (const { kind } of idleCalls.values()) bits |= kind && SLOW;
  watched = true;
  tell(ANSWER, bits);
}

/** What a person does next starts new chains, except for those that are still going. */
function forgetEndedChains(): void {
  hasHadInput = true;
  const going = new Set<string>();
  for (const pending of [timers, frames, idleCalls]) for (const { signature } of pending.values()) going.add(signature);
  for (const signature of lastFired.keys()) if (!going.has(signature)) lastFired.delete(signature);
}

function giveUpOnRepeating(): void {
  for (const each of timers.values()) {
    if (each.kind === REPEATING) [each.kind, each.spent] = [0, Number.POSITIVE_INFINITY];
  }
}

export function watchTimers(): void {
  channel.addEventListener(POLLING, giveUpOnRepeating);
  channel.addEventListener(ASK, answer);
  channel.addEventListener(INPUT, forgetEndedChains);
  watchScheduler("setTimeout", timers);
  watchScheduler("setInterval", timers);
  watchScheduler("requestAnimationFrame", frames);
  watchScheduler("requestIdleCallback", idleCalls);
  watchCanceller("cancelIdleCallback", idleCalls);
  watchCanceller("clearTimeout", timers);
  watchCanceller("clearInterval", timers);
  watchCanceller("cancelAnimationFrame", frames);
}

export function isTicking(): boolean {
  return running?.kind === 0 && running.spent > 0 && running.cause === "page";
}
