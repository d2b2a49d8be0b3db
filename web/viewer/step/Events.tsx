// The console and the network, of one step or of a whole flow.

import type { ReactNode } from "react";
import { count, duration, size } from "../model/format";
import type { Exchange, Message } from "../model/records";
import { Paged } from "../ui/Paged";

interface Props<Event> {
  events: Event[];
  /** Fills a first column, which says what step an event is of. */
  stepOf?: (event: Event) => ReactNode;
}

export const isError = (message: Message) => message.level === "error";

/** As Exchange.HasFailed: not a request that the page itself has given up, or that was still open at the end. */
export const wentWrong = ({ status, failure = "" }: Exchange) =>
  status >= 400 || (failure.startsWith("net::") && failure !== "net::ERR_ABORTED");

function table(headings: string[], hasSteps: boolean) {
  return (rows: ReactNode) => (
    <table className="table">
      <thead>
        <tr>
          {[...(hasSteps ? ["Step"] : []), ...headings].map((heading) => (
            <th key={heading} data-column={heading}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{rows}</tbody>
    </table>
  );
}

export function ConsoleTable<Event extends Message>({ events, stepOf }: Props<Event>) {
  return (
    <Paged items={events} around={table(["Level", "Message"], Boolean(stepOf))}>
      {(message) => (
        <tr data-level={message.level}>
          {stepOf && <td>{stepOf(message)}</td>}
          <td>{message.level}</td>
          <td className="wide">{message.text}</td>
        </tr>
      )}
    </Paged>
  );
}

export function NetworkTable<Event extends Exchange>({ events, stepOf }: Props<Event>) {
  return (
    <Paged items={events} around={table(["Status", "Request", "Kind", "Size", "Time"], Boolean(stepOf))}>
      {(exchange) => (
        <tr data-level={wentWrong(exchange) ? "error" : undefined}>
          {stepOf && <td>{stepOf(exchange)}</td>}
          <td>{exchange.status || "none"}</td>
          <td className="wide request">
            <b>{exchange.method}</b> {exchange.url}
            {exchange.failure && <div>{exchange.failure}</div>}
          </td>
          <td data-column="Kind">{exchange.kind}</td>
          <td data-column="Size">{size(exchange.bytes)}</td>
          <td data-column="Time">{duration(exchange.durationMs)}</td>
        </tr>
      )}
    </Paged>
  );
}

export function Dropped({ events }: { events?: number }) {
  if (!events) return null;
  return <p className="aside">Not recorded, as there were too many: {count(events, "more event")}.</p>;
}
