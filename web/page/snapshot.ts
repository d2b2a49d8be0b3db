// The page as a tree of roles, names and texts.

import {
  beginAriaCaches,
  endAriaCaches,
  getAriaExpanded,
  getAriaLevel,
  getAriaPressed,
  getAriaRole,
  getAriaSelected,
  getElementAccessibleName,
} from "ivya/utils";
import { checkedState, isControl, isEnabled, isToggleInput, valueIn } from "./controls";
import type { TreeNode } from "./protocol";
import { valueToKeep } from "./secrets";
import { collapse, isButtonInput } from "./text";
import { discoverRoots, drawnChildren, is } from "./tree";

const WITHOUT_MEANING = new Set(
  "generic none presentation rowgroup strong emphasis code time mark subscript superscript insertion deletion document".split(
    " ",
  ),
);
const WITHOUT_CONTENT = "script,style,noscript,template,textarea,select,svg,iframe";

/** The frames that the last snapshot met, in order, for Go to enter. */
let frames: Element[] = [];

export function snapshotFrame(index: number): Element | undefined {
  return frames[index];
}

function statesOf(element: Element, role: string): string[] {
  const checked = isToggleInput(element) || element.hasAttribute("aria-checked") ? checkedState(element) : false;
  const states = [
    role === "heading" && `level=${getAriaLevel(element)}`,
    checked === "mixed" ? "mixed" : checked && "checked",
    isControl(element) && !isEnabled(element) && "disabled",
    getAriaExpanded(element) === true && "expanded",
    getAriaPressed(element) === true && "pressed",
    getAriaSelected(element) && "selected",
  ];
  return states.filter((state) => typeof state === "string");
}

function valueShown(element: Element): string {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(", ");
  if (!is(element, "input,textarea") || isToggleInput(element) || isButtonInput(element)) return "";
  return valueToKeep(element, valueIn(element) ?? "");
}

function gather(element: Element, into: (TreeNode | string)[]): void {
  const { display, visibility } = getComputedStyle(element);
  if (element.getAttribute("aria-hidden") === "true" || (display !== "contents" && !element.checkVisibility())) return;
  const shown = visibility === "visible";
  const role = element.localName === "iframe" ? "iframe" : (getAriaRole(element) ?? "generic");
  const counts = shown && !WITHOUT_MEANING.has(role);
  const content = counts ? [] : into;
  const seam = display === "inline" && element.localName !== "br" ? "" : " ";
  content.push(seam);
  const folded = element instanceof HTMLDetailsElement && !element.open;
  for (const child of is(element, WITHOUT_CONTENT) ? [] : drawnChildren(element)) {
    if (child instanceof Element) gather(child, content);
    else if (child instanceof Text && shown && !folded) content.push(child.data);
  }
  content.push(seam);
  if (!counts) return;
  if (role === "iframe") frames.push(element);
  const name = collapse(getElementAccessibleName(element, false));
  into.push({
    role,
    name,
    value: collapse(valueShown(element)),
    states: statesOf(element, role),
    children: join(content),
  });
}

/** Joins neighbouring texts into one node. */
function join(parts: (TreeNode | string)[]): TreeNode[] {
  const nodes: TreeNode[] = [];
  let text = "";
  for (const part of [...parts, undefined]) {
    if (typeof part === "string") {
      text += part;
      continue;
    }
    if (collapse(text)) nodes.push({ role: "text", name: collapse(text) });
    if (part) nodes.push(part);
    text = "";
  }
  return nodes;
}

export function snapshot(root: Element): TreeNode {
  frames = [];
  discoverRoots();
  beginAriaCaches();
  try {
    const parts: (TreeNode | string)[] = [];
    gather(root, parts);
    return { role: "", name: "", children: join(parts) };
  } finally {
    endAriaCaches();
  }
}
