// A correction to the library that computes accessible names.

/**
 * The library reads ::before and ::after even where they are hidden, as in tabs that reserve the width of their bold
 * caption. It asks the window for styles, and this world's window is ours to change.
 */
export function ignoreHiddenPseudoElements(): void {
  const styleOf = getComputedStyle;
  window.getComputedStyle = (element, pseudo) => {
    const style = styleOf(element, pseudo);
    const isHidden = pseudo && style.content !== "none" && (style.visibility !== "visible" || style.display === "none");
    return isHidden ? ({ content: "none" } as CSSStyleDeclaration) : style;
  };
}
