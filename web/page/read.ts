// Takes texts, attributes, options and tables out of the page.

import { getAriaRole, getAriaSelected } from "ivya/utils";
import { controlOf, listsOwnedBy, valueIn } from "./controls";
import { describe, notOne } from "./describe";
import { infoOf } from "./element";
import { doubtAbout } from "./guide";
import { locate, locateInEach } from "./locate";
import type { Answer, CallSettings, Cell, Content, Field, Reading } from "./protocol";
import { refTo } from "./refs";
import { selectSimple } from "./selectors";
import { readTable } from "./table";
import { collapse, TextReader } from "./text";
import { is } from "./tree";
import { type Look, until } from "./wait";

function cellOf(element: Element | undefined, { attribute }: Field, reader: TextReader): Cell {
  if (!element) return null;
  const isField = is(element, "input,textarea");
  if (attribute === "value" && (isField || element instanceof HTMLSelectElement)) return valueIn(element) ?? null;
  if (attribute) return element.getAttribute(attribute);
  return isField ? (valueIn(element) ?? null) : collapse(reader.of(element));
}

function readFields(matches: Element[], fields: Field[]): Look<Content> {
  const reader = new TextReader();
  const columns = fields.map((field) => {
    // An attribute is worth reading of an element that shows nothing, such as an image that has not loaded.
    const sources = field.locator ? locateInEach(field.locator, matches, field.attribute ? "all" : "visible") : matches;
    return sources.map((source) => cellOf(source, field, reader));
  });
  const empty = fields.find((_, index) => columns[index]?.every((cell) => cell === null));
  if (empty) {
    const what = empty.locator ? `the field "${empty.name}"` : `the attribute "${empty.attribute}"`;
    return { problem: { code: "not_found", expected: what, found: "no match that has it" } };
  }
  const rows = matches.map((_, row) => columns.map((column) => column[row] ?? null));
  return { value: { columns: fields.map(({ name }) => name), rows } };
}

function readOptions(element: Element): Look<Content> {
  const control = controlOf(element);
  const lists = [control, ...listsOwnedBy(control)];
  const reader = new TextReader(true);
  const rows = lists
    .flatMap((list) => selectSimple(list, "option,[role]").filter((each) => getAriaRole(each) === "option"))
    .map((option): Cell[] => {
      if (option instanceof HTMLOptionElement) return [collapse(option.label), option.value, option.selected];
      const label = collapse(reader.of(option));
      return [label, option.getAttribute("data-value") ?? label, getAriaSelected(option)];
    });
  if (rows.length > 0) return { value: { columns: ["label", "value", "selected"], rows } };
  const hint = "open a custom dropdown first";
  return { problem: { code: "not_found", expected: "options", found: `none in ${describe(control)}`, hint } };
}

function readElements(matches: Element[], { locator }: Reading): Content {
  const reader = new TextReader();
  const texts = matches.map((element) => collapse(reader.of(element)));
  const rows = matches.map((element, index): Cell[] => [
    refTo(element, locator, index, matches.length, texts[index] ?? ""),
    texts[index] ?? "",
    Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
  ]);
  return { columns: ["ref", "text", "attributes"], rows };
}

export function read(reading: Reading, settings: CallSettings): Promise<Answer<Content>> {
  const { locator, kind, all, fields = [] } = reading;
  let looks = 0;
  return until(settings, (): Look<Content> => {
    const waited = looks++ > 0;
    let matches = locate(locator, "visible");
    // What has attributes to give may never be shown, as with <meta> or a hidden input.
    if (matches.length === 0 && fields.length > 0 && fields.every((field) => field.attribute && !field.locator)) {
      matches = locate(locator, "all");
    }
    if (kind === "elements") return { value: readElements(matches, reading) };
    const [first] = matches;
    if (!first) return { problem: notOne(matches) };
    const doubt = doubtAbout(locator, matches);
    if (doubt) return { problem: doubt };
    if (!all && matches.length > 1) {
      return { problem: { ...notOne(matches), hint: "add all: true to read every match, or narrow it" } };
    }
    const seen =
      kind === "table" ? readTable(first) : kind === "options" ? readOptions(first) : readFields(matches, fields);
    return "value" in seen ? { value: { ...seen.value, waited, element: all ? undefined : infoOf(first) } } : seen;
  });
}
