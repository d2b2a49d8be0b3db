import type { Status } from "./records";

const worstFirst: Status[] = ["failed", "interrupted", "flaky", "healed", "running", "passed", "skipped"];

/** Sorts the worst first. One that this version does not know goes beside flaky, as it is not a plain pass. */
export function byUrgency(a: Status, b: Status): number {
  const rank = (status: Status) => worstFirst.indexOf(worstFirst.includes(status) ? status : "flaky");
  return rank(a) - rank(b);
}

export function hasFailed({ status }: { status: Status }): boolean {
  return status === "failed" || status === "interrupted";
}
