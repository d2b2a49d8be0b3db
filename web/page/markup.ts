// The document as markup, with its shadow roots and what its fields hold, and without the code of its scripts.
// Texts are not escaped, as Go has to mask them first: control characters stand for the markup's own signs.
// internal/driver/markup.go reads this.

import { isToggleInput } from "./controls";
import { attributesOf } from "./element";
import { valueToKeep } from "./secrets";
import { is } from "./tree";

const [OPEN, CLOSE, QUOTE, RAW] = ["\x01", "\x02", "\x03", "\x04"];
// biome-ignore lint/suspicious/noControlCharactersInRegex: A page's own must not be taken for ours.
const SIGNS = /[\x01-\x04]/g;
const VOID = new Set("area base br col embed hr img input link meta source track wbr".split(" "));
const LONGEST = 20_000_000;

const plain = (text: string): string => text.replace(SIGNS, "\uFFFD");

function liveAttributesOf(element: Element): Map<string, string> {
  const attributes = new Map(attributesOf(element));
  const flag = (name: string, isOn: boolean): unknown => (isOn ? attributes.set(name, "") : attributes.delete(name));
  if (isToggleInput(element)) flag("checked", element.checked);
  else if (element instanceof HTMLOptionElement) flag("selected", element.selected);
  else if (element instanceof HTMLInputElement && element.value)
    attributes.set("value", valueToKeep(element, element.value));
  return attributes;
}

function contentOf(element: Element): string {
  if (is(element, "script")) return "";
  if (is(element, "style")) return RAW + plain(element.textContent) + RAW;
  if (element instanceof HTMLTextAreaElement) return plain(valueToKeep(element, element.value));
  const root = element.shadowRoot;
  const shadow =
    root instanceof ShadowRoot
      ? `${OPEN}template shadowrootmode=${root.mode}${CLOSE}${childrenOf(root)}${OPEN}/template${CLOSE}`
      : "";
  return shadow + childrenOf(element);
}

function childrenOf(parent: Node): string {
  let markup = "";
  for (let child: Node | null = Reflect.get(Node.prototype, "firstChild", parent); child; child = child.nextSibling) {
    if (markup.length > LONGEST) return `${markup}${OPEN}!-- The rest is left out. --${CLOSE}`;
    if (child instanceof Text) markup += plain(child.data);
    if (!(child instanceof Element)) continue;
    markup += OPEN + child.localName;
    for (const [name, value] of liveAttributesOf(child)) markup += ` ${plain(name)}=${QUOTE}${plain(value)}${QUOTE}`;
    markup += VOID.has(child.localName) ? CLOSE : `${CLOSE}${contentOf(child)}${OPEN}/${child.localName}${CLOSE}`;
  }
  return markup;
}

export function markup(): string {
  const start = window === top ? "!doctype html" : `!-- The frame ${plain(location.href)} --`;
  return `${OPEN}${start}${CLOSE}\n${childrenOf(document)}\n`;
}
