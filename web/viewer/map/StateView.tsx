import { useState } from "react";
import { count, dateAndTime } from "../model/format";
import { Choice } from "../ui/Choice";
import { Empty } from "../ui/Empty";
import { Facts, lines } from "../ui/Facts";
import { IconButton } from "../ui/Icon";
import { Section } from "../ui/Section";
import { Problems, Skips, StateLink, Transitions } from "./Lists";
import { type Atlas, type Capture, captureFile, type State } from "./model";
import { go } from "./place";

function Captures({ state }: { state: State }) {
  const [capture, setCapture] = useState<Capture>("settled");
  const [file, setFile] = useState("screenshot.png");
  const [missing, setMissing] = useState("");
  const source = captureFile(state.id, capture, file);
  return (
    <div className="captures">
      <div className="meta">
        <Choice<Capture>
          label="Capture"
          look="segments"
          options={[
            { value: "settled", content: "Settled" },
            { value: "immediate", content: "Immediate" },
          ]}
          chosen={capture}
          onChoose={setCapture}
        />
        <Choice
          label="Picture"
          look="segments"
          options={[
            { value: "screenshot.png", content: "Plain" },
            { value: "marked.png", content: "Marked" },
          ]}
          chosen={file}
          onChoose={setFile}
        />
        <a className="link" href={captureFile(state.id, capture, "outline.txt")} target="_blank" rel="noreferrer">
          Outline
        </a>
      </div>
      {missing === source ? (
        <Empty title="This picture is missing">It belongs at {source}, beside this page.</Empty>
      ) : (
        <a href={source} target="_blank" rel="noreferrer" title="Open it at its full size">
          <img src={source} alt={`${state.name}, ${capture}`} onError={() => setMissing(source)} />
        </a>
      )}
    </div>
  );
}

function Paths({ atlas, paths }: { atlas: Atlas; paths: string[][] }) {
  const [chosen, setChosen] = useState(0);
  const hops = paths[chosen]?.flatMap((id) => atlas.transitions.get(id) ?? []);
  if (!hops) return <p className="aside">No path from the start has led here again.</p>;
  const start = [...atlas.states.values()][0];
  const steps = [`navigate: ${JSON.stringify(start?.url)}`, ...hops.flatMap((hop) => hop.steps)];
  return (
    <>
      {paths.length > 1 && (
        <Choice
          label="Path"
          look="segments"
          options={paths.map((path, at) => ({ value: at, content: `${at + 1}: ${count(path.length, "action")}` }))}
          chosen={chosen}
          onChoose={setChosen}
        />
      )}
      <ol className="rows">
        <li>
          <span>Open {start?.url}</span>
          <StateLink atlas={atlas} id={start?.id ?? ""} />
        </li>
        {hops.map((hop) => (
          <li key={hop.id}>
            <span>{hop.instruction}</span>
            <StateLink atlas={atlas} id={hop.to} />
          </li>
        ))}
      </ol>
      <pre className="text">{lines(steps.map((step) => `- ${step}`))}</pre>
    </>
  );
}

export function StateView({ atlas, state }: { atlas: Atlas; state: State }) {
  const leaving = atlas.leaving.get(state.id) ?? [];
  const arriving = atlas.arriving.get(state.id)?.filter((each) => each.from !== state.id) ?? [];
  const skipped = atlas.skipped.filter((each) => each.state === state.id);
  const problems = atlas.problemsIn.get(state.id) ?? [];
  return (
    <aside className="state-view" aria-label="State">
      <header>
        <div>
          <h2>{state.name}</h2>
          <p className="meta">
            <code>{state.url}</code>
            {state.addressable && <span className="tag">opens by its address</span>}
          </p>
        </div>
        <IconButton icon="close" label="Close the state" onClick={() => go({ state: "" })} />
      </header>
      <Captures state={state} />
      {problems.length > 0 && (
        <Section title="Problems" count={problems.length}>
          <Problems items={problems} />
        </Section>
      )}
      <Section title="How to get here">
        <Paths key={state.id} atlas={atlas} paths={state.paths ?? []} />
      </Section>
      {leaving.length > 0 && (
        <Section title="Leads to" count={leaving.length}>
          <Transitions atlas={atlas} items={leaving} end="to" />
        </Section>
      )}
      {arriving.length > 0 && (
        <Section title="Reached from" count={arriving.length} closed>
          <Transitions atlas={atlas} items={arriving} end="from" />
        </Section>
      )}
      {skipped.length > 0 && (
        <Section title="Skipped" count={skipped.length}>
          <Skips items={skipped} />
        </Section>
      )}
      <Section title="Details">
        <Facts
          facts={[
            ["Id", state.id],
            ["Feature", atlas.featureOf.get(state.id)?.name],
            ["Route", state.route],
            ["Title", state.title],
            ["Found", dateAndTime(state.foundAt)],
            ["Checks", lines(state.checks)],
            ["Known by", lines(state.structure)],
          ]}
        />
      </Section>
    </aside>
  );
}
