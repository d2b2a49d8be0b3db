// The inspector's end of channel.ts.

import { ADVANCE, ANSWER, ASK, CHANGED, CLOSED_ROOT, HELLO, INPUT, POLLING, READING, SHIFT } from "./channel";

declare const waymarkClosedRoot: (payload: string) => void;
declare const waymarkReading: (url: string) => void;

let channel: EventTarget | null = null;
let bits = 0;

export function listenForProbe(): void {
  addEventListener(HELLO, (event) => {
    if (channel) return event.preventDefault();
    channel = (event as FocusEvent).relatedTarget;
    channel?.addEventListener(ANSWER, (answer) => {
      bits = (answer as CustomEvent<number>).detail;
    });
    channel?.addEventListener(CLOSED_ROOT, () => waymarkClosedRoot(""));
    channel?.addEventListener(READING, (reading) => waymarkReading((reading as CustomEvent<string>).detail));
  });
}

/** Returns the bits of channel.ts. */
export function pendingTimers(): number {
  channel?.dispatchEvent(new Event(ASK));
  return bits;
}

/** Calls back when a timer that the last answer counted has fired or been cleared. */
export function onTimerDone(callback: () => void, signal: AbortSignal): void {
  channel?.addEventListener(CHANGED, callback, { signal });
}

export function announceInput(): void {
  channel?.dispatchEvent(new Event(INPUT));
}

/** Has the repeating timers that are pending count as polls from now on. */
export function announcePolling(): void {
  channel?.dispatchEvent(new Event(POLLING));
}

/** Sets how far the page's clock is ahead of the real one. */
export function shiftClock(offsetMs: number): void {
  channel?.dispatchEvent(new CustomEvent(SHIFT, { detail: offsetMs }));
}

export function advanceClock(byMs: number): void {
  channel?.dispatchEvent(new CustomEvent(ADVANCE, { detail: byMs }));
}

/** For the recorder, which is a script of its own in this world. */
export function probeChannel(): EventTarget | null {
  return channel;
}
