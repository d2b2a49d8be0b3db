import type { Flow } from "./records";

/** A run, or one of the setups and failed attempts that led up to it. */
export interface Part {
  label: string;
  flow: Flow;
}

/** The run itself comes last. */
export function partsOf(run: Flow): Part[] {
  const flatten = (flow: Flow): Flow[] => [...(flow.earlier ?? []).flatMap(flatten), flow];
  const flows = flatten(run);
  const wasRetried = flows.some((flow) => flow !== run && flow.part !== "setup");
  let attempts = 0;
  return flows.map((flow) => {
    if (flow !== run && flow.part === "setup") return { flow, label: `Setup: ${flow.name}` };
    return { flow, label: wasRetried ? `Attempt ${++attempts}` : "The flow" };
  });
}
