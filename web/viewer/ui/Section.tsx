import { type ReactNode, useState } from "react";
import { number } from "../model/format";
import { Icon } from "./Icon";

interface Props {
  title: string;
  count?: number;
  closed?: boolean;
  children: ReactNode;
}

/** Can be folded. What is folded is not rendered, so its files are not read. */
export function Section({ title, count, closed, children }: Props) {
  const [isOpen, setOpen] = useState(!closed);
  return (
    <section className="section">
      <h4>
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Icon name="next" />
          {title} {count !== undefined && <span className="count">{number(count)}</span>}
        </button>
      </h4>
      {isOpen && children}
    </section>
  );
}
