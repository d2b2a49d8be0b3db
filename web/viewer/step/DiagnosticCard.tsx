import { capitalised, place } from "../model/format";
import type { Diagnostic } from "../model/records";
import { Facts, lines } from "../ui/Facts";
import { Paged } from "../ui/Paged";

export function DiagnosticCard({ diagnostic, isWarning }: { diagnostic: Diagnostic; isWarning?: boolean }) {
  const { code, message, source, hint } = diagnostic;
  return (
    <div className="diagnostic" data-status={isWarning ? "flaky" : "failed"}>
      <header>
        <p>
          <span className="code">{capitalised(code.replaceAll("_", " "))}</span>{" "}
          <span className="mono">{place(diagnostic)}</span>
        </p>
        <p className="message">{message}</p>
      </header>
      {source && <SourceLine {...diagnostic} source={source} />}
      <Facts
        facts={[
          ["Expected", diagnostic.expected],
          ["Found", diagnostic.found],
          ["Candidates", lines(diagnostic.candidates)],
          ["Console", lines(diagnostic.console)],
          ["Network", lines(diagnostic.network)],
        ]}
      />
      {hint && (
        <p className="hint">
          <strong>Hint</strong> <span>{hint}</span>
        </p>
      )}
    </div>
  );
}

export function DiagnosticCards({ all, isWarning }: { all?: Diagnostic[]; isWarning?: boolean }) {
  return (
    <Paged items={all ?? []} around={(cards) => cards}>
      {(each) => <DiagnosticCard diagnostic={each} isWarning={isWarning} />}
    </Paged>
  );
}

/** Underlines from the column on. A flow in JSON may be one long line, of which only what is near is shown. */
function SourceLine({ source, line, column }: { source: string; line?: number; column?: number }) {
  const reach = 100;
  const characters = [...source];
  const at = Math.max((column ?? 1) - 1, 0);
  const after = characters.slice(at, at + 3 * reach).join("");
  return (
    <p className="source">
      <span className="gutter">{line}</span>
      <code>
        {characters.slice(Math.max(at - reach, 0), at).join("")}
        {column ? <u>{after}</u> : after}
      </code>
    </p>
  );
}
