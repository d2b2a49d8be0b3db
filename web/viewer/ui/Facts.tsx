import type { ReactNode } from "react";

export type Fact = [name: string, value: ReactNode];

/** Names and values. Those with no value are left out. */
export function Facts({ facts }: { facts: Fact[] }) {
  const known = facts.filter(([, value]) => value || value === 0);
  if (known.length === 0) return null;
  return (
    <dl className="facts">
      {known.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** One value of several lines. */
export function lines(texts: string[] | null | undefined): string | undefined {
  return texts?.join("\n");
}
