import { place } from "../model/format";
import type { Heal, Rated } from "../model/records";
import { Facts, lines } from "../ui/Facts";

export function HealCard({ heal, file }: { heal: Heal; file: string }) {
  return (
    <div className="diagnostic heal" data-status="healed">
      <header>
        <p>
          <span className="code">Healed</span> <span className="mono">{place({ file, line: heal.line })}</span>
        </p>
        <p className="message">{heal.locator}</p>
      </header>
      <Facts
        facts={[
          ["Was", heal.old],
          ["Now", rated(heal.new)],
          ["Because", lines(heal.reasons)],
          ["Runner-up", heal.runnerUp && rated(heal.runnerUp)],
        ]}
      />
      {heal.edit && (
        <p className="changes">
          <del>- {heal.locator}</del>
          <ins>+ {heal.edit}</ins>
        </p>
      )}
      <p className="hint">
        <strong>Hint</strong> <span>{advice(heal)}</span>
      </p>
    </div>
  );
}

function rated({ element, score }: Rated) {
  return (
    <>
      {element} <span className="tag">score {score}</span>
    </>
  );
}

function advice({ edit }: Heal) {
  if (!edit) return "No edit can be written for this step. Change the locator by hand.";
  return (
    <>
      <code>--apply-heals</code> writes this edit.
    </>
  );
}
