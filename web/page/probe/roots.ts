// Tells when a script first makes a closed shadow root. From then on Go fetches the document's roots before each look.

import { CLOSED_ROOT } from "../channel";
import { apply, tell } from "./tell";

export function watchRoots(): void {
  let told = false;
  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply(attach, self, args): ShadowRoot {
      const root: ShadowRoot = apply(attach, self, args);
      if (root.mode === "closed" && !told) {
        told = true;
        tell(CLOSED_ROOT);
      }
      return root;
    },
  });
}
