// CSS and XPath, seeing through shadow roots.

import { Refusal } from "./protocol";
import { allRoots, descendants, hasShadowRoots, is } from "./tree";

export type Scope = Element | Document;

function refusing<T>(kind: string, source: string, evaluate: () => T): T {
  try {
    return evaluate();
  } catch {
    throw new Refusal({ code: "invalid", found: `${JSON.stringify(source)} is not ${kind}` });
  }
}

/** For selectors of our own, which have no combinators. */
export function selectSimple(scope: Scope, selector: string): Element[] {
  if (!hasShadowRoots()) return [...scope.querySelectorAll(selector)];
  return descendants(scope).filter((element) => is(element, selector));
}

export function selectCss(scope: Scope, css: string): Element[] {
  const plain = refusing("a CSS selector", css, () => [...scope.querySelectorAll(css)]);
  if (!hasShadowRoots()) return plain;
  const known = new Set(plain);
  const chains = splitOutside(css, /^,/).map(parseChain);
  return descendants(scope).filter((element) => known.has(element) || chains.some((chain) => fits(element, chain)));
}

/** Splits at a separator, except inside quotes, brackets and parentheses. */
function splitOutside(css: string, separator: RegExp): string[] {
  const parts = [""];
  let depth = 0;
  for (const token of css.match(/\\[\da-f]{1,6} ?|\\.|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|\s*[,>+~]\s*|\s+|./gis) ?? []) {
    if (token === "(" || token === "[") depth++;
    if (token === ")" || token === "]") depth--;
    if (depth === 0 && separator.test(token.trim())) parts.push(token.trim() === ">" ? ">" : "");
    else parts[parts.length - 1] += token;
  }
  return parts;
}

interface ChainLink {
  selector: string;
  /** The link before this one must be the parent, and not just any ancestor. */
  isChild: boolean;
}

function parseChain(css: string): ChainLink[] {
  return splitOutside(css.trim(), /^>?$/).map((part) => ({
    selector: part.replace(/^>/, ""),
    isChild: part[0] === ">",
  }));
}

function fits(element: Element, chain: ChainLink[]): boolean {
  const last = chain.at(-1);
  if (!last || last.selector.includes(":scope") || !is(element, last.selector)) return false;
  if (chain.length === 1) return true;
  const before = chain.slice(0, -1);
  for (let outer = parentOrHost(element); outer; outer = last.isChild ? null : parentOrHost(outer)) {
    if (fits(outer, before)) return true;
  }
  return false;
}

function parentOrHost(element: Element): Element | null {
  return element.parentNode instanceof ShadowRoot ? element.parentNode.host : element.parentElement;
}

export function selectXPath(scope: Scope, xpath: string): Element[] {
  const evaluate = (expression: string, context: Node): Element[] => {
    const result = refusing("an XPath that gives elements", xpath, () =>
      document.evaluate(expression, context, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE),
    );
    const nodes = Array.from({ length: result.snapshotLength }, (_, index) => result.snapshotItem(index));
    return nodes.flatMap((node) => (node instanceof Element ? node : (node?.parentElement ?? [])));
  };
  const own = evaluate(scope instanceof Element ? xpath.replace(/^(\(*)\/\//, "$1.//") : xpath, scope);
  if (!hasShadowRoots() || !/^\.?\/\//.test(xpath)) return own;
  // From a node in a shadow tree, // starts at that tree's root.
  const tops = allRoots().flatMap((root) => (root instanceof ShadowRoot ? (root.firstElementChild ?? []) : []));
  const found = new Set([...own, ...tops.flatMap((top) => evaluate(xpath.replace(/^\./, ""), top))]);
  return descendants(scope).filter((element) => found.has(element));
}
