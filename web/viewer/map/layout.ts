// Lays out the tree of shortest paths from left to right. All transitions at once would be a tangle, as a menu leads
// from every state to many.

import { type Atlas, grouped } from "./model";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Layout {
  width: number;
  height: number;
  cards: Map<string, Box>;
  /** A tray holds the dead ends behind one state in rows, which keeps a wide tree from being as tall. */
  trays: Box[];
  links: [from: Box, to: Box][];
}

const card = { width: 184, height: 160 };
const gap = 14;
const columnGap = 56;
const margin = 24;

/** Shows the chosen states, and those on the way to them. */
export function layOut(atlas: Atlas, chosen: string[]): Layout {
  const shown = new Set<string>();
  for (const id of chosen) {
    for (let at: string | undefined = id; at && !shown.has(at); at = atlas.via.get(at)?.from) shown.add(at);
  }
  const children = grouped(
    [...atlas.states.keys()].filter((id) => shown.has(id)),
    (id) => atlas.via.get(id)?.from ?? "",
  );
  const layout: Layout = { width: 0, height: 0, cards: new Map(), trays: [], links: [] };

  function put(id: string, x: number, y: number): Box {
    const box = { x, y, ...card };
    layout.cards.set(id, box);
    layout.width = Math.max(layout.width, x + card.width + margin);
    return box;
  }

  function putTray(ids: string[], x: number, y: number): Box {
    const columns = Math.min(ids.length, Math.max(3, Math.ceil(Math.sqrt(ids.length))), 6);
    const padding = ids.length > 1 ? gap / 2 : 0;
    const [across, down] = [card.width + gap / 2, card.height + gap / 2];
    ids.forEach((id, at) => {
      put(id, x + padding + (at % columns) * across, y + padding + Math.floor(at / columns) * down);
    });
    const rim = 2 * padding - gap / 2;
    const tray = { x, y, width: columns * across + rim, height: Math.ceil(ids.length / columns) * down + rim };
    if (padding) layout.trays.push(tray);
    return tray;
  }

  /** Returns where the next row is free. */
  function putChildren(id: string, parent: Box | undefined, x: number, top: number): number {
    const all = children.get(id) ?? [];
    const ends = all.filter((each) => !children.has(each));
    let y = top;
    const link = (to: Box) => parent && layout.links.push([parent, to]);
    // Those with no parent are the start, which comes first, and states that no path leads to.
    const putEnds = () => {
      if (ends.length === 0) return;
      const tray = putTray(ends, x, y);
      link(tray);
      y += tray.height + gap;
    };
    if (parent) putEnds();
    for (const each of all.filter((each) => children.has(each))) {
      const box = put(each, x, y);
      link(box);
      y = putChildren(each, box, x + card.width + columnGap, y);
    }
    if (!parent) putEnds();
    return y;
  }

  layout.height = putChildren("", undefined, margin, margin) + margin;
  return layout;
}

/** Runs down a trunk that the links of one state share. */
export function elbow(from: Box, to: Box): string {
  const [left, start, end] = [from.x + from.width, from.y + card.height / 2, to.y + card.height / 2];
  const radius = Math.min(12, end - start);
  const trunk = left + columnGap / 2;
  return `M${left} ${start}H${trunk}V${end - radius}q0 ${radius} ${radius} ${radius}H${to.x - 2}`;
}

/** Joins the sides that face each other. */
export function curve(from: Box, to: Box): string {
  const isAcross = Math.abs(to.x - from.x) > card.width;
  const sign = Math.sign(isAcross ? to.x - from.x : to.y - from.y);
  const [dx, dy] = isAcross ? [sign, 0] : [0, sign];
  const point = (box: Box, way: number, reach: number) =>
    `${box.x + box.width / 2 + way * dx * (box.width / 2 + reach)} ${box.y + box.height / 2 + way * dy * (box.height / 2 + reach)}`;
  return `M${point(from, 1, 0)}C${point(from, 1, 50)} ${point(to, -1, 50)} ${point(to, -1, 1)}`;
}
