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
  ref?: string;
  choice?: string;
  guide?: { pin?: Pin; held?: string };
}

export interface Pin {
  digest: string;
  rowHeight?: number;
  blind?: boolean;
}

export interface Names {
  name: string;
  labels: string[];
  text: string;
  xpath: string;
  steps: string[];
}

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface ElementInfo {
  tag: string;
  xpath: string;
  parents: string[];
  attributes: Record<string, string>;
  shadowHosts: string[];
  /** In its own document's viewport. Go moves it out of the frames around that. */
  viewportBox: Box;
  scrolledTo: boolean;
}

/** Comes with every answer of a top document. */
export interface View {
  title: string;
  scroll: Point;
  viewport: { width: number; height: number };
}

/** Why a wait is not over. */
export interface Problem {
  code:
    | "not_found"
    | "ambiguous"
    | "disabled"
    | "covered"
    | "moving"
    | "unsuitable"
    | "assertion"
    | "invalid"
    | "doubted"
    | "unsettled";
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
  | { kind: "type"; value: string; secret: boolean }
  | { kind: "select"; options: string[] }
  | { kind: "check"; checked: boolean };

export interface AimRequest {
  locator: Locator;
  intent: Intent;
  offset?: Point;
  /** How often the frames around this one have refused the point; each time it is scrolled another way. */
  refusals: number;
  /** The page has settled, which an "unsettled" problem asks for. */
  settled: boolean;
  /** The pointer has been taken away after the target changed under it. */
  pointerLeft: boolean;
  /** Names the guard's report. Without it the target is only found, and a separate call commits to it. */
  token?: string;
}

export interface Aim {
  element: ElementInfo;
  point: Point;
  /** The element's top left corner, from the point. */
  corner?: Point;
  /** The real input that Go still has to send. */
  input: "none" | "pointer" | "unguarded" | "keyboard" | "erase";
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

export interface Picked {
  element: ElementInfo;
  box: Box;
  point: Point;
  /** How many files it takes, if it is a file input. */
  files: "" | "one" | "many" | "disabled";
}

export interface Field {
  name: string;
  locator?: Locator;
  attribute?: string;
}

export interface Reading {
  locator: Locator;
  kind: "fields" | "options" | "table" | "elements";
  all: boolean;
  fields?: Field[];
}

export type Cell = string | boolean | null | Record<string, string>;

export interface Content {
  columns: string[];
  rows: Cell[][];
  waited?: boolean;
  element?: ElementInfo;
}

export interface TreeNode {
  role: string;
  name: string;
  value?: string;
  states?: string[];
  children?: TreeNode[];
}

export interface Violation {
  rule: string;
  impact: string;
  help: string;
  elements: string[];
}

export interface Item {
  name: string;
  value: string;
}

export interface Database {
  name: string;
  version: number;
  stores: {
    name: string;
    keyPath: string | string[] | null;
    autoIncrement: boolean;
    indexes: { name: string; keyPath: string | string[]; unique: boolean; multiEntry: boolean }[];
    /** The keys and the values, as JSON. */
    records: string;
  }[];
}

export interface OriginState {
  origin: string;
  localStorage: Item[];
  sessionStorage: Item[];
  databases: Database[];
}

/** Comes with every call. */
export interface CallSettings {
  waitMs: number;
  keepAnimations: boolean;
  /** How long to wait while there is no usable match, where that is less. */
  missMs?: number;
  testIds?: string[];
}

/** Ends a call at once with a problem. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.found);
  }
}
