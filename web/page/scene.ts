// Describes a document to Go, which works out from it which element a locator means. Nothing is judged here.

import { getAriaRole, getElementAccessibleName } from "ivya/utils";
import { isControl, isShownByLabel } from "./controls";
import { attributesOf, xpathOf } from "./element";
import { digestOf, hold } from "./guide";
import { labelTextsOf, locate, testIdAttributes } from "./locate";
import type { Locator, Names, Pin } from "./protocol";
import { collapse, isButtonInput, TextReader } from "./text";
import { allRoots, drawnChildren, drawnParent, is, isVisible } from "./tree";

// These are driver.Flags.
const [PRESSABLE, EDITABLE, UNSEEN, SHADOW_HOST] = [1, 2, 4, 8];
const WITHOUT_CONTENT = new Set("script style noscript template head textarea select svg iframe".split(" "));
const FIELDS = new Set(["input", "select", "textarea"]);
const LONGEST_TEXT = 200;
const KEPT = /^(id|class|name|type|href|title|alt|placeholder|for|src|action|aria-(label|controls|haspopup)|data-.*)$/;

/** driver.SceneNode has the long names. */
interface SceneNode {
  p: number;
  t?: string;
  r?: string;
  x?: string;
  f?: number;
  c?: [number, number];
  a?: Record<string, string>;
  l?: number;
}

/** Those of the latest scene, by their nodes' places. */
let elements: Element[] = [];

function keptAttributes(element: Element, reader: TextReader): Record<string, string> | undefined {
  const isField = FIELDS.has(element.localName);
  if (!isField && !Element.prototype.hasAttributes.call(element) && element.localName !== "svg") return undefined;
  const kept: Record<string, string> = {};
  for (const [name, value] of attributesOf(element)) {
    if (testIdAttributes.includes(name)) kept.testid ??= value;
    else if (KEPT.test(name) && value.length <= LONGEST_TEXT) kept[name] = value;
  }
  if (is(element, "input[type=radio][value],input[type=checkbox][value],button[value]"))
    kept.value = element.getAttribute("value") ?? "";
  if (isField || is(element, "[aria-labelledby]")) kept.label = collapse(labelTextsOf(element, reader)[0] ?? "");
  if (element.localName === "svg") {
    kept.href = element.querySelector("use")?.href.baseVal ?? "";
    kept.title = element.querySelector("title")?.textContent ?? "";
    kept.shape = element.querySelector("path")?.getAttribute("d")?.slice(0, 60) ?? "";
  }
  return kept;
}

class Painter {
  readonly nodes: SceneNode[] = [];
  private readonly reader = new TextReader();
  private readonly modals = new Set(allRoots().flatMap((root) => [...root.querySelectorAll("dialog:modal")]));
  readonly labels: [SceneNode, Element][] = [];

  /** underPointer is true inside something pressable, which lends its cursor to all that is in it. */
  add(element: Element, parent: number, underPointer: boolean, isLive: boolean): void {
    const tag = element.localName;
    const isDrawn = element.checkVisibility();
    const isHiddenField = FIELDS.has(tag) && (isShownByLabel(element) || is(element, "[type=file]"));
    if (!isDrawn && !isHiddenField && getComputedStyle(element).display !== "contents") return;
    const node: SceneNode = { p: parent, t: tag, a: keptAttributes(element, this.reader) };
    const at = this.nodes.push(node) - 1;
    elements[at] = element;
    const live = (isLive || this.modals.has(element)) && !(element as HTMLElement).inert;
    const isPlain = (tag === "div" || tag === "span") && !element.hasAttribute("role");
    if (!isPlain) node.r = getAriaRole(element) ?? undefined;
    const isPressable =
      (!isPlain && (tag === "a" || isControl(element))) ||
      (node.a !== undefined && is(element, "[onclick],[draggable=true],[contenteditable]")) ||
      (!underPointer && getComputedStyle(element).cursor === "pointer");
    let flags = (isPressable ? PRESSABLE : 0) | (element.shadowRoot ? SHADOW_HOST : 0) | (live ? 0 : UNSEEN);
    if (isPressable || tag === "label" || tag === "iframe") {
      const { x, y, width, height } = element.getBoundingClientRect();
      node.c = [Math.round(x + width / 2 + scrollX), Math.round(y + height / 2 + scrollY)];
      if (!(width * height > 0 ? element.checkVisibility({ visibilityProperty: true }) : isVisible(element)))
        flags |= UNSEEN;
      if (is(element, "textarea,[contenteditable]:not([contenteditable=false])")) flags |= EDITABLE;
    }
    node.f = flags || undefined;
    if (element instanceof HTMLLabelElement && element.control) this.labels.push([node, element.control]);
    if (isButtonInput(element)) this.addText(element.value, at);
    // What has been typed is no part of what a field is.
    if (WITHOUT_CONTENT.has(tag) || flags & EDITABLE) return;
    for (const child of drawnChildren(element)) {
      if (child instanceof Element) this.add(child, at, underPointer || isPressable, live);
      else if (child instanceof Text) this.addText(child.data, at);
    }
  }

  addBody(): void {
    this.add(document.body ?? document.documentElement, -1, false, this.modals.size === 0);
  }

  /** Texts in a row are one, however a framework has split them. Cutting waits for a space, so as not to halve a secret. */
  private addText(data: string, parent: number): void {
    const end = data.indexOf(" ", LONGEST_TEXT);
    const text = collapse(end < 0 ? data : data.slice(0, end));
    const last = this.nodes.at(-1);
    if (text && last?.p === parent && !last.t) last.x += ` ${text}`;
    else if (text) this.nodes.push({ p: parent, x: text });
  }
}

/** It is sent as one text, which the protocol carries many times faster than as many objects. */
export function scene(locator: Locator): string {
  const plain = { ...locator, guide: undefined };
  const shown = locate(plain, "toggles");
  const matches = shown.length > 0 ? shown : locate(plain, "all").filter((each) => is(each, "input[type=file]"));
  const scopes = locator.within ? locate(locator.within, "visible") : [];
  elements = [];
  const painter = new Painter();
  painter.addBody();
  const places = new Map<Element, number>();
  elements.forEach((element, at) => void places.set(element, at));
  for (const [label, control] of painter.labels) label.l = places.get(control);
  // A part of a drawing stands for the drawing.
  const placesOf = (some: Element[]): number[] =>
    some.flatMap((each) => places.get(each) ?? places.get(each.closest("svg") as Element) ?? []);
  const language = document.documentElement.lang;
  return JSON.stringify({ language, nodes: painter.nodes, matches: placesOf(matches), scopes: placesOf(scopes) });
}

function elementAt(node: number): Element {
  return elements[node] ?? document.createElement("div");
}

export function names(node: number): Names {
  const element = elementAt(node);
  const steps: string[] = [];
  for (let each: Element | null = element; each && each !== document.documentElement; each = drawnParent(each)) {
    const { localName } = each;
    const twins = [...(each.parentNode?.children ?? [])].filter((sibling) => sibling.localName === localName);
    steps.unshift(CSS.escape(localName) + (twins.length > 1 ? `:nth-of-type(${twins.indexOf(each) + 1})` : ""));
  }
  return {
    name: collapse(getElementAccessibleName(element, !isVisible(element))),
    labels: labelTextsOf(element, new TextReader()).map(collapse),
    xpath: element.getRootNode() === document ? xpathOf(element) : "",
    steps,
  };
}

export function exact({ node, locators, enough }: { node: number; locators: Locator[]; enough: number }): number[] {
  const element = elementAt(node);
  const reach = isVisible(element) ? "visible" : "all";
  const found: number[] = [];
  for (const [at, locator] of locators.entries()) {
    if (found.length >= enough) break;
    const matches = locate(locator, reach);
    if (matches.length === 1 && matches[0] === element) found.push(at);
  }
  return found;
}

export function holdNode({ node, pin }: { node: number; pin: Pin }): { token: string; digest: string } {
  return { token: hold(elementAt(node)), digest: digestOf(elementAt(node), pin) };
}
