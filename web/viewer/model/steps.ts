import type { Flow, Step } from "./records";
import { hasFailed } from "./status";

/** Steps are recorded as they end, which puts a loop after the steps in it. */
export function inOrder(flow: Flow): Step[] {
  return (flow.steps ?? []).toSorted((a, b) => a.number - b.number);
}

/** The places of the steps that failed by themselves, and not because of a step inside them. */
export function innermostFailures(steps: Step[]): number[] {
  const failures: number[] = [];
  // The depth of the last failure, for as long as the steps that follow are inside it.
  let open: number | undefined;
  steps.forEach((step, at) => {
    const depth = step.depth ?? 0;
    if (open !== undefined && depth <= open) open = undefined;
    if (!hasFailed(step)) return;
    if (open !== undefined) failures.pop();
    failures.push(at);
    open = depth;
  });
  return failures;
}

/** The places of the steps that healed a locator, less those that repeat an earlier round of a loop. */
export function firstHeals(steps: Step[]): number[] {
  const seen = new Set<string>();
  return steps.flatMap((step, at) => {
    const known = seen.size;
    for (const { line, locator } of step.heals ?? []) seen.add(JSON.stringify([step.file, line, locator]));
    return seen.size > known ? [at] : [];
  });
}

/** The step as written, less the action's name at its start. */
export function argumentsOf(step: Step): string {
  const written = step.written ?? "";
  return written.startsWith(`${step.action}:`) ? written.slice(step.action.length + 1).trim() : written;
}
