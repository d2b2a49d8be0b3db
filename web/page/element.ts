// What a step's record says of its element.

import { wasJustScrolledTo } from "./pointer";
import type { ElementInfo } from "./protocol";
import { valueToKeep } from "./secrets";
import { parentOf } from "./tree";

/** Go shortens texts once it has masked them. Cutting sooner could leave half a secret that is no longer recognised. */
export const LONGEST_TEXT = 4000;
const MOST_ATTRIBUTES = 40;

export function infoOf(element: Element): ElementInfo {
  const parents: string[] = [];
  const shadowHosts: string[] = [];
  for (let above = parentOf(element); above; above = above instanceof ShadowRoot ? above.host : parentOf(above)) {
    if (above instanceof ShadowRoot) shadowHosts.unshift(xpathOf(above.host));
    else if (above instanceof Element) parents.unshift(briefly(above));
  }
  const attributes = attributesOf(element).slice(0, MOST_ATTRIBUTES);
  const { x, y, width, height } = element.getBoundingClientRect();
  return {
    tag: element.localName,
    xpath: xpathOf(element),
    parents,
    attributes: Object.fromEntries(attributes.map(([name, value]) => [name, value.slice(0, LONGEST_TEXT)])),
    shadowHosts,
    viewportBox: { x, y, width, height },
    scrolledTo: wasJustScrolledTo(element),
  };
}

// A form's fields hide its own members by their names, so these go to the prototype.
const { getAttribute, getAttributeNames } = Element.prototype;

export function attributesOf(element: Element): [name: string, value: string][] {
  return getAttributeNames.call(element).map((name) => {
    const value = getAttribute.call(element, name) ?? "";
    return [name, name === "value" ? valueToKeep(element, value) : value];
  });
}

function briefly(element: Element): string {
  const id = getAttribute.call(element, "id");
  const firstClass = getAttribute.call(element, "class")?.match(/\S+/)?.[0];
  return element.localName + (id ? `#${id}` : "") + (firstClass ? `.${firstClass}` : "");
}

export function xpathOf(element: Element): string {
  const [localName, parentNode] = [element.localName, parentOf(element)];
  let position = 1;
  for (let before = element.previousElementSibling; before; before = before.previousElementSibling) {
    if (before.localName === localName) position++;
  }
  let twin = element.nextElementSibling;
  while (position === 1 && twin && twin.localName !== localName) twin = twin.nextElementSibling;
  const name = element instanceof HTMLElement ? localName : `*[local-name()="${localName}"]`;
  const step = position > 1 || twin ? `/${name}[${position}]` : `/${name}`;
  if (parentNode instanceof ShadowRoot) return `${xpathOf(parentNode.host)}/${step}`;
  return parentNode instanceof Element ? xpathOf(parentNode) + step : step;
}
