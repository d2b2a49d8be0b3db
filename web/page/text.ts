// Text as a person reads it, and matching against it.

import { Refusal, type TextMatch } from "./protocol";
import { drawnChildren } from "./tree";

/** Stands between blocks, such as table cells, whose texts may be read with a space or without one. */
const SEAM = "\uffff";
// Soft hyphens, zero-width and direction marks, and the private characters that icon fonts use.
const UNREAD = /[\u00ad\u200b\u200e\u200f\u2066-\u2069\ufeff\p{Co}]/gu;
const WITHOUT_TEXT = new Set(["script", "style", "noscript", "template", "head", "title", "textarea", "iframe"]);

// Most text is printable ASCII with single spaces, and one test is far cheaper than four passes.
const NEEDS_WORK = /[^ -~]|^ | $| {2}/;

export function collapse(text: string): string {
  if (!NEEDS_WORK.test(text)) return text;
  return text
    .replace(UNREAD, "")
    .replace(/[\s\uffff]+/g, " ")
    .trim()
    .normalize();
}

export type TextTest = (text: string) => boolean;

export function textTest(match: TextMatch, ignoreCase: boolean): TextTest {
  if (match.matches !== undefined) {
    const pattern = compile(match.matches, ignoreCase);
    return (text) => pattern.test(collapse(text));
  }
  const fold = ignoreCase ? (text: string): string => collapse(text).toLowerCase() : collapse;
  const wanted = fold(match.equals ?? match.contains ?? "");
  if (match.equals === undefined) return (text) => fold(text).includes(wanted);
  return (text) => fold(text) === wanted || (text.includes(SEAM) && fold(text.replaceAll(SEAM, "")) === wanted);
}

function compile(source: string, ignoreCase: boolean): RegExp {
  const body = source.replace(/^\(\?i\)/, "");
  // The u flag is needed for \p{L}, but refuses harmless escapes such as \-.
  const flags = (ignoreCase || body !== source ? "i" : "") + (/\\[pP]\{|\\u\{/.test(body) ? "u" : "");
  try {
    return new RegExp(body, flags);
  } catch (error) {
    throw new Refusal({ code: "invalid", found: (error as Error).message });
  }
}

export function describeMatch({ equals, contains, matches }: TextMatch): string {
  if (equals !== undefined) return JSON.stringify(equals);
  return contains === undefined ? `matching /${matches}/` : `containing ${JSON.stringify(contains)}`;
}

export function isButtonInput(element: Element): element is HTMLInputElement {
  return element instanceof HTMLInputElement && ["button", "submit", "reset"].includes(element.type);
}

/** Reads elements' texts, each once. It is good for one look at a page that does not change meanwhile. */
export class TextReader {
  private readonly known = new Map<Element, string>();

  constructor(private readonly withHidden = false) {}

  /** The text is not yet collapsed. */
  of(element: Element): string {
    let text = this.known.get(element);
    if (text === undefined) {
      text = this.read(element, getComputedStyle(element));
      this.known.set(element, text);
    }
    return text;
  }

  /** A label's own words, without those of the field inside it. */
  ofLabel(label: Element): string {
    return this.read(label, getComputedStyle(label), true);
  }

  private read(element: Element, style: CSSStyleDeclaration, withoutFields = false): string {
    if (WITHOUT_TEXT.has(element.localName)) return "";
    if (element instanceof HTMLSelectElement) {
      return withoutFields ? "" : [...element.selectedOptions].map((option) => option.label).join(" ");
    }
    if (isButtonInput(element)) return element.value;
    const shown = this.withHidden || style.visibility === "visible";
    const folded = !this.withHidden && element instanceof HTMLDetailsElement && !element.open;
    let text = "";
    for (const child of drawnChildren(element)) {
      if (folded && !(child instanceof Element && child.localName === "summary")) continue;
      if (child instanceof Text && shown) text += child.data;
      if (child instanceof Element) text += this.readChild(child, withoutFields);
    }
    return text;
  }

  private readChild(child: Element, withoutFields: boolean): string {
    if (child.localName === "br") return " ";
    const style = getComputedStyle(child);
    const { display } = style;
    if (display === "none" && !this.withHidden) return "";
    const text = withoutFields ? this.read(child, style, true) : this.of(child);
    return display === "inline" || display === "contents" || display === "none" ? text : SEAM + text + SEAM;
  }
}
