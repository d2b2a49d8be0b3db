import { Fragment, type ReactNode, useState } from "react";
import { number } from "../model/format";

interface Props<Item> {
  items: Item[];
  /** Puts the rows into their list or table. */
  around: (rows: ReactNode) => ReactNode;
  children: (item: Item) => ReactNode;
}

const pageSize = 200;

/** Shows the start of what may be a very long list, and more when asked. */
export function Paged<Item>({ items, around, children }: Props<Item>) {
  const [shown, setShown] = useState(pageSize);
  return (
    <>
      {around(
        items.slice(0, shown).map((item, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: records have no ids, and their rows have no state.
          <Fragment key={at}>{children(item)}</Fragment>
        )),
      )}
      {items.length > shown && (
        <button type="button" className="button more" onClick={() => setShown(2 * shown)}>
          Show more ({number(items.length - shown)} left)
        </button>
      )}
    </>
  );
}
