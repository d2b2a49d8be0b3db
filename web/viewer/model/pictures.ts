// Which picture shows the page before and after a step, and on which the element is marked.

import { instant } from "./format";
import type { FileId, Rect, Step } from "./records";
import { hasFailed } from "./status";

export interface Shot {
  file: FileId;
  moment: "before" | "immediate" | "settled";
  /** In shares of the picture's width and height, as the device's scale is not recorded. */
  mark?: Rect;
}

export interface Frame extends Shot {
  /** The step's place in the timeline. */
  at: number;
}

const onlyLooking = new Set(["assert", "wait", "extract"]);

export function beforeShot(steps: Step[], at: number): Shot | undefined {
  const step = steps[at];
  if (!step?.startedAt) return undefined;
  const start = instant(step.startedAt);
  for (let back = at - 1; back >= 0; back--) {
    const earlier = steps[back];
    if (!earlier?.endedAt || earlier.session !== step.session || instant(earlier.endedAt) > start) continue;
    const { immediate, settled } = earlier.capture ?? {};
    // The page is left to settle only before an action, so a check comes sooner than the settled picture.
    const file = onlyLooking.has(step.action) ? (immediate ?? settled) : (settled ?? immediate);
    if (file) return { file, moment: "before", mark: step.element?.scrolledTo ? undefined : markOf(step) };
    // Where everything is captured, a step with no capture has left the page alone. Any other may have changed it unseen.
    if (earlier.capture || (!step.capture?.settled && earlier.status !== "skipped")) return undefined;
  }
  return undefined;
}

/** The immediate picture, and the settled one where it differs. */
export function afterShots(step: Step): Shot[] {
  const { immediate, settled } = step.capture ?? {};
  const isStillThere = step.element?.scrolledTo || onlyLooking.has(step.action) || hasFailed(step);
  const shots: Shot[] = [];
  if (immediate) shots.push({ file: immediate, moment: "immediate", mark: isStillThere ? markOf(step) : undefined });
  if (settled && settled !== immediate) shots.push({ file: settled, moment: "settled" });
  return shots;
}

/** The film shows what a step is about to act on, and then what came of it. */
export function framesOf(steps: Step[]): Frame[] {
  return steps.flatMap((step, at) => {
    const after = afterShots(step);
    const before = after.length > 0 ? beforeShot(steps, at) : undefined;
    const isWorthAFrame = before?.mark && !(after[0]?.mark && after[0].file === before.file);
    return [...(isWorthAFrame ? [before] : []), ...after].map((shot) => ({ ...shot, at }));
  });
}

function markOf(step: Step): Rect | undefined {
  const box = step.element?.viewportBox;
  const { width = 0, height = 0 } = step.before?.viewport ?? {};
  if (!box || width <= 0 || height <= 0) return undefined;
  const isInView = box.x < width && box.y < height && box.x + box.width > 0 && box.y + box.height > 0;
  if (!isInView) return undefined;
  return { x: box.x / width, y: box.y / height, width: box.width / width, height: box.height / height };
}
