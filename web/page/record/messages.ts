// What the recorder sends. The Go side is internal/driver/watch.go, which documents each.

import type { Box, Names, Point } from "../protocol";
import type { SceneNode } from "../scene";
import type { Command } from "./overlay";

/** A node of a scene that leaves out what has not changed. internal/chromium/livescene.go puts it together. */
export interface PatchNode extends SceneNode {
  /** Names the element for as long as it lives. A label's `l` is such an id too. */
  i?: number;
  /** It stands for the element as it was last sent. */
  same?: true;
}

export interface Patch {
  whole: boolean;
  language: string;
  nodes: PatchNode[];
}

export interface Sight {
  element: number;
  /** An element inside it that is to be left out of its scene. */
  without?: number;
  tag: string;
  attributes: Record<string, string>;
  names: Names;
  box: Box;
  offset?: Point;
  needsOffset?: boolean;
  readyForMs?: number;
}

export type Caret = "end" | "all" | "elsewhere";

export type Deed =
  | { kind: "ready" | "shown" | "framed" | "traversing" | "closing" | "pointed" | "doubled" }
  | { kind: "sized"; width: number; height: number }
  | { kind: "commanded"; command: Command | "leave" }
  | { kind: "pressed"; button: string; modifiers: string[] }
  | { kind: "released"; path: Point[]; heldMs: number; cancelled: boolean; withFiles: boolean }
  | { kind: "struck"; key: string; modifiers: string[]; takesText: boolean }
  | {
      kind: "editing";
      before: string;
      caret: Caret;
      text: string;
      erases: number;
      byKey: boolean;
      isMasked: boolean;
      isInsertion: boolean;
    }
  | { kind: "edited" | "set" | "slid"; value: string }
  | { kind: "handled"; prevented: boolean; reacted: boolean; movedFocus: boolean; timerMs: number; edits: boolean }
  | { kind: "toggled"; checked: boolean }
  | { kind: "chosen"; options: string[] }
  | { kind: "attached"; names: string[] }
  | { kind: "read"; name: string; content: string }
  | { kind: "scrolled"; to: Point; length: number }
  | { kind: "picked"; value?: string; checked?: boolean };

export interface Message {
  deed: Deed;
  patch?: Patch;
  target?: Sight;
  hovers?: Sight[];
}
