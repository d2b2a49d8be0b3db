// Getting fields ready for real typing, and setting those that cannot be typed into.

import { describe, quote } from "./describe";
import type { Problem } from "./protocol";
import { collapse } from "./text";
import { encloses, focusedElement, rangeOf } from "./tree";

const SET_BY_VALUE: Record<string, string> = {
  date: "2027-01-31",
  time: "13:45",
  "datetime-local": "2027-01-31T13:45",
  month: "2027-01",
  week: "2027-W05",
  color: "#336699",
  range: "a number on its scale",
};
const NOT_FILLED: Record<string, string> = { checkbox: "check", radio: "check", button: "click", submit: "click" };
const TYPED = ["text", "email", "number", "password", "search", "tel", "url"];

type TextField = HTMLInputElement | HTMLTextAreaElement;

function isTextField(element: Element): element is TextField {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

function isEditor(element: Element): element is HTMLElement {
  return element instanceof HTMLElement && element.isContentEditable;
}

function unsuitable(field: Element, what: string, hint?: string): Problem {
  return { code: "unsuitable", found: `${describe(field)} ${what}`, hint };
}

export function whyReadOnly(field: Element): Problem | undefined {
  const readOnly = (isTextField(field) && field.readOnly) || field.getAttribute("aria-readonly") === "true";
  return readOnly ? { code: "disabled", found: `${describe(field)} is read-only` } : undefined;
}

export function whyNotFillable(field: Element, value: string): Problem | undefined {
  if (field instanceof HTMLSelectElement) return { ...unsuitable(field, "is a dropdown", "use select"), final: true };
  if (!isTextField(field) && !isEditor(field)) return unsuitable(field, "is not a text field");
  if (field instanceof HTMLInputElement) {
    const { type } = field;
    if (!TYPED.includes(type) && !(type in SET_BY_VALUE)) {
      return { ...unsuitable(field, "takes no text", NOT_FILLED[type] && `use ${NOT_FILLED[type]}`), final: true };
    }
    if ((type === "number" || type in SET_BY_VALUE) && !accepts(field, value.trim())) {
      const hint = `write it as ${SET_BY_VALUE[type] ?? "digits"}`;
      return { ...unsuitable(field, `does not take ${quote(value)}`, hint), final: true };
    }
  }
  return whyReadOnly(field);
}

/** Tries the value on a copy, as the browser silently drops or changes one that does not fit. */
function accepts(field: HTMLInputElement, value: string): boolean {
  const copy = field.cloneNode() as HTMLInputElement;
  copy.value = value;
  if (field.type === "range") return Number(copy.value) === Number(value);
  return field.type === "color" ? copy.value === value.toLowerCase() : (copy.value === "") === (value === "");
}

export function hasFocus(target: Element): boolean {
  const focused = focusedElement();
  return encloses(target, focused) || (focused !== null && isEditor(focused) && encloses(focused, target));
}

export function focus(target: Element): Problem | undefined {
  let host = target;
  while (isEditor(host) && host.parentElement?.isContentEditable) host = host.parentElement;
  if (host instanceof HTMLElement || host instanceof SVGElement) {
    if (!hasFocus(target) || !document.hasFocus()) host.focus({ preventScroll: true });
  }
  return hasFocus(target) ? undefined : unsuitable(target, "does not take the focus");
}

export function selectContent(field: Element): void {
  if (isTextField(field)) {
    field.select();
    return;
  }
  getSelection()?.removeAllRanges();
  getSelection()?.addRange(rangeOf(field));
}

export function putCaretAtEnd(field: Element): void {
  if (!isTextField(field) && !isEditor(field)) return;
  // Unlike setSelectionRange, this works in email and number fields too.
  selectContent(field);
  getSelection()?.modify("move", "forward", "documentboundary");
}

function announceChange(field: Element): void {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Returns false for a field that takes real typing. */
export function setByValue(field: Element, value: string): boolean {
  if (!(field instanceof HTMLInputElement && field.type in SET_BY_VALUE)) return false;
  field.value = value.trim();
  announceChange(field);
  return true;
}

function optionsNamed(select: HTMLSelectElement, names: string[]): (HTMLOptionElement | undefined)[] {
  const all = [...select.options];
  return names.map(
    (name) =>
      all.find((option) => collapse(option.label) === collapse(name)) ??
      all.find((option) => option.value === name) ??
      all.find((option) => collapse(option.label).toLowerCase() === collapse(name).toLowerCase()),
  );
}

export function whyNotSelectable(select: HTMLSelectElement, names: string[]): Problem | undefined {
  const MOST_LISTED = 12;
  if (names.length > 1 && !select.multiple) return { ...unsuitable(select, "takes one option only"), final: true };
  for (const [index, option] of optionsNamed(select, names).entries()) {
    const name = quote(names[index] ?? "");
    if (option?.matches(":disabled")) return { code: "disabled", found: `the option ${name} is disabled` };
    if (option) continue;
    const candidates = [...select.options].slice(0, MOST_LISTED).map((each) => `option ${quote(each.label)}`);
    return { ...unsuitable(select, `has no option ${name}`), candidates };
  }
  return undefined;
}

export function selectOptions(select: HTMLSelectElement, names: string[]): void {
  const chosen = optionsNamed(select, names);
  for (const option of select.options) option.selected = chosen.includes(option);
  announceChange(select);
}
