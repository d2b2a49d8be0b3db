// The overlay's buttons, its shortcuts and its modes, none of which reach the page.

import { checkedState, valueIn } from "../controls";
import { listen, swallow, targetOf } from "./listen";
import { type Command, commandAt, isOverlay, type Mode } from "./overlay";
import { report } from "./report";
import { subjectOf } from "./sight";

const SHORTCUTS: Record<string, Command> = {
  KeyP: "pause",
  KeyZ: "undo",
  KeyS: "stop",
  KeyA: "assert",
  KeyX: "extract",
  KeyC: "checkpoint",
};
const AFTER_PRESS = ["mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"] as const;

export const current: { mode: Mode } = { mode: "" };
let ownsPress = false;
let ownKey = "";

function commandOf(event: KeyboardEvent): Command | "leave" | undefined {
  if (event.key === "Escape" && current.mode) return "leave";
  if (!event.altKey || !event.shiftKey || event.ctrlKey || event.metaKey) return undefined;
  return SHORTCUTS[event.code];
}

listen("keydown", (event) => {
  const command = commandOf(event);
  if (!command) return;
  swallow(event);
  ownKey = event.code;
  if (!event.repeat) report({ kind: "commanded", command });
});

listen("keyup", (event) => {
  if (event.code !== ownKey) return;
  swallow(event);
  ownKey = "";
});

listen("pointerdown", (event) => {
  const command = commandAt({ x: event.clientX, y: event.clientY });
  const hit = targetOf(event);
  ownsPress = command !== undefined || current.mode !== "" || isOverlay(hit);
  if (!ownsPress) return;
  // Cancelling it would suppress mousedown, which has to be cancelled to keep the focus where it is.
  event.stopImmediatePropagation();
  if (command) report({ kind: "commanded", command });
  if (command !== undefined || !current.mode) return;
  const target = subjectOf(hit);
  const checked = checkedState(target);
  const value = target instanceof HTMLLabelElement ? undefined : valueIn(target);
  report({ kind: "picked", value, checked: checked === "mixed" ? undefined : checked }, { target });
});

for (const type of AFTER_PRESS) {
  listen(type, (event) => {
    const isByKeyboard = type === "click" && event.detail === 0;
    if (ownsPress && !isByKeyboard) swallow(event);
  });
}
