// An element as it is at the moment of an event.

import { isControl } from "../controls";
import type { Point } from "../protocol";
import { namesOf } from "../scene";
import { closest, elementAt, encloses, is } from "../tree";
import { onChange, readyAt } from "./changes";
import type { Sight } from "./messages";
import { idOf } from "./patch";

const TELLING = ["type", "name", "id", "role", "autocomplete", "placeholder", "maxlength"];
const HOLDS_OTHERS = "[role=listbox],[role=combobox],[role=treeitem]";

/** A button that shows a password changes its field's type. */
const passwords = new WeakSet<Element>();
onChange(({ attributeName, oldValue }, element) => {
  if (attributeName === "type" && oldValue === "password") passwords.add(element);
});

export function isMasked(field: Element): boolean {
  const isDotted = getComputedStyle(field).getPropertyValue("-webkit-text-security") !== "none";
  return passwords.has(field) || (field instanceof HTMLInputElement && isDotted);
}

/** A code or a card's number may be spread over a row of small fields, which only their group has a name for. */
function groupOfBoxes(field: HTMLInputElement): string {
  const [LARGEST_BOX, FEWEST_BOXES] = [4, 4];
  if (field.maxLength < 1 || field.maxLength > LARGEST_BOX) return "";
  const around = field.parentElement?.parentElement ?? field.parentElement;
  if ((around?.querySelectorAll(`input[maxlength="${field.maxLength}"]`).length ?? 0) < FEWEST_BOXES) return "";
  const group = field.closest("fieldset,[role=group]");
  return group?.ariaLabel ?? group?.querySelector("legend")?.textContent ?? "boxes";
}

/** What a person means by pointing at an element. */
export function subjectOf(hit: Element): Element {
  const own = closest(hit, (each) => !(each.parentNode instanceof SVGElement) || isControl(each)) ?? hit;
  const control = closest(own, (each) => isControl(each) || each instanceof HTMLLabelElement);
  if (!control) return own;
  if (is(control, "a,button,input,select,textarea,summary,label,[contenteditable]")) return control;
  // An icon in a widget that has words too may do something of its own, as the cross in a tab does.
  const [says, all] = [own.textContent.trim(), control.textContent.trim()];
  const isSlotted = own.shadowRoot !== null || own instanceof HTMLSlotElement;
  return says === all || isSlotted || (says !== "" && !is(control, HOLDS_OTHERS)) ? control : own;
}

export function sightOf(element: Element, pointer?: Point): Sight {
  const { x, y, width, height } = element.getBoundingClientRect();
  const attributes: Record<string, string> = {};
  for (const name of TELLING) attributes[name] = Element.prototype.getAttribute.call(element, name) ?? "";
  if (element instanceof HTMLInputElement) {
    attributes.type = isMasked(element) ? "password" : element.type;
    attributes.revealed = passwords.has(element) ? "true" : "";
    attributes.boxes = groupOfBoxes(element);
  }
  if (element instanceof HTMLElement && element.isContentEditable) attributes.type = "editor";
  const since = readyAt(element);
  const sight: Sight = {
    element: idOf(element),
    tag: element.localName,
    attributes,
    names: namesOf(element),
    box: { x, y, width, height },
    readyForMs: since > 0 ? performance.now() - since : undefined,
  };
  if (!pointer) return sight;
  const atCentre = elementAt(x + width / 2, y + height / 2);
  // Where the centre is covered or out of view, a step presses anywhere else, which only a control does not mind.
  const needsOffset = atCentre && encloses(element, atCentre) ? subjectOf(atCentre) !== element : !isControl(element);
  return { ...sight, offset: { x: pointer.x - x, y: pointer.y - y }, needsOffset };
}

/** The element as it was before it showed another. Its names would have the other's words in them. */
export function sightWithout(element: Element, shown: Element): Sight {
  const sight = { ...sightOf(element), without: idOf(shown) };
  if (encloses(element, shown)) sight.names = { ...sight.names, name: element.ariaLabel ?? "", text: "" };
  return sight;
}
