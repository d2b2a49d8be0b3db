import { type KeyboardEvent, type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";

interface Props<Item> {
  label: string;
  items: Item[];
  rowHeight: number;
  /** A place in items, or -1. */
  selected: number;
  onSelect: (at: number) => void;
  /** For a click or Enter, and not for moving by the arrow keys. */
  onConfirm?: () => void;
  children: (item: Item) => ReactNode;
}

const spareRows = 6;

/** A list to choose from, which has only the rows in view in the document, however long it is. */
export function Listbox<Item>({ label, items, rowHeight, selected, onSelect, onConfirm, children }: Props<Item>) {
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const [height, setHeight] = useState(0);

  useLayoutEffect(() => {
    const list = box.current;
    if (!list) return;
    const observer = new ResizeObserver(() => setHeight(list.clientHeight));
    observer.observe(list);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const list = box.current;
    if (!list || height === 0) return;
    const rowTop = Math.max(selected, 0) * rowHeight;
    const nearest = Math.min(rowTop, Math.max(list.scrollTop, rowTop + rowHeight - height));
    // After a jump the row goes to the middle, to show what is around it.
    list.scrollTop = Math.abs(nearest - list.scrollTop) > 2 * rowHeight ? rowTop - (height - rowHeight) / 2 : nearest;
    setTop(list.scrollTop);
  }, [selected, rowHeight, height]);

  function onKeyDown(event: KeyboardEvent) {
    const page = Math.max(1, Math.floor(height / rowHeight) - 1);
    const moves: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      End: Infinity,
      Home: -Infinity,
    };
    const move = moves[event.key];
    if (event.key === "Enter") onConfirm?.();
    if (move === undefined || items.length === 0) return;
    event.preventDefault();
    onSelect(Math.max(0, Math.min(items.length - 1, selected + move)));
  }

  const first = Math.max(0, Math.floor(top / rowHeight) - spareRows);
  const shown = items.slice(first, first + Math.ceil(height / rowHeight) + 2 * spareRows);
  return (
    <div
      ref={box}
      className="listbox"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={selected >= first && selected < first + shown.length ? id + selected : undefined}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: items.length * rowHeight, paddingTop: first * rowHeight }}>
        {shown.map((item, offset) => {
          const at = first + offset;
          return (
            // biome-ignore lint/a11y: the list keeps the focus and takes the keys, as its rows come and go.
            <div
              key={at}
              id={id + at}
              role="option"
              aria-selected={at === selected}
              aria-posinset={at + 1}
              aria-setsize={items.length}
              style={{ height: rowHeight }}
              onClick={() => {
                onSelect(at);
                onConfirm?.();
              }}
            >
              {children(item)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
