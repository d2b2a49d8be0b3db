import type { Flow, Status, Summary } from "../model/records";
import type { ReadFile } from "../ui/files";

/** What the list knows of a flow before it is opened. */
export interface Entry {
  /** Its place in the run. */
  place: number;
  title: string;
  file: string;
  status: Status;
  startedAt?: string;
  durationMs: number;
  message?: string;
}

export interface AbsentFiles {
  unreadable?: string[];
  leftOut: number;
  budgetBytes: number;
}

/** Where a report's records come from. */
export interface Source {
  summary: Summary;
  entries: Entry[];
  readFlow: (entry: Entry) => Promise<Flow>;
  readFile: ReadFile;
  absentFiles: Promise<AbsentFiles>;
}
