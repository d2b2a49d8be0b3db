import { randomUUID } from "node:crypto";
import { join } from "node:path";

/**
 * The titles under which to declare one test BENCH_COPIES times. `--repeat-each` would start a worker and a browser
 * for each repeat, a cost that a suite of different tests does not pay.
 */
export function copies(title: string): string[] {
  return Array.from({ length: Number(process.env.BENCH_COPIES ?? 1) }, (_, index) => `${title} ${index + 1}`);
}

/** The counterpart of a flow's `unique()`. */
export function unique(): string {
  return randomUUID().slice(0, 8);
}

/** The path of a file that the flows upload too. */
export function file(name: string): string {
  return join(import.meta.dirname, "../flows/files", name);
}

export function toCSV(rows: string[][]): string {
  const quote = (cell: string) => (/[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return rows.map((row) => `${row.map(quote).join(",")}\r\n`).join("");
}
