// Describes a document to Go, which works out from it which element a locator means. Nothing is judged here.

import { getAriaRole, getElementAccessibleName } from "ivya/utils";
import { isControl, isShownByLabel, isToggleInput, valueIn } from "./controls";
import { xpathOf } from "./element";
import { digestOf, hold } from "./guide";
import { labelTextsOf, locate, testIdAttributes } from "./locate";
import type { Locator, Names, Pin } from "./protocol";
import { valueToKeep } from "./secrets";
import { collapse, isButtonInput, TextReader } from "./text";
import { allRoots, drawnChildren, drawnParent, hasShadowRoots, is, isVisible, labelsOf } from "./tree";

// These are driver.Flags.
const [PRESSABLE, EDITABLE, UNSEEN] = [1, 2, 4];
export const INVISIBLE = 8;
const { getAttribute, getAttributeNames } = Element.prototype;
const WITHOUT_CONTENT = new Set("script style noscript template head textarea select svg iframe".split(" "));
const FIELDS = new Set(["input", "select", "textarea"]);
const LONGEST_TEXT = 200;
const KEPT =
  /^(id|class|name|type|href|title|alt|placeholder|for|src|action|aria-(label|controls|haspopup|hidden)|data-.*)$/;

/** driver.SceneNode has the long names. */
export interface SceneNode {
  p: number;
  t?: string;
  r?: string;
  x?: string;
  w?: string;
  f?: number;
  c?: [number, number];
  a?: Record<string, string>;
  l?: number;
}

/** Those of the latest scene, by their nodes' places. */
let elements: Element[] = [];

function keptAttributes(element: Element, tag: string, reader: TextReader): Record<string, string> | undefined {
  const names = getAttributeNames.call(element);
  const isField = FIELDS.has(tag);
  if (names.length === 0 && !isField && tag !== "svg") return undefined;
  const kept: Record<string, string> = {};
  for (const name of names) {
    const key = testIdAttributes.includes(name) ? "testid" : KEPT.test(name) && name;
    const value = key && getAttribute.call(element, name);
    if (key && value && value.length <= LONGEST_TEXT) kept[key] ??= value;
  }
  if (isToggleInput(element)) kept.value = element.getAttribute("value") ?? "";
  if (names.includes("aria-labelledby") || (isField && labelsOf(element).length > 0))
    kept.label = collapse(labelTextsOf(element, reader)[0] ?? "");
  if (tag === "svg") {
    kept.href = element.querySelector("use")?.href.baseVal ?? "";
    kept.title = element.querySelector("title")?.textContent ?? "";
    kept.shape = element.querySelector("path")?.getAttribute("d")?.slice(0, 60) ?? "";
  }
  return kept;
}

interface Nature {
  role?: string;
  isPressable: boolean;
  isEditable: boolean;
}

/** The role of these depends on what they have and where they are. */
const WITH_ROLES_OF_THEIR_OWN = new Set("header footer section form select img th".split(" "));
const TELLING = ["role", "type", "contenteditable", "draggable", "onclick", "href"];

export class Painter {
  readonly nodes: SceneNode[] = [];
  /** By their nodes' places. */
  readonly elements: Element[] = [];
  protected readonly reader = new TextReader();
  readonly modals = new Set(allRoots().flatMap((root) => [...root.querySelectorAll("dialog:modal")]));
  private readonly natures = new Map<string, Nature>();
  private readonly scroll = { x: scrollX, y: scrollY };
  private readonly isComposed = hasShadowRoots();
  readonly labels: [SceneNode, Element][] = [];
  private lastData = "";

  /** Working it out is the costliest part of a scene, and a page has few sorts of element. */
  private natureOf(element: Element, tag: string, isBare: boolean): Nature {
    const told = (name: string, at: number): unknown => {
      const value = getAttribute.call(element, name);
      return at < 4 ? value : value !== null;
    };
    const sort = isBare ? tag : tag + TELLING.map(told).join();
    let nature = WITH_ROLES_OF_THEIR_OWN.has(tag) ? undefined : this.natures.get(sort);
    if (!nature) {
      const isEditable = is(element, "textarea,[contenteditable]:not([contenteditable=false])");
      const isPressable = tag === "a" || isControl(element) || is(element, "[onclick],[draggable=true]");
      nature = { role: getAriaRole(element) ?? undefined, isPressable, isEditable };
      this.natures.set(sort, nature);
    }
    return nature;
  }

  /** underPointer is true inside something pressable, which lends its cursor to all that is in it. */
  add(element: Element, parent: number, underPointer: boolean, isLive: boolean): void {
    const tag = element.localName;
    const isShown = element.checkVisibility({ visibilityProperty: true });
    if (!isShown && !element.checkVisibility() && getComputedStyle(element).display !== "contents") {
      if (!isShownByLabel(element) && !is(element, "input[type=file]")) return;
    }
    const attributes = keptAttributes(element, tag, this.reader);
    const { role, isEditable, ...nature } = this.natureOf(element, tag, !attributes);
    const node: SceneNode = { p: parent, t: tag, r: role, a: attributes };
    const at = this.nodes.push(node) - 1;
    this.elements[at] = element;
    const live = (isLive || this.modals.has(element)) && !(attributes && (element as HTMLElement).inert);
    const isPressable = nature.isPressable || (!underPointer && getComputedStyle(element).cursor === "pointer");
    let flags = (isPressable ? PRESSABLE : 0) | (isEditable ? EDITABLE : 0) | (live ? 0 : UNSEEN);
    if (!isShown && getComputedStyle(element).visibility !== "visible") flags |= INVISIBLE;
    if (isPressable || tag === "label" || tag === "iframe") {
      const { x, y, width, height } = element.getBoundingClientRect();
      node.c = [Math.round(x + width / 2 + this.scroll.x), Math.round(y + height / 2 + this.scroll.y)];
      if (!(width * height > 0 ? isShown : isVisible(element))) flags |= UNSEEN;
    }
    node.f = flags || undefined;
    if (attributes && (isEditable || role === "textbox"))
      attributes.content = valueToKeep(element, collapse(valueIn(element) ?? "")).slice(0, LONGEST_TEXT);
    if (element instanceof HTMLLabelElement && element.control) this.labels.push([node, element.control]);
    if (tag === "input" && isButtonInput(element)) this.addText(element.value, at);
    // What has been typed is no part of what a field is.
    if (WITHOUT_CONTENT.has(tag) || isEditable) return;
    const addChild = (child: Node): void => {
      if (child instanceof Text) this.addText(child.data, at);
      else if (child instanceof Element) this.add(child, at, underPointer || isPressable, live);
    };
    if (this.isComposed || tag === "form") for (const child of drawnChildren(element)) addChild(child);
    else for (let child = element.firstChild; child; child = child.nextSibling) addChild(child);
  }

  addBody(): void {
    this.add(document.body ?? document.documentElement, -1, false, this.modals.size === 0);
  }

  /** Texts in a row are one, however a framework has split them. Cutting waits for a space, so as not to halve a secret. */
  private addText(data: string, parent: number): void {
    const end = data.indexOf(" ", LONGEST_TEXT);
    const text = collapse(end < 0 ? data : data.slice(0, end));
    const last = this.nodes.at(-1);
    if (last?.p === parent && !last.t) {
      this.lastData += data;
      if (!text) return;
      last.x += ` ${text}`;
      last.w = collapse(this.lastData);
    } else if (text) {
      this.lastData = data;
      this.nodes.push({ p: parent, x: text });
    }
  }
}

/** It is sent as one text, which the protocol carries many times faster than as many objects. */
export function scene(locator: Locator): string {
  const plain = { ...locator, guide: undefined };
  const shown = locate(plain, "toggles");
  const matches = shown.length > 0 ? shown : locate(plain, "all").filter((each) => is(each, "input[type=file]"));
  const scopes = locator.within ? locate(locator.within, "visible") : [];
  const painter = new Painter();
  painter.addBody();
  adoptScene(painter);
  const places = new Map<Element, number>();
  if (painter.labels.length + matches.length + scopes.length > 0)
    elements.forEach((element, at) => void places.set(element, at));
  for (const [label, control] of painter.labels) label.l = places.get(control);
  // A part of a drawing stands for the drawing.
  const placesOf = (some: Element[]): number[] =>
    some.flatMap((each) => places.get(each) ?? places.get(each.closest("svg") as Element) ?? []);
  const language = document.documentElement.lang;
  return JSON.stringify({ language, nodes: painter.nodes, matches: placesOf(matches), scopes: placesOf(scopes) });
}

/** Makes a painter's nodes those that later calls mean. */
export function adoptScene(painter: Painter): void {
  elements = painter.elements;
}

function elementAt(node: number): Element {
  return elements[node] ?? document.createElement("div");
}

export function names(node: number): Names {
  return namesOf(elementAt(node));
}

export function namesOf(element: Element): Names {
  const isShort = (element.textContent ?? "").length < 5 * LONGEST_TEXT;
  const steps: string[] = [];
  for (let each: Element | null = element; each && each !== document.documentElement; each = drawnParent(each)) {
    const { localName } = each;
    const twins = [...(each.parentNode?.children ?? [])].filter((sibling) => sibling.localName === localName);
    steps.unshift(CSS.escape(localName) + (twins.length > 1 ? `:nth-of-type(${twins.indexOf(each) + 1})` : ""));
  }
  return {
    name: collapse(getElementAccessibleName(element, !isVisible(element))),
    labels: labelTextsOf(element, new TextReader()).map(collapse),
    text: isShort ? collapse(new TextReader().of(element)) : "",
    xpath: element.getRootNode() === document ? xpathOf(element) : "",
    steps,
  };
}

export function firstExact({ node, locators }: { node: number; locators: Locator[] }): number {
  const element = elementAt(node);
  const reach = isVisible(element) ? "visible" : "all";
  return locators.findIndex((locator) => {
    const matches = locate(locator, reach);
    return matches.length === 1 && matches[0] === element;
  });
}

export function holdNode({ node, pin }: { node: number; pin: Pin }): { token: string; digest: string } {
  return { token: hold(elementAt(node)), digest: digestOf(elementAt(node), pin) };
}
