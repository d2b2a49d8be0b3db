// Runs axe-core, which Go has put into this world.

import type Axe from "axe-core";
import { picked } from "./pick";
import type { Violation } from "./protocol";

declare const axe: typeof Axe;

const PAGE_RULES = ["bypass", "document-title", "html-has-lang", "landmark-one-main", "page-has-heading-one", "region"];

export async function audit({ tags, framed }: { tags: string[]; framed: boolean }): Promise<Violation[]> {
  const runOnly = tags.length > 0 ? { runOnly: { type: "tag" as const, values: tags } } : {};
  // A frame is audited by itself, where the rules about a whole page do not apply.
  const rules = Object.fromEntries((framed ? PAGE_RULES : []).map((id) => [id, { enabled: false }]));
  const scope = picked() === document.documentElement ? document : picked();
  const { violations } = await axe.run(scope, {
    ...runOnly,
    rules,
    resultTypes: ["violations"],
    iframes: false,
    preload: false,
  });
  return violations.map(({ id, impact, help, nodes }) => ({
    rule: id,
    impact: impact ?? "minor",
    help,
    elements: nodes.map(({ target }) => target.flat().join(" ")),
  }));
}
