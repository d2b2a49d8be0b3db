// The bar with its buttons, the caption that explains them, and the last steps.

import type { Box, Point } from "../protocol";
import type { Command, Mode, Overlay } from "./overlay";
import { contains, icon, oneLine, overlaps, part, setText } from "./overlay-draw";

const MOST_STEPS = 5;
const MODIFIERS = navigator.platform.startsWith("Mac") ? "Option+Shift" : "Alt+Shift";

const BUTTONS: { command: Command; key: string; name: string; path: string }[] = [
  {
    command: "assert",
    key: "A",
    name: "Assert what an element shows",
    path: "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0M5.5 8.2l1.8 1.8 3.2-3.7",
  },
  {
    command: "extract",
    key: "X",
    name: "Extract a value",
    path: "M5.5 2.5C3 2.5 5 8 2 8c3 0 1 5.5 3.5 5.5M10.5 2.5C13 2.5 11 8 14 8c-3 0-1 5.5-3.5 5.5M8 8v.01",
  },
  { command: "checkpoint", key: "C", name: "Add a checkpoint", path: "M3.5 14V2.5H13L10.8 6 13 9.5H3.5" },
  { command: "undo", key: "Z", name: "Undo the last step", path: "M5.5 3l-3 3 3 3M3 6h6.8a3.5 3.5 0 0 1 0 7H7" },
  { command: "pause", key: "P", name: "Pause", path: "M4.5 3.5h1.2v9H4.5zM10.3 3.5h1.2v9h-1.2z" },
  { command: "resume", key: "P", name: "Resume", path: "M5 3.2v9.6L12.5 8z" },
  { command: "stop", key: "S", name: "Stop and save", path: "M4 4h8v8H4z" },
];

const WORDS: Record<Overlay["state"], string> = { recording: "Recording", paused: "Paused", stopping: "Stopping" };

const PROMPTS: Record<Exclude<Mode, "">, string> = {
  assert: "Click what to check",
  extract: "Click the value to extract",
  checkpoint: "Click what shows the milestone",
};

export class Panel {
  private readonly word = part("word");
  private readonly count = part("count");
  private readonly buttons = BUTTONS.map(({ command, key, name, path }) => {
    const tip = part("tip", part("says", name), part("key", `${MODIFIERS}+${key}`));
    return { command, element: part(`button ${command}`, icon(path), part("letter", key), tip) };
  });
  private readonly caption = part("caption");
  private readonly steps = part("steps");
  private readonly card = part("card", this.steps, this.caption);
  readonly bar = part(
    "bar",
    part("dot"),
    part("status", this.word, this.count),
    ...this.buttons.map(({ element }) => element),
  );
  readonly element = part("panel", this.card, this.bar);
  private shown = "";

  constructor(layer: Element) {
    layer.append(this.element);
  }

  show({ state, mode, steps, count }: Overlay): void {
    const lines = steps.slice(-MOST_STEPS).map(oneLine);
    const shown = JSON.stringify([state, mode, lines, count]);
    if (shown === this.shown) return;
    this.shown = shown;
    this.element.dataset.state = state;
    setText(this.word, WORDS[state]);
    setText(this.count, count === 1 ? "1 step" : `${count} steps`);
    for (const { command, element } of this.buttons) {
      element.hidden = command === (state === "paused" ? "pause" : "resume");
      element.classList.toggle("active", command === mode);
      element.classList.toggle("off", state === "stopping" || (command === "undo" && count === 0));
    }
    this.caption.replaceChildren(...captionOf(state, mode));
    this.steps.replaceChildren(...lines.map((line, i) => stepOf(count - lines.length + 1 + i, line)));
  }

  commandAt(point: Point): Command | "" | undefined {
    if (!contains(this.bar.getBoundingClientRect(), point)) return undefined;
    const button = this.buttons.find(({ element }) => contains(element.getBoundingClientRect(), point));
    return button && !button.element.classList.contains("off") ? button.command : "";
  }

  /** Lets the person see what lies under the list. The page's own background does not count. */
  fadeOver(boxes: Box[]): void {
    const card = this.card.getBoundingClientRect();
    const isBackground = (box: Box): boolean => box.width * box.height > 0.6 * innerWidth * innerHeight;
    const isInTheWay = boxes.some((box) => overlaps(box, card) && !isBackground(box));
    this.card.classList.toggle("faded", isInTheWay);
  }
}

function captionOf(state: Overlay["state"], mode: Mode): HTMLElement[] {
  if (state === "stopping") return [part("says", "Saving the recording…")];
  if (mode) return [part("says", PROMPTS[mode]), part("key", "Esc"), part("", "to cancel")];
  if (state === "paused")
    return [part("says", "Nothing is recorded"), part("key", `${MODIFIERS}+P`), part("", "to resume")];
  return [part("says", "Shortcuts"), part("key", MODIFIERS), part("", "and a button’s letter")];
}

function stepOf(number: number, line: string): HTMLElement {
  const action = /^[\w-]*/.exec(line)?.[0] ?? "";
  return part("step", part("number", String(number)), part("line", part("action", action), line.slice(action.length)));
}
