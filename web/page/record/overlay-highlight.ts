// The outline around the element under the pointer, and the tag with its locator and score.

import type { Box } from "../protocol";
import type { Overlay } from "./overlay";
import { oneLine, overlaps, part, setText } from "./overlay-draw";

/** From the element to its outline, from the outline to the tag, and from the tag to the viewport's edge. */
const [HALO, GAP, MARGIN] = [3, 5, 4];
const [GOOD, FAIR] = [75, 45];

function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export class Highlight {
  private readonly outline = part("outline");
  private readonly locator = part("locator");
  private readonly score = part("score");
  private readonly tag = part("tag", this.locator, this.score);
  private readonly element = part("highlight", this.outline, this.tag);

  constructor(layer: Element) {
    layer.append(this.element);
  }

  show(pointed: Overlay["pointed"], bar: Element): void {
    this.element.hidden = !pointed;
    if (!pointed) return;
    const score = clamp(Math.round(pointed.score) || 0, 0, 100);
    setText(this.locator, oneLine(pointed.locator));
    setText(this.score, String(score));
    this.score.dataset.quality = score >= GOOD ? "good" : score >= FAIR ? "fair" : "poor";
    this.tag.hidden = pointed.locator === "";
    this.place(pointed.box, bar.getBoundingClientRect());
  }

  private place(box: Box, bar: Box): void {
    // A scrollbar or its gutter may be on the left.
    const view = this.element.getBoundingClientRect();
    const { width, height } = this.tag.getBoundingClientRect();
    const [left, top] = [Math.max(box.x - HALO, view.left), Math.max(box.y - HALO, view.top)];
    const right = Math.min(box.x + box.width + HALO, view.right);
    const bottom = Math.min(box.y + box.height + HALO, view.bottom);
    this.element.hidden = !(left < right && top < bottom);
    this.outline.style.translate = `${left - view.left}px ${top - view.top}px`;
    this.outline.style.width = `${right - left}px`;
    this.outline.style.height = `${bottom - top}px`;

    const x = clamp(left, view.left + MARGIN, view.right - MARGIN - width);
    const [highest, lowest] = [view.top + MARGIN, view.bottom - MARGIN - height];
    const fits = (y: number): boolean => highest <= y && y <= lowest && !overlaps({ x, y, width, height }, bar);
    const [above, below, inside] = [top - GAP - height, bottom + GAP, top + GAP];
    const y = [above, below, inside, bottom - GAP - height].find(fits) ?? clamp(above, highest, lowest);
    this.tag.style.translate = `${Math.round(x - view.left)}px ${Math.round(y - view.top)}px`;
  }
}
