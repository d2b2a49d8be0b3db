// While a person is recorded, tells the page's own doings from theirs.

import { CLOSING, RECORDING, TIMER_SET, TRAVERSING } from "../channel";
import { apply, channel, tell } from "./tell";

/** A longer timer that input sets is one that measures idleness. */
const LONGEST_REACTION_MS = 3000;

function announce(owner: object, name: string, signal: string, when = (_: unknown[]): boolean => true): void {
  const handler: ProxyHandler<() => unknown> = {
    apply(original, self, args) {
      if (when(args)) tell(signal);
      return apply(original, self, args);
    },
  };
  Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), handler));
}

export function awaitRecorder(): void {
  const start = (): void => {
    for (const name of ["back", "forward", "go"]) announce(History.prototype, name, TRAVERSING);
    announce(window, "close", CLOSING);
    announce(window, "setTimeout", TIMER_SET, ([, delay]) => !(Number(delay) > LONGEST_REACTION_MS));
  };
  channel.addEventListener(RECORDING, start, { once: true });
}
