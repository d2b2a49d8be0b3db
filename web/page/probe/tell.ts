// The probe's end of channel.ts.

// Kept from before the page's scripts can replace them.
export const { apply } = Reflect;
const { dispatchEvent } = EventTarget.prototype;
const Signal = CustomEvent;

export const channel = document.createComment("");

export function tell(type: string, detail: number | string = 0): void {
  apply(dispatchEvent, channel, [new Signal(type, { detail })]);
}
