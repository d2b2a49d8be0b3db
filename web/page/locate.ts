// Finds the elements that a locator matches.

import {
  beginAriaCaches,
  endAriaCaches,
  getAriaLabelledByElements,
  getAriaRole,
  getElementAccessibleName,
} from "ivya/utils";
import { isControl, isShownByLabel, listsOwnedBy, MAY_BE_CONTROL } from "./controls";
import { heldAs } from "./guide";
import { filterLikelyFirst, mayHaveText, mayHoldText } from "./prefilter";
import type { Locator, TextMatch } from "./protocol";
import { resolveRef } from "./refs";
import { type Scope, selectCss, selectSimple, selectXPath } from "./selectors";
import { collapse, TextReader, textTest } from "./text";
import { closest, discoverRoots, drawnParent, encloses, isVisible, labelsOf } from "./tree";

const USUAL_TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-qa", "data-cy"];
export let testIdAttributes = USUAL_TEST_IDS;

export function setTestIds(attributes = USUAL_TEST_IDS): void {
  testIdAttributes = attributes;
}

const MAY_HAVE_LABEL = "input,select,textarea,button,meter,output,progress,[aria-label],[aria-labelledby]";

/** The tags that can have a role without saying so. For other roles every element is asked. */
const TAGS_OF_ROLE: Record<string, string> = {
  button: "button,input",
  link: "a,area",
  textbox: "input,textarea",
  searchbox: "input",
  checkbox: "input",
  radio: "input",
  combobox: "input,select",
  option: "option",
  heading: "h1,h2,h3,h4,h5,h6",
  row: "tr",
  listitem: "li",
  dialog: "dialog",
};

/** Which elements count: visible ones, also checkboxes that only their label shows, or all. */
export type Reach = "visible" | "toggles" | "all";

function searching<T>(reach: Reach, use: (search: Search) => T): T {
  discoverRoots();
  beginAriaCaches();
  try {
    return use(new Search(reach));
  } finally {
    endAriaCaches();
  }
}

export function locate(locator: Locator, reach: Reach): Element[] {
  return searching(reach, (search) => search.find(locator, false));
}

/** The first match inside each scope. */
export function locateInEach(locator: Locator, scopes: Element[], reach: Reach): (Element | undefined)[] {
  return searching(reach, (search) => scopes.map((scope) => search.find(locator, false, scope)[0]));
}

const CHOICE_ROLES = ["option", "menuitem", "menuitemradio", "menuitemcheckbox", "treeitem"];
let opening: { control: Element; shownBefore: WeakSet<Element> } | undefined;

/** A dropdown's options may be anywhere and have no role. They are then the texts that opening it brings into view. */
export function noteOpening(control: Element, options: string[]): void {
  const shown = options.flatMap((option) => locate({ text: { equals: option } }, "visible"));
  opening = { control, shownBefore: new WeakSet([...shown, ...choicesIn(document)]) };
}

function choicesIn(scope: Scope): Element[] {
  return selectSimple(scope, "[role]").filter(
    (each) => CHOICE_ROLES.includes(getAriaRole(each) ?? "") && isVisible(each),
  );
}

export function labelTextsOf(element: Element, reader: TextReader): string[] {
  const labels = [...(getAriaLabelledByElements(element) ?? []), ...labelsOf(element)];
  const texts = labels.map((label) => reader.ofLabel(label));
  if (texts.length > 1) texts.push(texts.join(" "));
  return [...texts, element.getAttribute("aria-label") ?? ""].filter((text) => collapse(text) !== "");
}

/** Drops the elements that enclose another of the list. */
function innermost(elements: Element[]): Element[] {
  const outer = new Set<Element>();
  for (const element of elements) {
    for (let above = drawnParent(element); above && !outer.has(above); above = drawnParent(above)) outer.add(above);
  }
  return elements.filter((element) => !outer.has(element));
}

type Test = (element: Element) => boolean;

class Search {
  private readonly reader: TextReader;

  constructor(private readonly reach: Reach) {
    this.reader = new TextReader(reach === "all");
  }

  find(locator: Locator, asScope: boolean, root: Scope = document): Element[] {
    if (locator.guide?.held) return heldAs(locator.guide.held).filter((each) => this.isReached(each));
    if (locator.ref)
      return resolveRef(locator.ref, (from) => this.find(from, false)).filter(
        (each) => asScope || this.isReached(each),
      );
    if (locator.choice) return this.byChoice(locator.choice);
    // A selector that is wrong must say so even where there is nothing to try it on.
    if (locator.within && (locator.css ?? locator.xpath)) candidates(locator, document.createElement("div"));
    const scopes = locator.within ? this.find(locator.within, true, root) : [root];
    // A container may have no area of its own; what matters then is whether the target in it is visible.
    const counts: Test = (element) => this.isReached(element) || (asScope && !locator.nth && element.checkVisibility());
    const matches =
      locator.bare === undefined ? this.byKeys(locator, scopes, counts) : this.byWords(locator.bare, scopes, counts);
    return locator.nth ? matches.slice(locator.nth - 1, locator.nth) : matches;
  }

  private isReached(element: Element): boolean {
    return this.reach === "all" || isVisible(element) || (this.reach === "toggles" && isShownByLabel(element));
  }

  private byChoice(choice: string): Element[] {
    const owned = opening ? listsOwnedBy(opening.control) : [];
    const isOurs = (element: Element): boolean =>
      owned.length > 0
        ? owned.some((list) => encloses(list, element))
        : !opening?.shownBefore.has(element) ||
          (element !== opening.control && encloses(opening.control, element) && element.hasAttribute("role"));
    const hasValue = (element: Element): boolean =>
      ["data-value", "value"].some((name) => element.getAttribute(name) === choice);
    const ways = [
      () => choicesIn(document).filter(this.nameTest({ equals: choice })),
      () =>
        this.find({ text: { equals: choice } }, false).filter(
          (each) =>
            !closest(
              each,
              (outer) => outer !== each && outer.hasAttribute("role") && !!opening?.shownBefore.has(outer),
            ),
        ),
      () =>
        selectSimple(document, "[data-value],li[value],[role][value]").filter(
          (each) => hasValue(each) && isVisible(each),
        ),
    ];
    for (const way of ways) {
      const found = way().filter(isOurs);
      if (found.length > 0) return found;
    }
    return [];
  }

  private byWords(words: string, scopes: Scope[], counts: Test): Element[] {
    const match = { equals: words };
    const [hasName, hasLabel] = [this.nameTest(match), this.labelTest(match)];
    const controls = filterLikelyFirst(
      inAll(scopes, (scope) => selectSimple(scope, `${MAY_BE_CONTROL},iframe`)),
      match,
      (element) =>
        (isControl(element) || element.localName === "iframe") &&
        counts(element) &&
        (hasName(element) || (!isAriaHidden(element) && hasLabel(element))),
    );
    return controls.length > 0 ? innermost(controls) : this.byKeys({ text: match }, scopes, counts);
  }

  private byKeys(locator: Locator, scopes: Scope[], counts: Test): Element[] {
    const { role, name, label, placeholder, text, testid } = locator;
    const tests = [
      text && mayHaveText(text),
      testid && attributeTest(testIdAttributes, testid),
      placeholder && attributeTest(["placeholder", "aria-placeholder", "data-placeholder"], placeholder),
      role !== undefined && this.roleTest(role),
      counts,
      label && this.labelTest(label),
      text && this.textTest(text),
      name && this.nameTest(name),
    ].filter((test) => typeof test === "function");
    const matches = filterLikelyFirst(
      inAll(scopes, (scope) => candidates(locator, scope)),
      name,
      (element) => tests.every((test) => test(element)),
    );
    if (name && role === undefined) {
      // A cell or a heading takes its name from the control inside it.
      const controls = matches.filter(isControl);
      return innermost(controls.length > 0 ? controls : matches);
    }
    return text ? innermost(matches) : matches;
  }

  private roleTest(role: string): Test {
    return (element) => getAriaRole(element) === role && (this.reach === "all" || !isAriaHidden(element));
  }

  private nameTest(match: TextMatch): Test {
    const test = textTest(match, true);
    return (element) => {
      const withHidden = this.reach !== "visible" && !isVisible(element);
      return test(getElementAccessibleName(element, withHidden));
    };
  }

  private labelTest(match: TextMatch): Test {
    const test = textTest(match, true);
    // "Email *" and "Email:" are both the label Email.
    return (element) =>
      labelTextsOf(element, this.reader).some((text) => test(text) || test(collapse(text).replace(/[\s*:：]+$/, "")));
  }

  private textTest(match: TextMatch): Test {
    const test = textTest(match, true);
    return (element) => test(this.reader.of(element));
  }
}

function isAriaHidden(element: Element): boolean {
  return closest(element, (each) => each.getAttribute("aria-hidden") === "true") !== null;
}

function attributeTest(names: string[], match: TextMatch): Test {
  const test = textTest(match, true);
  return (element) => names.some((name) => element.hasAttribute(name) && test(element.getAttribute(name) ?? ""));
}

function inAll(scopes: Scope[], select: (scope: Scope) => Element[]): Element[] {
  return [...new Set(scopes.flatMap(select))];
}

/** Narrows the page by the cheapest key. The list may hold more than the matches, but css and xpath are exact. */
function candidates({ css, xpath, testid, placeholder, role, label, text }: Locator, scope: Scope): Element[] {
  if (css !== undefined && xpath !== undefined) {
    const byXPath = new Set(selectXPath(scope, xpath));
    return selectCss(scope, css).filter((element) => byXPath.has(element));
  }
  if (css !== undefined) return selectCss(scope, css);
  if (xpath !== undefined) return selectXPath(scope, xpath);
  if (testid) return selectSimple(scope, testIdAttributes.map((name) => `[${CSS.escape(name)}]`).join());
  if (placeholder) return selectSimple(scope, "[placeholder],[aria-placeholder],[data-placeholder]");
  if (role !== undefined && role in TAGS_OF_ROLE) return selectSimple(scope, `${TAGS_OF_ROLE[role]},[role]`);
  if (label) return selectSimple(scope, MAY_HAVE_LABEL);
  if (text && role === undefined) return mayHoldText(scope, text);
  return selectSimple(scope, "*");
}
