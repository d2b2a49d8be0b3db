// The page's world and the inspector's share only the DOM, so they talk through events on a node that is in no tree
// and that the page never sees.

export const HELLO = "waymark-hello";
export const ASK = "ask";
export const ANSWER = "answer";
export const CHANGED = "changed";
export const INPUT = "input";
export const POLLING = "polling";
export const READING = "reading";
export const CLOSED_ROOT = "closed root";
export const SHIFT = "shift";
export const ADVANCE = "advance";
/** From the recorder, which the probe then tells what the page does in answer to a person. */
export const RECORDING = "recording";
export const TIMER_SET = "timer set";
export const TRAVERSING = "traversing";
export const CLOSING = "closing";
/** From Go, in a browser that is being explored. Its detail says whether sockets are to be kept from sending. */
export const EXPLORING = "exploring";
export const ASK_LISTENERS = "ask listeners";
export const TAKES_PRESSES = "takes presses";
export const TAKES_HOVERS = "takes hovers";
export const SEND_BLOCKED = "send blocked";

/** Bits of an answer: which kinds of timer are pending. */
export const QUICK = 1;
export const SLOW = 2;
export const DISTANT = 4;
export const TICKING = 8;
/** One that keeps setting itself. It is a poll unless it changes the page. */
export const REPEATING = 16;
/** One of any kind that is due within a step's usual timeout. */
export const DUE = 32;
