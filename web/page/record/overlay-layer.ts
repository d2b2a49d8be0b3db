// The overlay's place in the document: a sheet of glass over the viewport, out of the page's reach.

import { HTML, part } from "./overlay-draw";
import { STYLE } from "./overlay-style";

const RAISE_EVERY_MS = 150;

export class Layer {
  readonly host = document.createElementNS(HTML, "waymark-recorder");
  readonly root = this.host.attachShadow({ mode: "closed" });
  /** The popover is inside the root, so that the page's selectors, ::backdrop rules and toggle listeners miss it. */
  readonly element = part("layer");
  private readonly sheet = new CSSStyleSheet();
  private raisedAt = 0;
  private timer: number | undefined;

  constructor() {
    this.sheet.replaceSync(STYLE);
    this.element.popover = "manual";
    this.root.append(this.element);
  }

  isMounted(): boolean {
    return this.host.parentNode !== null && this.host.parentNode === document.documentElement;
  }

  /** Returns whether it had to. */
  mount(): boolean {
    if (this.isMounted()) return false;
    document.documentElement.append(this.host);
    this.root.adoptedStyleSheets = [this.sheet];
    this.raise();
    return true;
  }

  /** Raising is blind, as nothing tells what the top layer holds, and it lays the panel out anew, so it is rationed. */
  stayOnTop(): void {
    // The top layer escapes the root's transform, but not its zoom.
    this.element.style.zoom = String(1 / (Number(getComputedStyle(document.documentElement).zoom) || 1));
    this.timer ??= setTimeout(() => this.raise(), this.raisedAt + RAISE_EVERY_MS - performance.now());
  }

  private raise(): void {
    clearTimeout(this.timer);
    [this.timer, this.raisedAt] = [undefined, performance.now()];
    try {
      this.element.togglePopover(false);
      this.element.togglePopover(true);
    } catch {
      // Refused once removed, and while one of the page's popovers is opening. The z-index serves until the next time.
    }
  }
}
