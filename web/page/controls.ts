// What kind of control an element is, and its state.

import { getAriaChecked, getAriaCheckedRoles, getAriaDisabled, getAriaRole } from "ivya/utils";
import { TextReader } from "./text";
import { closest, is, isVisible, labelsOf } from "./tree";

const CONTROL_ROLES = new Set(
  `button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option textbox searchbox combobox listbox
  slider spinbutton treeitem`.split(/\s+/),
);

/** Matches every control, and some more. */
export const MAY_BE_CONTROL = "a,area,button,input,select,textarea,summary,option,[role],[contenteditable]";

export function isControl(element: Element): boolean {
  return (
    is(element, "button,input,select,textarea,summary,[contenteditable]:not([contenteditable=false])") ||
    CONTROL_ROLES.has(getAriaRole(element) ?? "")
  );
}

/** The control that a label, or something in a label, stands for; any other element stands for itself. */
export function controlOf(element: Element): Element {
  const owner = closest(element, (each) => each instanceof HTMLLabelElement || isControl(each));
  return (owner instanceof HTMLLabelElement && owner.control) || element;
}

export function isToggleInput(element: Element): element is HTMLInputElement {
  return element instanceof HTMLInputElement && (element.type === "checkbox" || element.type === "radio");
}

/** A styled checkbox or dropdown hides its field and shows its label. */
export function isShownByLabel(element: Element): boolean {
  return (isToggleInput(element) || element instanceof HTMLSelectElement) && labelsOf(element).some(isVisible);
}

export function isEnabled(element: Element): boolean {
  const control = controlOf(element);
  const inDisabled = closest(control, (each) => is(each, ":disabled:not(fieldset)"));
  return !inDisabled && !getAriaDisabled(control);
}

/** Gives undefined for what cannot be checked. */
export function checkedState(element: Element): boolean | "mixed" | undefined {
  const control = controlOf(element);
  const toggle = closest(
    control,
    (each) => isToggleInput(each) || getAriaCheckedRoles().includes(getAriaRole(each) ?? ""),
  );
  return toggle ? getAriaChecked(toggle) : undefined;
}

/** Gives undefined for what has no value. */
export function valueIn(element: Element): string | undefined {
  const field = controlOf(element);
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map((option) => option.value).join(", ");
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value;
  if (field instanceof HTMLElement && field.isContentEditable) return new TextReader().of(field);
  return field.getAttribute("aria-valuenow") ?? undefined;
}

/** The lists that a dropdown, or the field inside it, names as its own. */
export function listsOwnedBy(control: Element): Element[] {
  const owner = [control, ...control.querySelectorAll("[aria-controls],[aria-owns]")].find((each) =>
    is(each, "[aria-controls],[aria-owns]"),
  );
  const ids = (owner?.getAttribute("aria-controls") ?? owner?.getAttribute("aria-owns") ?? "").split(" ");
  return ids.flatMap((id) => (control.getRootNode() as Document).getElementById(id) ?? []);
}

/** Widgets such as select2 draw their own dropdown, and follow the native one that they keep out of sight. */
export function isStyledAway(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return element instanceof HTMLSelectElement && Math.min(width, height) <= 2;
}
