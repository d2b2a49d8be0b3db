// While an app is explored: which elements have listeners, and keeping its sockets from sending what input has caused.

import { ASK_LISTENERS, EXPLORING, INPUT, SEND_BLOCKED, TAKES_HOVERS, TAKES_PRESSES } from "../channel";
import { apply, channel, tell } from "./tell";
import { isTicking } from "./timers";

const KINDS: [signal: string, events: string[], listening: WeakSet<object>][] = [
  [TAKES_PRESSES, ["click", "mousedown", "pointerdown"], new WeakSet()],
  [TAKES_HOVERS, ["mouseenter", "mouseover", "pointerenter"], new WeakSet()],
];

function watchListeners(): void {
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(add, self, args) {
      for (const [, events, listening] of KINDS) if (self && events.includes(args[0])) listening.add(self);
      return apply(add, self, args);
    },
  });
  channel.addEventListener(ASK_LISTENERS, () => {
    for (const element of document.querySelectorAll("body *")) {
      for (const [signal, events, listening] of KINDS) {
        if (listening.has(element) || events.some((name) => Reflect.get(element, `on${name}`)))
          channel.dispatchEvent(new FocusEvent(signal, { relatedTarget: element }));
      }
    }
  });
}

/** What a page sends before any input is how it starts, and a heartbeat keeps it going. */
function guardSockets(): void {
  let hasHadInput = false;
  channel.addEventListener(INPUT, () => (hasHadInput = true));
  WebSocket.prototype.send = new Proxy(WebSocket.prototype.send, {
    apply(send, self: WebSocket, args) {
      if (!hasHadInput || isTicking()) return apply(send, self, args);
      tell(SEND_BLOCKED, self.url);
    },
  });
}

export function awaitExplorer(): void {
  const start = (event: Event): void => {
    watchListeners();
    if ((event as CustomEvent<boolean>).detail) guardSockets();
  };
  channel.addEventListener(EXPLORING, start, { once: true });
}
