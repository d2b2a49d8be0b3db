import { useMemo, useState } from "react";
import { capitalised, duration, number } from "../model/format";
import { Choice } from "../ui/Choice";
import { Empty } from "../ui/Empty";
import { Icon, StatusIcon } from "../ui/Icon";
import { Listbox } from "../ui/Listbox";
import type { Entry } from "./source";

interface Props {
  /** The worst come first. */
  entries: Entry[];
  selected?: Entry;
  onSelect: (entry?: Entry) => void;
  onConfirm: () => void;
}

const everyStatus = "*";

function matching(entries: Entry[], status: string, search: string): Entry[] {
  const words = search.toLowerCase().split(/\s+/);
  return entries.filter((entry) => {
    const text = `${entry.title} ${entry.file} ${entry.message ?? ""}`.toLowerCase();
    return (status === everyStatus || status === entry.status) && words.every((word) => text.includes(word));
  });
}

function chip(value: string, label: string, total: number) {
  const content = (
    <>
      {value !== everyStatus && <StatusIcon status={value} silent />}
      {label} <b>{number(total)}</b>
    </>
  );
  return { value, content };
}

export function FlowList({ entries, selected, onSelect, onConfirm }: Props) {
  const [status, setStatus] = useState(everyStatus);
  const [search, setSearch] = useState("");
  const groups = useMemo(() => [...Map.groupBy(entries, (entry) => entry.status)], [entries]);
  const shown = useMemo(() => matching(entries, status, search), [entries, status, search]);
  const chips = [
    chip(everyStatus, "All", entries.length),
    ...groups.map(([each, group]) => chip(each, capitalised(each), group.length)),
  ];
  return (
    <nav className="flows" aria-label="Flows of the run">
      <div className="filters">
        <div className="shares">
          {groups.map(([each, group]) => (
            <span key={each} data-status={each} style={{ flexGrow: group.length }} />
          ))}
        </div>
        <Choice label="Status" look="chips" options={chips} chosen={status} onChoose={setStatus} />
        <label className="search">
          <Icon name="search" />
          <input
            type="search"
            aria-label="Search"
            placeholder="Search flows and errors"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
        </label>
      </div>
      {shown.length === 0 ? (
        <Empty title="No flow matches" />
      ) : (
        <Listbox
          label="Flows"
          items={shown}
          rowHeight={54}
          selected={selected ? shown.indexOf(selected) : -1}
          onSelect={(at) => onSelect(shown[at])}
          onConfirm={onConfirm}
        >
          {(entry) => (
            <div className="flow-row" title={entry.title}>
              <StatusIcon status={entry.status} />
              <strong>{entry.title}</strong>
              <span className="time">{duration(entry.durationMs)}</span>
              <span className="reason">{entry.message ?? entry.file}</span>
            </div>
          )}
        </Listbox>
      )}
    </nav>
  );
}
