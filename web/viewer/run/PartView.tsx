import { useMemo, useRef, useState } from "react";
import { number } from "../model/format";
import { framesOf } from "../model/pictures";
import type { Flow } from "../model/records";
import { firstHeals, innermostFailures, inOrder } from "../model/steps";
import { DiagnosticCard } from "../step/DiagnosticCard";
import { ConsoleTable, Dropped, isError, NetworkTable, wentWrong } from "../step/Events";
import { StepView } from "../step/StepView";
import { Choice } from "../ui/Choice";
import { Film } from "./Film";
import { FlowEvents, gather } from "./FlowEvents";
import { Overview } from "./Overview";
import { Timeline } from "./Timeline";

type Tab = "Step" | "Film" | "Console" | "Network" | "Overview";

function digest(flow: Flow) {
  const steps = inOrder(flow);
  return {
    steps,
    failures: innermostFailures(steps),
    heals: firstHeals(steps),
    frames: framesOf(steps),
    messages: gather(steps, (step) => step.console),
    exchanges: gather(steps, (step) => step.network),
    dropped: steps.reduce((sum, step) => sum + (step.droppedEvents ?? 0), 0),
    isAllCaptured: steps.some((step) => step.status === "passed" && step.capture?.immediate),
  };
}

function tab(value: Tab, total = 0, hasProblems = false) {
  const badge = total > 0 && (
    <span className="count" data-problems={hasProblems}>
      {number(total)}
    </span>
  );
  return {
    value,
    content: (
      <>
        {value} {badge}
      </>
    ),
  };
}

/** One pass through a flow's steps. It opens at the first that failed, or else the first that healed. */
export function PartView({ flow }: { flow: Flow }) {
  const { steps, failures, heals, frames, messages, exchanges, dropped, isAllCaptured } = useMemo(
    () => digest(flow),
    [flow],
  );
  const [selected, setSelected] = useState(failures[0] ?? heals[0] ?? 0);
  const [shown, setShown] = useState<Tab>("Step");
  const page = useRef<HTMLElement>(null);
  function openStep(at: number) {
    page.current?.scrollTo(0, 0);
    setSelected(at);
    setShown("Step");
  }
  const tabs = [
    tab("Step"),
    tab("Film"),
    tab("Console", messages.length, messages.some(isError)),
    tab("Network", exchanges.length, exchanges.some(wentWrong)),
    tab("Overview"),
  ];
  const isOwnError = !steps.some((step) => step.error?.message === flow.error?.message);
  return (
    <div className="part">
      <Timeline
        steps={steps}
        failures={failures}
        heals={heals}
        selected={selected}
        onSelect={shown === "Film" ? setSelected : openStep}
      />
      <div className="pane">
        <Choice label="View" look="tabs" options={tabs} chosen={shown} onChoose={setShown} />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
        <section ref={page} key={shown} className="page" aria-label={shown} tabIndex={0}>
          {shown === "Step" && flow.error && isOwnError && <DiagnosticCard diagnostic={flow.error} />}
          {shown === "Step" && <StepView flow={flow} steps={steps} at={selected} isAllCaptured={isAllCaptured} />}
          {shown === "Film" && (
            <Film
              steps={steps}
              frames={frames}
              isAllCaptured={isAllCaptured}
              selected={selected}
              onSelect={setSelected}
            />
          )}
          {shown === "Console" && (
            <FlowEvents
              events={messages}
              isProblem={isError}
              none="Nothing was logged"
              Table={ConsoleTable}
              onOpenStep={openStep}
            />
          )}
          {shown === "Network" && (
            <FlowEvents
              events={exchanges}
              isProblem={wentWrong}
              none="No requests were recorded"
              Table={NetworkTable}
              onOpenStep={openStep}
            />
          )}
          {(shown === "Console" || shown === "Network") && <Dropped events={dropped} />}
          {shown === "Overview" && <Overview flow={flow} />}
        </section>
      </div>
    </div>
  );
}
