// While a person is recorded, tells the page's own doings from theirs.

import { CLOSING, RECORDING, TIMER_SET, TRAVERSING } from "../channel";
import { apply, channel, tell } from "./tell";

/** A longer timer that input sets is one that measures idleness. */
const LONGEST_REACTION_MS = 3000;

function announce(owner: object, name: string, onCall: (args: unknown[]) => void): void {
  const handler: ProxyHandler<() => unknown> = {
    apply(original, self, args) {
      onCall(args);
      return apply(original, self, args);
    },
  };
  Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), handler));
}

export function awaitRecorder(): void {
  const start = (): void => {
    for (const name of ["back", "forward", "go"]) announce(History.prototype, name, () => tell(TRAVERSING));
    const navigation: object = Object.getPrototypeOf(Reflect.get(window, "navigation"));
    for (const name of ["back", "forward", "traverseTo"]) announce(navigation, name, () => tell(TRAVERSING));
    announce(window, "close", () => tell(CLOSING));
    announce(window, "setTimeout", ([, delay]) => {
      const delayMs = typeof delay === "number" ? delay : 0;
      if (delayMs <= LONGEST_REACTION_MS) tell(TIMER_SET, delayMs);
    });
  };
  channel.addEventListener(RECORDING, start, { once: true });
}
