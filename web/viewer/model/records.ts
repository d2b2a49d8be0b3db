// The records of internal/result, internal/driver and internal/diag, as JSON.

/** A later version may add to these. */
export type Status = "passed" | "healed" | "flaky" | "failed" | "skipped" | "running" | "interrupted" | (string & {});

export type FileId = string;

export interface Summary {
  status: Status;
  durationMs: number;
  errors?: Diagnostic[];
  warnings?: Diagnostic[];
}

export interface Flow {
  runId: string;
  name: string;
  file: string;
  profile?: string;
  row?: number;
  status: Status;
  startedAt?: string;
  durationMs: number;
  outputs: Record<string, unknown> | null;
  steps: Step[] | null;
  error?: Diagnostic;
  earlierErrors?: Diagnostic[];
  checkpoints?: Checkpoint[];
  score?: Score;
  earlier?: Flow[];
  part?: "attempt" | "setup";
  origin?: Origin;
  recipe?: Recipe;
}

export interface Step extends Events {
  number: number;
  file?: string;
  line: number;
  iteration?: number[];
  depth?: number;
  session?: string;
  action: string;
  id?: string;
  note?: string;
  status: Status;
  durationMs: number;
  element?: ElementRecord;
  heals?: Heal[];
  attempts?: number;
  files?: string[];
  notes?: string[];
  error?: Diagnostic;
  written?: string;
  resolved?: string;
  startedAt?: string;
  endedAt?: string;
  before?: View;
  extracted?: unknown;
  capture?: Capture;
  model?: Turn;
}

export interface Heal {
  locator: string;
  line: number;
  old: string;
  new: Rated;
  reasons: string[] | null;
  runnerUp?: Rated;
  edit?: string;
}

export interface Rated {
  element: string;
  score: number;
}

export interface Diagnostic {
  code: string;
  message: string;
  file?: string;
  line?: number;
  column?: number;
  source?: string;
  hint?: string;
  expected?: string;
  found?: string;
  candidates?: string[];
  console?: string[];
  network?: string[];
}

export interface Capture {
  immediate?: FileId;
  settled?: FileId;
  dom?: FileId;
  outline?: FileId;
  changes?: string[];
  notes?: string[];
  baseline?: FileId;
  actual?: FileId;
  diff?: FileId;
}

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Rect = Point & Size;

export interface ElementRecord {
  tag: string;
  xpath: string;
  parents?: string[];
  attributes?: Record<string, string>;
  frames?: string[];
  shadowHosts?: string[];
  viewportBox?: Rect;
  pageBox?: Rect;
  scrolledTo?: boolean;
}

export interface View {
  url: string;
  title: string;
  scroll: Point;
  viewport: Size;
  tabs?: { url: string; title?: string; current?: boolean }[];
}

export interface Events {
  console?: Message[];
  network?: Exchange[];
  droppedEvents?: number;
}

export interface Message {
  at: string;
  level: string;
  text: string;
}

export interface Exchange {
  at: string;
  method: string;
  url: string;
  kind: string;
  status: number;
  failure?: string;
  durationMs: number;
  bytes: number;
}

export interface Turn {
  model: string;
  rawOutput: string;
  inputTokens: number;
  outputTokens: number;
}

export interface Checkpoint {
  name: string;
  line: number;
  critical: boolean;
  status: Status;
  atMs: number;
}

export interface Score {
  completionRate: number;
  functionalScore: number;
  finalStateCorrect: boolean;
  pathEfficiency?: number;
  stepsTaken: number;
  trajectory: string[] | null;
}

export interface Origin {
  user: string;
  host: string;
  via: string;
  version: string;
  replayOf?: string;
}

export interface Recipe {
  baseUrl?: string;
  device?: string;
  inputs?: Record<string, { value?: unknown; masked?: boolean }>;
  secrets?: string[];
}
