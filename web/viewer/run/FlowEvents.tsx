import { type ReactNode, useState } from "react";
import type { Step } from "../model/records";
import { Choice } from "../ui/Choice";
import { Empty } from "../ui/Empty";

/** An event, with its step's place in the timeline and its number. */
export type OfStep<Event> = Event & { stepAt: number; stepNumber: number };

export function gather<Event>(steps: Step[], eventsOf: (step: Step) => Event[] | undefined): OfStep<Event>[] {
  return steps.flatMap((step, stepAt) =>
    (eventsOf(step) ?? []).map((event) => ({ ...event, stepAt, stepNumber: step.number })),
  );
}

interface Props<Event> {
  events: OfStep<Event>[];
  isProblem: (event: Event) => boolean;
  /** Says that there are none. */
  none: string;
  onOpenStep: (at: number) => void;
  Table: (props: { events: OfStep<Event>[]; stepOf: (event: OfStep<Event>) => ReactNode }) => ReactNode;
}

/** The console or the network of a whole flow. */
export function FlowEvents<Event>({ events, isProblem, none, onOpenStep, Table }: Props<Event>) {
  const [filter, setFilter] = useState("All");
  if (events.length === 0) return <Empty title={none} />;
  const problems = events.filter(isProblem);
  const stepOf = ({ stepAt, stepNumber }: OfStep<Event>) => (
    <button type="button" className="link" aria-label={`Step ${stepNumber}`} onClick={() => onOpenStep(stepAt)}>
      {stepNumber}
    </button>
  );
  return (
    <>
      {problems.length > 0 && (
        <Choice
          label="Show"
          look="segments"
          options={["All", "Errors"].map((value) => ({ value, content: value }))}
          chosen={filter}
          onChoose={setFilter}
        />
      )}
      <Table events={filter === "All" ? events : problems} stepOf={stepOf} />
    </>
  );
}
