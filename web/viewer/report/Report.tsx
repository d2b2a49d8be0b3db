import { useEffect, useMemo, useState } from "react";
import { count, size } from "../model/format";
import type { Flow } from "../model/records";
import { byUrgency } from "../model/status";
import { RunViewer } from "../run/RunViewer";
import { DiagnosticCards } from "../step/DiagnosticCard";
import { Empty } from "../ui/Empty";
import { FlowList } from "./FlowList";
import { Masthead } from "./Masthead";
import type { AbsentFiles, Entry, Source } from "./source";

/** The flows of one command. It opens at the worst. */
export function Report({ source }: { source: Source }) {
  const entries = useMemo(() => source.entries.toSorted((a, b) => byUrgency(a.status, b.status)), [source]);
  const [selected, setSelected] = useState(entries[0]);
  // A narrow window has room for either the list or a flow.
  const [isListShown, setListShown] = useState(false);
  return (
    <div className="report" data-list-shown={isListShown && entries.length > 0} data-empty={entries.length === 0}>
      <Masthead summary={source.summary} entries={entries} onToggleList={() => setListShown(!isListShown)} />
      {selected && (
        <FlowList entries={entries} selected={selected} onSelect={setSelected} onConfirm={() => setListShown(false)} />
      )}
      <main>
        <Notices source={source} />
        {selected ? <OpenFlow source={source} entry={selected} /> : <Empty title="No flow was run" />}
      </main>
    </div>
  );
}

function Notices({ source }: { source: Source }) {
  const { errors, warnings } = source.summary;
  const [absent, setAbsent] = useState<AbsentFiles>();
  useEffect(() => {
    source.absentFiles.then(setAbsent);
  }, [source]);
  if (!errors && !warnings && !absent?.leftOut) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section className="notices" aria-label="Notices of the run" tabIndex={0}>
      <DiagnosticCards all={errors} />
      <DiagnosticCards all={warnings} isWarning />
      {absent && absent.leftOut > 0 && (
        <p className="tip">
          This report leaves out {count(absent.leftOut, "file")} to keep within {size(absent.budgetBytes)}. Those of
          failures were put in first.
        </p>
      )}
    </section>
  );
}

function OpenFlow({ source, entry }: { source: Source; entry: Entry }) {
  const [opened, setOpened] = useState<{ place: number; flow?: Flow; problem?: string }>();
  useEffect(() => {
    let isWanted = true;
    source.readFlow(entry).then(
      (flow) => isWanted && setOpened({ place: entry.place, flow }),
      (error: Error) => isWanted && setOpened({ place: entry.place, problem: error.message }),
    );
    return () => {
      isWanted = false;
    };
  }, [source, entry]);
  if (!opened) return null;
  if (!opened.flow) return <Empty title="This flow cannot be shown">{opened.problem}</Empty>;
  return <RunViewer key={opened.place} run={opened.flow} readFile={source.readFile} />;
}
