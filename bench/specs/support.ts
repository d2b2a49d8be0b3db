import { randomUUID } from "node:crypto";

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
