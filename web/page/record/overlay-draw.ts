// What the overlay's parts draw and measure with. Nothing is parsed as markup, which Trusted Types would forbid.

import type { Box, Point } from "../protocol";

export const HTML = "http://www.w3.org/1999/xhtml";
const SVG = "http://www.w3.org/2000/svg";

/** Never a button: that would take the focus from the page. */
export function part(className: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElementNS(HTML, "div");
  element.className = className;
  element.append(...children);
  return element;
}

/** The path is drawn in a square of 16. */
export function icon(path: string): SVGElement {
  const [picture, line] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  picture.setAttribute("viewBox", "0 0 16 16");
  line.setAttribute("d", path);
  picture.append(line);
  return picture;
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A page's text may be huge, or hold marks that reorder what stands around it. */
export function oneLine(text: string): string {
  const LONGEST = 200;
  return text.slice(0, LONGEST).replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]+/gu, " ");
}

export function contains(box: Box, { x, y }: Point): boolean {
  return box.x <= x && x < box.x + box.width && box.y <= y && y < box.y + box.height;
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
