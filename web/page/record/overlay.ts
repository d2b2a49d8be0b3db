// What the recorder shows on the page. It only draws: the recorder listens, and asks here what a press was on.

import type { Box, Point } from "../protocol";
import { focusedElement } from "../tree";
import { Dock } from "./overlay-dock";
import { Highlight } from "./overlay-highlight";
import { Layer } from "./overlay-layer";
import { Panel } from "./overlay-panel";

export type Mode = "" | "assert" | "extract" | "checkpoint";
export type Command = "pause" | "resume" | "undo" | "stop" | "assert" | "extract" | "checkpoint";

export interface Overlay {
  state: "recording" | "paused" | "stopping";
  mode: Mode;
  /** The last few, of which the last is number count. */
  steps: string[];
  count: number;
  /** The score is from 0 to 100. */
  pointed?: { box: Box; locator: string; score: number };
}

/** Outlives a removal, which an observer reports later. */
let parts: ReturnType<typeof build> | undefined;
let pointed: Overlay["pointed"];

function build() {
  const layer = new Layer();
  const highlight = new Highlight(layer.element);
  const panel = new Panel(layer.element);
  return { layer, highlight, panel, dock: new Dock(layer, panel, arrange) };
}

/** Mounts the overlay, again if the page has removed it, and updates it. */
export function showOverlay(overlay: Overlay): void {
  if (!document.documentElement) return;
  parts ??= build();
  const { layer, panel, dock } = parts;
  const isNew = layer.mount();
  layer.stayOnTop();
  layer.element.dataset.mode = overlay.mode;
  panel.show(overlay);
  pointed = overlay.pointed;
  arrange();
  if (isNew) dock.keepClear();
}

export function removeOverlay(): void {
  parts?.dock.stop();
  parts?.layer.host.remove();
}

/**
 * The button at a point of the viewport, "" for the rest of the bar, and undefined outside it. It goes by geometry, as
 * a page's modal dialog makes the bar inert.
 */
export function commandAt(point: Point): Command | "" | undefined {
  return parts?.layer.isMounted() ? parts.panel.commandAt(point) : undefined;
}

/** True for the overlay's host and its shadow root. */
export function isOverlay(node: Node): boolean {
  return parts !== undefined && (node === parts.layer.host || node === parts.layer.root);
}

/** Moves the panel if its bar covers something that can be pressed or typed in. */
export function keepClear(): void {
  if (!parts?.layer.isMounted()) return;
  parts.layer.stayOnTop();
  arrange();
  parts.dock.keepClear();
}

/** Keeps the tag from under the bar, and the list from hiding what is pointed at or typed in. */
function arrange(): void {
  if (!parts) return;
  parts.highlight.show(pointed, parts.panel.bar);
  const focused = focusedElement();
  const typedIn = focused?.matches(":read-write") ? focused.getBoundingClientRect() : undefined;
  parts.panel.fadeOver([pointed?.box, typedIn].filter((box) => box !== undefined));
}
