// Reads an HTML or ARIA table into rows under its headers.

import { getAriaRole } from "ivya/utils";
import { valueIn } from "./controls";
import { describe } from "./describe";
import type { Content } from "./protocol";
import { selectSimple } from "./selectors";
import { collapse, TextReader } from "./text";
import { is } from "./tree";
import type { Look } from "./wait";

const WIDEST_SPAN = 1000;

interface Row {
  cells: Element[];
  isHeader: boolean;
}

function rowsOf(table: Element): Row[] {
  if (table instanceof HTMLTableElement) {
    const body = [...table.rows].filter((row) => row.parentElement?.localName !== "tfoot" && row.checkVisibility());
    return body.map((row) => {
      const cells: Element[] = [];
      for (let cell = row.firstElementChild; cell; cell = cell.nextElementSibling) cells.push(cell);
      const inHead = row.parentElement?.localName === "thead";
      return { cells, isHeader: inHead || (!table.tHead && cells.every((cell) => cell.localName === "th")) };
    });
  }
  const withRole = (scope: Element, roles: string[]): Element[] =>
    selectSimple(scope, "[role],tr,td,th").filter((each) => roles.includes(getAriaRole(each) ?? ""));
  return withRole(table, ["row"])
    .filter((row) => row.checkVisibility())
    .map((row) => {
      const cells = withRole(row, ["cell", "gridcell", "columnheader", "rowheader"]);
      return { cells, isHeader: cells.every((cell) => getAriaRole(cell) === "columnheader") };
    });
}

/** Repeats a cell in every column and row that it spans. */
function spread(rows: Row[]): string[][] {
  const reader = new TextReader();
  const textOf = (cell: Element): string => {
    if (!cell.firstElementChild) return collapse(cell.textContent);
    const field = cell.querySelector("input:not([type=hidden],[type=checkbox],[type=radio]),textarea");
    return collapse(reader.of(cell)) || (field && valueIn(field)) || "";
  };
  const grid: string[][] = rows.map(() => []);
  rows.forEach(({ cells }, top) => {
    const own = grid[top] ?? [];
    let left = 0;
    for (const cell of cells) {
      if (!cell.checkVisibility()) continue;
      while (own[left] !== undefined) left++;
      const text = textOf(cell);
      if (cell.hasAttributes() && cell instanceof HTMLTableCellElement) {
        const right = left + Math.min(cell.colSpan, WIDEST_SPAN);
        const bottom = top + (cell.rowSpan || rows.length);
        for (const line of grid.slice(top, bottom)) for (let x = left; x < right; x++) line[x] = text;
      } else own[left] = text;
    }
  });
  return grid;
}

function nameColumns(headers: string[][], width: number): string[] {
  const uses = new Map<string, number>();
  return Array.from({ length: width }, (_, x) => {
    const name = [...new Set(headers.map((line) => line[x]).filter(Boolean))].join(" ") || `column ${x + 1}`;
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    return use === 1 ? name : `${name} ${use}`;
  });
}

export function readTable(element: Element): Look<Content> {
  const table = is(element, "table,[role]") ? element : (element.querySelector("table") ?? element);
  const rows = rowsOf(table).filter(({ cells }) => cells.length > 0);
  const grid = spread(rows);
  const headerCount = rows.findIndex(({ isHeader }) => !isHeader);
  if (headerCount < 0)
    return { problem: { code: "not_found", expected: "rows", found: `none in ${describe(element)}` } };
  const width = grid.reduce((widest, line) => Math.max(widest, line.length), 0);
  const body = grid.slice(headerCount);
  for (const line of body) for (let x = 0; x < width; x++) line[x] ??= "";
  return { value: { columns: nameColumns(grid.slice(0, headerCount), width), rows: body } };
}
