// Finds the elements that a style sheet shows only while something else is hovered.

import { boxesOf, closest, drawnChildren, drawnParent, encloses, is, isVisible } from "./tree";

const SHOWING = `display visibility pointer-events max-height height max-width width transform translate clip-path left
  right top bottom`.split(/\s+/);
const HOVERS_ANOTHER = /(?<!\\):hover[^,]*[\s>+~][^\s,]/;

const known = new WeakMap<CSSStyleSheet, { count: number; selectors: string[] }>();

function gather(rules: CSSRuleList, outer: string, into: string[]): void {
  for (const rule of rules) {
    let selector = outer;
    if (rule instanceof CSSStyleRule) selector = outer ? rule.selectorText.replaceAll("&", outer) : rule.selectorText;
    const { style, cssRules } = rule as Partial<CSSStyleRule>;
    if (style && selector.includes(":hover") && SHOWING.some((name) => style.getPropertyValue(name))) {
      for (const each of selector.split(/,(?![^(]*\))/)) {
        if (HOVERS_ANOTHER.test(each.trim()) && !each.includes("::"))
          into.push(each.replace(/(?<!\\):hover/g, ":is(*)"));
      }
    }
    if (cssRules?.length) gather(cssRules, selector.includes(",") ? `:is(${selector})` : selector, into);
  }
}

/** Gives undefined for a sheet of another origin, which cannot be read. */
function selectorsIn(sheet: CSSStyleSheet): string[] | undefined {
  try {
    const count = sheet.cssRules.length;
    if (known.get(sheet)?.count !== count) {
      const selectors: string[] = [];
      gather(sheet.cssRules, "", selectors);
      known.set(sheet, { count, selectors });
    }
    return known.get(sheet)?.selectors;
  } catch {
    return undefined;
  }
}

/** The rules as they are now, for any number of questions. */
export class HoverRules {
  private readonly byRoot = new Map<Node, string>();
  /** False once a sheet could not be read. */
  areComplete = true;

  private selectorFor(root: Document | ShadowRoot): string {
    if (!this.byRoot.has(root)) {
      const each = [...(root.styleSheets ?? []), ...(root.adoptedStyleSheets ?? [])].map(selectorsIn);
      this.areComplete &&= !each.includes(undefined);
      // A selector that is not valid is passed over inside :is().
      this.byRoot.set(root, `:is(${each.flatMap((selectors) => selectors ?? []).join()})`);
    }
    return this.byRoot.get(root) ?? "";
  }

  show(element: Element): boolean {
    return is(element, this.selectorFor(element.getRootNode() as Document | ShadowRoot));
  }

  shownIn(root: Document | ShadowRoot): Element[] {
    return [...root.querySelectorAll(this.selectorFor(root))];
  }
}

/** The nearest element around one that would still be there to hover without it. */
export function hostOf(shown: Element): Element | null {
  const isApart = /absolute|fixed/.test(getComputedStyle(shown).position);
  const isOther = (child: Node): boolean =>
    child instanceof Element ? !encloses(child, shown) && isVisible(child) : child.textContent?.trim() !== "";
  return closest(
    drawnParent(shown),
    (each) => boxesOf(each).length > 0 && (isApart || [...drawnChildren(each)].some(isOther)),
  );
}
