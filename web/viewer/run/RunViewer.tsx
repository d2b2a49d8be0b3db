import { useMemo, useState } from "react";
import { capitalised, dateAndTime, duration } from "../model/format";
import { type Part, partsOf } from "../model/parts";
import type { Flow } from "../model/records";
import { hasFailed } from "../model/status";
import { Choice } from "../ui/Choice";
import { Files, type ReadFile } from "../ui/files";
import { StatusIcon } from "../ui/Icon";
import { PartView } from "./PartView";

/** One run of a flow, with its setups and earlier attempts. Give it a new key for another run. */
export function RunViewer({ run, readFile }: { run: Flow; readFile: ReadFile }) {
  const parts = useMemo(() => partsOf(run), [run]);
  const [chosen, setChosen] = useState(() => partToOpen(run, parts));
  const options = parts.map(({ label, flow }, value) => ({
    value,
    content: (
      <>
        <StatusIcon status={flow.status === "flaky" ? "passed" : flow.status} /> {label}
      </>
    ),
  }));
  return (
    <Files value={readFile}>
      <div className="run">
        <header>
          <div>
            <h2>
              {run.name} {run.profile && <span className="tag">{run.profile}</span>}{" "}
              {run.row && <span className="tag">row {run.row}</span>}
            </h2>
            <p className="meta">
              <span className="badge" data-status={run.status}>
                {capitalised(run.status)}
              </span>
              <span>
                {run.file} · {duration(run.durationMs)}
                {run.startedAt && <span className="when"> · {dateAndTime(run.startedAt)}</span>}
              </span>
            </p>
          </div>
          {parts.length > 1 && (
            <Choice label="Part of the run" look="segments" options={options} chosen={chosen} onChoose={setChosen} />
          )}
        </header>
        <PartView key={chosen} flow={parts[chosen]?.flow ?? run} />
      </div>
    </Files>
  );
}

/** A run that a setup has failed, or that is flaky, opens where the failed step is, and one that healed where it did. */
function partToOpen(run: Flow, parts: Part[]): number {
  const failed = run.status === "passed" ? -1 : parts.findLastIndex(({ flow }) => flow.steps?.some(hasFailed));
  const healed = parts.findIndex(({ flow }) => flow.part !== "attempt" && flow.steps?.some((step) => step.heals));
  return [failed, healed].find((at) => at >= 0) ?? parts.length - 1;
}
