import { memo, type PointerEvent, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { count } from "../model/format";
import { IconButton } from "../ui/Icon";
import { type Box, curve, elbow, layOut } from "./layout";
import { type Atlas, captureFile } from "./model";
import { go } from "./place";

interface CardProps {
  atlas: Atlas;
  id: string;
  box: Box;
  isOpen: boolean;
  isOnTheWay: boolean;
}

const Card = memo(({ atlas, id, box, isOpen, isOnTheWay }: CardProps) => {
  const state = atlas.states.get(id);
  const caption = atlas.via.get(id)?.instruction ?? (state?.paths?.length ? "The start" : "No path leads here");
  const problems = atlas.problemsIn.get(id)?.length;
  return (
    <button
      type="button"
      className="card"
      style={{ left: box.x, top: box.y, width: box.width, height: box.height }}
      title={`${state?.name}\n${state?.url}\n${caption}`}
      aria-current={isOpen}
      data-on-the-way={isOnTheWay}
      onClick={() => go({ state: id })}
    >
      <img src={captureFile(id, "settled", "screenshot.png")} alt="" loading="lazy" decoding="async" />
      <strong>{state?.name}</strong>
      <span className="aside">{caption}</span>
      {problems && (
        <span className="badge" data-status="failed">
          {count(problems, "problem")}
        </span>
      )}
    </button>
  );
});

function drag({ currentTarget: view, target, buttons, movementX, movementY, pointerType }: PointerEvent) {
  // On the view itself, it is a scroll bar that is held.
  if (buttons === 1 && pointerType === "mouse" && target !== view) view.scrollBy(-movementX, -movementY);
}

export function Graph({ atlas, chosen, open }: { atlas: Atlas; chosen: string[]; open: string }) {
  const layout = useMemo(() => layOut(atlas, chosen), [atlas, chosen]);
  const isChosen = useMemo(() => new Set(chosen), [chosen]);
  const view = useRef<HTMLDivElement>(null);
  const [zoom, setZoom] = useState(1);

  useLayoutEffect(() => {
    const smallestReadable = 0.75;
    setZoom(Math.max(smallestReadable, Math.min(1, ((view.current?.clientWidth ?? 0) - 12) / layout.width)));
    view.current?.scrollTo(0, 0);
  }, [layout]);
  useEffect(() => {
    if (layout.cards.has(open)) {
      view.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }, [layout, open]);

  function zoomTo(wanted: number) {
    const next = Math.max(0.1, Math.min(2, wanted));
    const { scrollLeft = 0, scrollTop = 0 } = view.current ?? {};
    setZoom(next);
    requestAnimationFrame(() => view.current?.scrollTo((scrollLeft * next) / zoom, (scrollTop * next) / zoom));
  }
  function fit() {
    const { clientWidth = 0, clientHeight = 0 } = view.current ?? {};
    zoomTo(Math.min(1, clientWidth / layout.width, clientHeight / layout.height));
  }

  const from = layout.cards.get(open);
  const targets = new Set(atlas.leaving.get(open)?.flatMap(({ to }) => (to !== open && layout.cards.get(to)) || []));
  const size = { width: layout.width, height: layout.height };
  return (
    <div className="graph" data-is-far={zoom < 0.25}>
      <div className="view" ref={view} onPointerMove={drag}>
        <div className="sheet" style={{ width: size.width * zoom, height: size.height * zoom }}>
          <div style={{ ...size, scale: zoom }}>
            <svg {...size} aria-hidden="true">
              <marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto">
                <path d="M0 0l8 4-8 4z" />
              </marker>
              {layout.trays.map((tray) => (
                <rect key={`${tray.x} ${tray.y}`} {...tray} rx="12" />
              ))}
              {layout.links.map(([parent, child]) => (
                <path key={`${child.x} ${child.y}`} d={elbow(parent, child)} />
              ))}
            </svg>
            {[...layout.cards].map(([id, box]) => (
              <Card key={id} atlas={atlas} id={id} box={box} isOpen={id === open} isOnTheWay={!isChosen.has(id)} />
            ))}
            <svg {...size} className="leaving" aria-hidden="true">
              {from && [...targets].map((to) => <path key={`${to.x} ${to.y}`} d={curve(from, to)} />)}
            </svg>
          </div>
        </div>
      </div>
      <div className="zoom">
        <IconButton icon="dash" label="Zoom out" onClick={() => zoomTo(zoom / 1.3)} />
        <IconButton icon="plus" label="Zoom in" onClick={() => zoomTo(zoom * 1.3)} />
        <button type="button" className="button" onClick={fit}>
          Fit
        </button>
      </div>
    </div>
  );
}
