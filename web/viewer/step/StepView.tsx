import { count, duration, place, valueText } from "../model/format";
import type { Flow, Step } from "../model/records";
import { argumentsOf } from "../model/steps";
import { Empty } from "../ui/Empty";
import { Facts, lines } from "../ui/Facts";
import { StatusIcon } from "../ui/Icon";
import { Paged } from "../ui/Paged";
import { Section } from "../ui/Section";
import { Text, TextFile } from "../ui/Text";
import { BeforeAndAfter } from "./BeforeAndAfter";
import { Comparison } from "./Comparison";
import { Changes, ElementFacts, ModelTurn, ViewFacts } from "./Details";
import { DiagnosticCard } from "./DiagnosticCard";
import { ConsoleTable, Dropped, NetworkTable } from "./Events";
import { HealCard } from "./HealCard";

interface Props {
  flow: Flow;
  steps: Step[];
  at: number;
  isAllCaptured: boolean;
}

/** All that is known of one step. Its sections stay folded or open from one step to the next. */
export function StepView({ flow, steps, at, isAllCaptured }: Props) {
  const step = steps[at];
  if (!step) return <Empty title="No steps were recorded" />;
  const capture = step.capture ?? {};
  const wasReached = step.status !== "skipped" || step.startedAt !== undefined || step.notes !== undefined;
  return (
    <>
      <StepHeading step={step} file={step.file ?? flow.file} />
      {step.error && <DiagnosticCard diagnostic={step.error} />}
      {step.heals && (
        <Paged items={step.heals} around={(cards) => cards}>
          {(heal) => <HealCard heal={heal} file={step.file ?? flow.file} />}
        </Paged>
      )}
      {step.notes && (
        <Paged items={step.notes} around={(rows) => <ul className="notes">{rows}</ul>}>
          {(note) => <li>{note}</li>}
        </Paged>
      )}
      {(capture.baseline || capture.actual || capture.diff) && (
        <Section title="Against the baseline">
          <Comparison key={at} {...capture} />
        </Section>
      )}
      {wasReached ? (
        <BeforeAndAfter steps={steps} step={step} at={at} isAllCaptured={isAllCaptured} />
      ) : (
        <Empty title="This step did not run" />
      )}
      {step.extracted !== undefined && (
        <Section title="Extracted">
          <Text>{valueText(step.extracted)}</Text>
        </Section>
      )}
      {step.model && (
        <Section title="Model">
          <ModelTurn turn={step.model} />
        </Section>
      )}
      {step.console && (
        <Section title="Console" count={step.console.length}>
          <ConsoleTable events={step.console} />
        </Section>
      )}
      {step.network && (
        <Section title="Network" count={step.network.length}>
          <NetworkTable events={step.network} />
        </Section>
      )}
      <Dropped events={step.droppedEvents} />
      {step.element && (
        <Section title="Element">
          <ElementFacts element={step.element} />
        </Section>
      )}
      {step.before && (
        <Section title="The page before">
          <ViewFacts view={step.before} />
        </Section>
      )}
      {step.files && (
        <Section title="Files written">
          <Facts facts={[["Paths", lines(step.files)]]} />
        </Section>
      )}
      {capture.changes && (
        <Section title="Changes in the outline" count={capture.changes.length}>
          <Changes changes={capture.changes} />
        </Section>
      )}
      {capture.outline && (
        <Section title="Outline" closed>
          <TextFile id={capture.outline} name={`step-${step.number}-outline.txt`} />
        </Section>
      )}
      {capture.dom && (
        <Section title="DOM" closed>
          <TextFile id={capture.dom} name={`step-${step.number}-dom.html`} />
        </Section>
      )}
    </>
  );
}

function StepHeading({ step, file }: { step: Step; file: string }) {
  const facts = [
    step.status === "skipped" ? "" : duration(step.durationMs),
    place({ file, line: step.line }),
    step.id && `id ${step.id}`,
    step.iteration && `round ${step.iteration.join(".")}`,
    step.session && `session ${step.session}`,
    step.attempts && count(step.attempts, "attempt"),
  ];
  return (
    <header className="step-heading">
      <p className="meta">
        <StatusIcon status={step.status} silent />
        <strong>
          Step {step.number} {step.status}
        </strong>
        <span>{facts.filter(Boolean).join(" · ")}</span>
      </p>
      <h3>
        <b className="action">{step.action}</b> {argumentsOf(step)}
      </h3>
      {step.resolved && (
        <p className="resolved">
          <span>Resolved</span> <code>{step.resolved}</code>
        </p>
      )}
      {step.note && <p className="aside">{step.note}</p>}
    </header>
  );
}
