// Sends what has happened, at once, and afterwards how the page has handled it.

import { TIMER_SET } from "../channel";
import type { Point } from "../protocol";
import { catchUp, onChange } from "./changes";
import { later, listen, targetOf, untilStopped } from "./listen";
import type { Deed, Message } from "./messages";
import { patchFor } from "./patch";
import { sightOf, sightWithout } from "./sight";

declare const waymarkRecord: (message: string) => void;
declare const waymark: { probeChannel(): EventTarget | null };

export const probe = waymark.probeChannel();

export interface About {
  target?: Element;
  pointer?: Point;
  reveals?: { hovered: Element; shown: Element }[];
}

function send(message: Message): void {
  if (!untilStopped.aborted) waymarkRecord(JSON.stringify(message));
}

function messageOf(deed: Deed, { target, pointer, reveals = [] }: About): Message {
  return {
    deed,
    patch: patchFor([...(target ? [target] : []), ...reveals.map(({ hovered }) => hovered)]),
    target: target && sightOf(target, pointer),
    hovers: reveals.map(({ hovered, shown }) => sightWithout(hovered, shown)),
  };
}

/** Without about, it does not look at the document. */
export function report(deed: Deed, about?: About): void {
  concludeHandling(deed.kind === "editing");
  send(about ? messageOf(deed, about) : { deed });
}

interface Handling {
  event: Event;
  target: Element;
  byTimers: boolean;
  reacted: boolean;
  movedFocus: boolean;
  timerMs: number;
  hasRewritten?: () => boolean;
}

let handling: Handling | undefined;

/** Watches what the page's handlers make of an event. With byTimers, setting one counts as a reaction. */
export function watchHandling(event: Event, byTimers = false, hasRewritten?: () => boolean): void {
  concludeHandling();
  catchUp();
  handling = { event, target: targetOf(event), reacted: false, movedFocus: false, timerMs: 0, byTimers, hasRewritten };
  later(0, () => handling?.event === event && concludeHandling(), "user-blocking");
}

export function concludeHandling(edits = false): void {
  if (!handling || handling.event.eventPhase !== Event.NONE) return;
  const { event, reacted, movedFocus, timerMs, hasRewritten } = handling;
  handling = undefined;
  // Whatever a field's own input event brings about, filling the field brings about too.
  const matters = event.type === "input" ? (hasRewritten?.() ?? false) : reacted;
  const answer = { prevented: event.defaultPrevented, reacted: matters, movedFocus, timerMs };
  if (Object.values(answer).some(Boolean)) send({ deed: { kind: "handled", ...answer, edits } });
}

/** An observer is called right after each handler, while the event is still on its way. */
function inHandler(): Handling | undefined {
  return handling?.event.eventPhase ? handling : undefined;
}

onChange(({ type }, element) => {
  const now = inHandler();
  if (now && (type !== "attributes" || element !== now.target)) now.reacted = true;
});

listen("focusin", () => {
  const now = inHandler();
  if (now) now.movedFocus = true;
});

probe?.addEventListener(TIMER_SET, (timer) => {
  const now = inHandler();
  if (!now) return;
  now.reacted ||= now.byTimers;
  now.timerMs = Math.max(now.timerMs, (timer as CustomEvent<number>).detail);
});
