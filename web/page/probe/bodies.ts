// Tells which fetched bodies the page reads. The browser never reports the end of one that is left unread, and the
// page is not waiting for it either.

import { READING } from "../channel";
import { apply, tell } from "./tell";

const READERS = ["text", "json", "arrayBuffer", "blob", "bytes", "formData", "body"];

export function watchBodies(): void {
  const announced = new WeakSet<Response>();
  const handler: ProxyHandler<() => unknown> = {
    apply(read, self: Response, args) {
      const result: unknown = apply(read, self, args);
      if (self instanceof Response && !announced.has(self)) {
        announced.add(self);
        tell(READING, self.url);
      }
      return result;
    },
  };
  for (const name of READERS) {
    const property = Object.getOwnPropertyDescriptor(Response.prototype, name);
    if (!property) continue;
    const slot = property.get ? "get" : "value";
    Object.defineProperty(Response.prototype, name, { ...property, [slot]: new Proxy(property[slot], handler) });
  }
}
