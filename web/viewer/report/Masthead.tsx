import { useMemo } from "react";
import { capitalised, count, dateAndTime, duration } from "../model/format";
import type { Summary } from "../model/records";
import { Icon, IconButton } from "../ui/Icon";
import type { Entry } from "./source";

export function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

function earliestStart(entries: Entry[]): string | undefined {
  const starts = entries.flatMap((entry) => entry.startedAt ?? []);
  return starts.reduce((first, each) => (first && Date.parse(first) <= Date.parse(each) ? first : each), starts[0]);
}

export function Masthead({
  summary,
  entries,
  onToggleList,
}: {
  summary: Summary;
  entries: Entry[];
  onToggleList: () => void;
}) {
  const start = useMemo(() => earliestStart(entries), [entries]);
  return (
    <header className="masthead">
      <span className="list-toggle">
        <IconButton icon="list" label="Show or hide the flows" onClick={onToggleList} />
      </span>
      <h1>
        <span className="logo">
          <Icon name="signpost" />
        </span>
        Waymark <span className="unseen">report</span>
      </h1>
      <p className="meta">
        <span className="badge" data-status={summary.status}>
          {capitalised(summary.status)}
        </span>
        <span>
          {count(entries.length, "flow")} in {duration(summary.durationMs)}
          {start && <span className="when"> · {dateAndTime(start)}</span>}
        </span>
      </p>
      <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />
    </header>
  );
}
