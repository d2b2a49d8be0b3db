import { useMemo, useState } from "react";
import { count, duration } from "../model/format";
import type { Step } from "../model/records";
import { argumentsOf } from "../model/steps";
import { StatusIcon } from "../ui/Icon";
import { Listbox } from "../ui/Listbox";

interface Props {
  steps: Step[];
  /** The places of the steps that failed by themselves. */
  failures: number[];
  /** Those of the steps that healed, which the jump goes to when none has failed. */
  heals: number[];
  selected: number;
  onSelect: (at: number) => void;
}

const deepestIndent = 6;

export function Timeline({ steps, failures, heals, selected, onSelect }: Props) {
  const longest = useMemo(() => steps.reduce((most, step) => Math.max(most, step.durationMs), 1), [steps]);
  const [stops, noun] = failures.length > 0 ? [failures, "failure"] : [heals, "heal"];
  const nextStop = stops.find((at) => at > selected) ?? stops[0];
  // A jump makes the list anew, which brings the step into view even if it was chosen already.
  const [jumps, setJumps] = useState(0);
  function jumpTo(at: number) {
    onSelect(at);
    setJumps(jumps + 1);
  }
  return (
    <div className="timeline">
      <header>
        <span>{count(steps.length, "step")}</span>
        {nextStop !== undefined && (
          <button type="button" className="link" onClick={() => jumpTo(nextStop)}>
            {stops.length > 1 ? `Next of ${count(stops.length, noun)}` : `Go to the ${noun}`}
          </button>
        )}
      </header>
      {steps.length > 0 && (
        <Listbox key={jumps} label="Steps" items={steps} rowHeight={34} selected={selected} onSelect={onSelect}>
          {(step) => <Row step={step} longest={longest} />}
        </Listbox>
      )}
    </div>
  );
}

function Row({ step, longest }: { step: Step; longest: number }) {
  return (
    <div className="step-row" data-status={step.status} title={step.resolved ?? step.written}>
      <span className="number">{step.number}</span>
      <span className="indent" style={{ width: 12 * Math.min(step.depth ?? 0, deepestIndent) }} />
      <StatusIcon status={step.status} />
      <span className="words">
        <b>{step.action}</b> {argumentsOf(step) || `line ${step.line}`}
      </span>
      {step.notes && <span className="tag noted">note</span>}
      {step.session && <span className="tag">{step.session}</span>}
      {step.iteration && <span className="tag">#{step.iteration.join(".")}</span>}
      {step.status !== "skipped" && (
        <span className="time">
          {duration(step.durationMs)}
          <span className="bar" style={{ width: `${(100 * step.durationMs) / longest}%` }} />
        </span>
      )}
    </div>
  );
}
