import type { ReactNode } from "react";
import { Paged } from "../ui/Paged";
import type { Atlas, Problem, Skip, Transition } from "./model";
import { go } from "./place";

export function StateLink({ atlas, id }: { atlas: Atlas; id: string }) {
  const state = atlas.states.get(id);
  if (!state) return null;
  return (
    <button type="button" className="link" onClick={() => go({ state: id })}>
      {state.name}
    </button>
  );
}

const inList = (rows: ReactNode) => <ul className="rows">{rows}</ul>;

export function Transitions({ atlas, items, end }: { atlas: Atlas; items: Transition[]; end: "from" | "to" }) {
  return (
    <Paged items={items} around={inList}>
      {(each) => (
        <li>
          <span title={each.steps.join("\n")}>
            {each.instruction} {!each.success && <span className="tag noted">did not replay</span>}
          </span>
          {each.from === each.to ? (
            <span className="aside">Stays here</span>
          ) : (
            <StateLink atlas={atlas} id={each[end]} />
          )}
          {each.toast && <code className="aside">{each.toast}</code>}
        </li>
      )}
    </Paged>
  );
}

/** With an atlas, each names its state. */
export function Skips({ atlas, items }: { atlas?: Atlas; items: Skip[] }) {
  return (
    <Paged items={items} around={inList}>
      {(each) => (
        <li>
          <span>{each.control}</span>
          {atlas ? <StateLink atlas={atlas} id={each.state} /> : <span className="aside">{each.reason}</span>}
        </li>
      )}
    </Paged>
  );
}

export function Problems({ atlas, items }: { atlas?: Atlas; items: Problem[] }) {
  return (
    <Paged items={items} around={inList}>
      {(each) => (
        <li>
          <span>
            <span className="badge" data-status="failed">
              {each.kind}
            </span>{" "}
            {each.message}
          </span>
          {atlas && <StateLink atlas={atlas} id={each.state} />}
          {each.flow && <code className="aside">waymark run {each.flow}</code>}
        </li>
      )}
    </Paged>
  );
}
