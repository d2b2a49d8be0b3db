// Moves the page's clock. Until a flow asks for that, Date and performance are left as they are.

import { ADVANCE, SHIFT } from "../channel";
import { apply, channel } from "./tell";
import { runTimersAhead } from "./timers";

let dateOffset = 0;
let performanceOffset = 0;
let installed = false;

function install(): void {
  if (installed) return;
  installed = true;
  const RealDate = Date;
  const realNow = Date.now;
  const now = (): number => realNow() + Math.round(dateOffset);
  RealDate.now = new Proxy(realNow, { apply: now });
  window.Date = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (target, args, subclass) => Reflect.construct(target, args.length > 0 ? args : [now()], subclass),
  });
  RealDate.prototype.constructor = window.Date;
  Performance.prototype.now = new Proxy(Performance.prototype.now, {
    apply: (read, self) => (apply(read, self, []) as number) + performanceOffset,
  });
}

export function watchClock(): void {
  channel.addEventListener(SHIFT, (event) => {
    install();
    dateOffset = (event as CustomEvent<number>).detail;
  });
  channel.addEventListener(ADVANCE, (event) => {
    install();
    runTimersAhead((event as CustomEvent<number>).detail, (passedMs) => {
      dateOffset += passedMs;
      performanceOffset += passedMs;
    });
  });
}
