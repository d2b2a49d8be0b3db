import { dateAndTime, duration, valueText } from "../model/format";
import type { Checkpoint, Flow, Score } from "../model/records";
import { DiagnosticCards } from "../step/DiagnosticCard";
import { type Fact, Facts, lines } from "../ui/Facts";
import { StatusIcon } from "../ui/Icon";
import { Paged } from "../ui/Paged";
import { Section } from "../ui/Section";

/** What belongs to a run as a whole. */
export function Overview({ flow }: { flow: Flow }) {
  const { origin, recipe } = flow;
  const outputs = Object.entries(flow.outputs ?? {}).map(([name, value]): Fact => [name, valueText(value)]);
  const inputs = Object.entries(recipe?.inputs ?? {}).map(
    ([name, { value = null, masked }]): Fact => [name, masked ? "(secret)" : valueText(value)],
  );
  return (
    <>
      <h3 className="unseen">Overview</h3>
      {flow.earlierErrors && (
        <Section title="Earlier failures" count={flow.earlierErrors.length}>
          <DiagnosticCards all={flow.earlierErrors} isWarning />
        </Section>
      )}
      {flow.score && (
        <Section title="Score">
          <ScoreTiles score={flow.score} />
        </Section>
      )}
      {flow.checkpoints && (
        <Section title="Checkpoints" count={flow.checkpoints.length}>
          <Checkpoints checkpoints={flow.checkpoints} />
        </Section>
      )}
      {outputs.length > 0 && (
        <Section title="Outputs">
          <Facts facts={outputs} />
        </Section>
      )}
      {inputs.length > 0 && (
        <Section title="Inputs">
          <Facts facts={inputs} />
        </Section>
      )}
      <Section title="Run">
        <Facts
          facts={[
            ["Id", flow.runId],
            ["File", flow.file],
            ["Started", flow.startedAt && dateAndTime(flow.startedAt)],
            ["Profile", flow.profile],
            ["Row", flow.row],
            ["Base URL", recipe?.baseUrl],
            ["Device", recipe?.device],
            ["Secrets read", recipe?.secrets?.join(", ")],
            ["User", origin?.user],
            ["Host", origin?.host],
            ["Way in", origin?.via],
            ["Waymark", origin?.version],
            ["Replay of", origin?.replayOf],
          ]}
        />
      </Section>
    </>
  );
}

function ScoreTiles({ score }: { score: Score }) {
  return (
    <>
      <div className="tiles">
        <Facts
          facts={[
            ["Checkpoints met", `${Math.round(100 * score.completionRate)}%`],
            ["Functional score", score.functionalScore.toFixed(2)],
            ["Final state", score.finalStateCorrect ? "Correct" : "Wrong"],
            ["Actions", score.stepsTaken],
            ["Path efficiency", score.pathEfficiency?.toFixed(2)],
          ]}
        />
      </div>
      <Facts facts={[["Pages shown", lines(score.trajectory)]]} />
    </>
  );
}

function Checkpoints({ checkpoints }: { checkpoints: Checkpoint[] }) {
  return (
    <Paged items={checkpoints} around={(rows) => <ul className="checkpoints">{rows}</ul>}>
      {({ status, name, critical, line, atMs }) => (
        <li>
          <StatusIcon status={status} />
          <span>{name}</span>
          {critical && <span className="tag">critical</span>}
          <span className="aside">
            line {line} · {status === "skipped" ? "not reached" : `at ${duration(atMs)}`}
          </span>
        </li>
      )}
    </Paged>
  );
}
