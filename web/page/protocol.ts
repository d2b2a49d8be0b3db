// What Go sends and gets back. The Go side is internal/driver and internal/chromium/protocol.go.

export interface TextMatch {
  equals?: string;
  contains?: string;
  matches?: string;
}

export interface Locator {
  bare?: string;
  role?: string;
  name?: TextMatch;
  label?: TextMatch;
  placeholder?: TextMatch;
  text?: TextMatch;
  testid?: TextMatch;
  css?: string;
  xpath?: string;
  within?: Locator;
  nth?: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface ElementInfo {
  tag: string;
  xpath: string;
}

/** Why a wait is not over. */
export interface Problem {
  code: "not_found" | "ambiguous" | "disabled" | "covered" | "moving" | "unsuitable" | "assertion" | "invalid";
  found: string;
  expected?: string;
  hint?: string;
  candidates?: string[];
  /** Waiting cannot help. */
  final?: boolean;
}

export type Answer<T> = { value: T } | { problem: Problem };

export interface Scroll {
  locator?: Locator;
  x?: number;
  y?: number;
  byPages: boolean;
}

export type Intent =
  | { kind: "click" | "hover" }
  | { kind: "keys" }
  | { kind: "fill"; value: string; secret: boolean }
  | { kind: "type"; secret: boolean }
  | { kind: "select"; options: string[] }
  | { kind: "check"; checked: boolean };

export interface AimRequest {
  locator: Locator;
  intent: Intent;
  offset?: Point;
  /** How often the frames around this one have refused the point; each time it is scrolled another way. */
  refusals: number;
  /** Names the guard's report. Without it the target is only found, and a separate call commits to it. */
  token?: string;
}

export interface Aim {
  element: ElementInfo;
  point: Point;
  /** The real input that Go still has to send. */
  input: "none" | "pointer" | "keyboard" | "erase";
}

export interface Checks {
  visible?: boolean;
  exists?: boolean;
  enabled?: boolean;
  checked?: boolean;
  focused?: boolean;
  animated?: boolean;
  hasText?: TextMatch;
  hasValue?: TextMatch;
  hasCount?: number;
  hasAttribute?: Record<string, TextMatch>;
  hasStyle?: Record<string, TextMatch>;
}

export interface Expectation extends Checks {
  locator?: Locator;
  url?: TextMatch;
  title?: TextMatch;
  still?: boolean;
}

export interface Sighting {
  element?: ElementInfo;
  waited: boolean;
}

/** Something on the page that a locator which found nothing may have meant. */
export interface Neighbour {
  description: string;
  role: string;
  texts: string[];
}

export interface Survey {
  /** What is known of why nothing matched. */
  found?: string;
  hint?: string;
  neighbours: Neighbour[];
  /** The part of the locator that matches nothing, where that is not the target itself. */
  missing?: Locator;
}

/** Comes with every call. */
export interface CallSettings {
  waitMs: number;
  keepAnimations: boolean;
}

/** Ends a call at once with a problem. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.found);
  }
}
