// Where the panel stands: in a corner where its bar keeps no one from using the page.

import type { Box, Point } from "../protocol";
import { closest, is } from "../tree";
import type { Layer } from "./overlay-layer";
import type { Panel } from "./overlay-panel";

interface Berth {
  side: "left" | "right";
  edge: "top" | "bottom";
  /** From that edge. */
  inset: number;
}

const MARGIN = 12;
/** The best first. The inner four are for a narrow page with both a header and a row of tabs. */
const BERTHS = [MARGIN, 84].flatMap((inset) =>
  (["bottom", "top"] as const).flatMap((edge) => (["right", "left"] as const).map((side) => ({ side, edge, inset }))),
);
const HOME: Berth = { side: "right", edge: "bottom", inset: MARGIN };
/** After a move, so that links scrolling by do not chase the panel around. */
const REST_MS = 800;
const SLICE_MS = 1;
/** After a search, for each slice that it took, so that a large page that never stops changing keeps its speed. */
const REST_PER_SLICE_MS = 15;

const ROLES = `button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option textbox searchbox
  combobox slider spinbutton treeitem`.split(/\s+/);
const USABLE = `a[href],button,input,select,textarea,summary,label,canvas,iframe,embed,object,video[controls],
  audio[controls],[draggable=true],:read-write,${ROLES.map((role) => `[role=${role}]`).join()}`;

export class Dock {
  private restsUntil = 0;
  private timer: number | undefined;
  private isStale = false;

  constructor(
    private readonly layer: Layer,
    private readonly panel: Panel,
    private readonly onMoved: () => void,
  ) {
    this.moveTo(HOME);
  }

  keepClear(): void {
    this.isStale = true;
    if (this.timer !== undefined) return;
    // It never leaves from under the pointer.
    const rest = this.panel.bar.matches(":hover") ? REST_MS : this.restsUntil - performance.now();
    if (rest > 0) this.later(rest, () => this.keepClear());
    else this.advance(this.search());
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private later(delay: number, work: () => void): void {
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (this.layer.isMounted()) work();
    }, delay);
  }

  /** A hit test is slow on a large page, so a search goes in slices. */
  private advance(search: Generator<void>, slices = 0): void {
    const end = performance.now() + SLICE_MS;
    while (!search.next().done) {
      if (performance.now() < end) continue;
      this.later(0, () => this.advance(search, slices + 1));
      return;
    }
    const rest = Math.min(slices * REST_PER_SLICE_MS, REST_MS);
    this.restsUntil = Math.max(this.restsUntil, performance.now() + rest);
    if (this.isStale) this.later(0, () => this.keepClear());
  }

  /** It stays while it is in no one's way, even away from home, and when nowhere is better. */
  private *search(): Generator<void> {
    this.isStale = false;
    const view = this.layer.element.getBoundingClientRect();
    const bar = this.panel.bar.getBoundingClientRect();
    if (yield* this.isClear(bar)) return;
    for (const berth of BERTHS) {
      const x = berth.side === "left" ? view.left + MARGIN : view.right - MARGIN - bar.width;
      const y = berth.edge === "top" ? view.top + berth.inset : view.bottom - berth.inset - bar.height;
      if (!(yield* this.isClear({ x, y, width: bar.width, height: bar.height }))) continue;
      this.moveTo(berth);
      this.restsUntil = performance.now() + REST_MS;
      this.onMoved();
      return;
    }
  }

  private *isClear(box: Box): Generator<void, boolean> {
    const seen = new Set<Element | null>();
    for (const point of samplesOf(box)) {
      const hit = this.pageElementAt(point);
      if (hit && !seen.has(hit) && isUsable(hit)) return false;
      seen.add(hit);
      yield;
    }
    return true;
  }

  private pageElementAt({ x, y }: Point): Element | null {
    let found = document.elementsFromPoint(x, y).find((each) => each !== this.layer.host);
    while (found?.shadowRoot instanceof ShadowRoot) {
      const root = found.shadowRoot;
      const inner = root.elementsFromPoint(x, y).find((each) => root.contains(each));
      if (!inner) break;
      found = inner;
    }
    return found ?? null;
  }

  private moveTo(berth: Berth): void {
    const { style, dataset } = this.panel.element;
    dataset.edge = berth.edge;
    style.inset = "auto";
    style[berth.side] = `${MARGIN}px`;
    style[berth.edge] = `${berth.inset}px`;
  }
}

/** As far apart as a checkbox is wide, so that none lies between them. */
function* samplesOf(box: Box): Generator<Point> {
  const [FIRST, STEP] = [9, 13];
  for (let y = FIRST; y < box.height; y += STEP) {
    for (let x = FIRST; x < box.width; x += STEP) yield { x: box.x + x, y: box.y + y };
  }
}

function isUsable(element: Element): boolean {
  const control = closest(element, (each) => is(each, USABLE));
  return control ? !is(control, ":disabled") : /pointer|grab|move/.test(getComputedStyle(element).cursor);
}
