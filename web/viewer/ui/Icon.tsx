import type { Status } from "../model/records";

const paths = {
  check: "M4.6 8.3l2.3 2.3 4.5-4.9",
  cross: "M5.4 5.4l5.2 5.2M10.6 5.4l-5.2 5.2",
  wave: "M4.2 8.6c1-2.4 2.4-2.2 3.8-.6s2.8 1.8 3.8-.6",
  plus: "M8 4.7v6.6M4.7 8h6.6",
  dash: "M5 8h6",
  clock: "M8 4.5V8l2.3 1.5",
  halt: "M6.3 5.3v5.4M9.7 5.3v5.4",
  dot: "M8 7.8v.4",
  close: "M4 4l8 8M12 4l-8 8",
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3v10M10.5 3v10",
  previous: "M10 3.5L5.5 8l4.5 4.5",
  next: "M6 3.5L10.5 8 6 12.5",
  search: "M11 7a4 4 0 11-8 0 4 4 0 018 0zM10 10l3.5 3.5",
  theme: "M13.5 9.6A5.8 5.8 0 016.4 2.5a5.8 5.8 0 107.1 7.1z",
  list: "M2.5 4h11M2.5 8h11M2.5 12h11",
  picture: "M2 3h12v10H2zM2 11l3.5-3.5L9 11l2-2 3 3M10.5 6h.1",
  signpost: "M7 1.5v13M3 3.5h8.5L14 6l-2.5 2.5H3z",
};

export function Icon({ name }: { name: keyof typeof paths }) {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}

const statusPaths = new Map<Status, string>([
  ["passed", paths.check],
  ["healed", paths.plus],
  ["failed", paths.cross],
  ["flaky", paths.wave],
  ["skipped", paths.dash],
  ["running", paths.clock],
  ["interrupted", paths.halt],
]);

/** Has a shape for each status as well as a colour. Where the word stands beside it, it is silent. */
export function StatusIcon({ status, silent }: { status: Status; silent?: boolean }) {
  return (
    <svg
      className="icon status"
      data-status={status}
      viewBox="0 0 16 16"
      role="img"
      aria-label={status}
      aria-hidden={silent}
    >
      <circle cx="8" cy="8" r="8" />
      <path d={statusPaths.get(status) ?? paths.dot} />
    </svg>
  );
}

export function IconButton({
  icon,
  label,
  onClick,
}: {
  icon: keyof typeof paths;
  label: string;
  onClick?: () => void;
}) {
  return (
    <button type="button" className="button square" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
