// Keys, and what goes into fields and editors.

import { collapse } from "../text";
import { closest, rangeOf } from "../tree";
import { later, listen, modifiersOf, targetOf } from "./listen";
import type { Caret } from "./messages";
import { type About, report, watchHandling } from "./report";
import { isMasked } from "./sight";

const IME_KEY_CODE = 229;
const TYPED = ["text", "email", "number", "password", "search", "tel", "url"];

type TextField = HTMLInputElement | HTMLTextAreaElement;

export function isTextField(element: Element): element is TextField {
  return (
    element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && TYPED.includes(element.type))
  );
}

function isEditor(element: Element | null): element is HTMLElement {
  return element instanceof HTMLElement && element.isContentEditable;
}

function fieldOf(event: Event): Element {
  const target = targetOf(event);
  const isHost = (each: Element): boolean => each === document.body || !isEditor(each.parentElement);
  return (isEditor(target) && closest(target, isHost)) || target;
}

function contentOf(field: Element): string {
  if (isTextField(field)) return field.value;
  // biome-ignore lint/performance/useDomNodeTextContent: Only this has the line breaks between paragraphs.
  return isEditor(field) ? field.innerText.replaceAll("\u00a0", " ").replace(/^\n$|\n+$/, "") : "";
}

function caretIn(field: Element): Caret {
  const [selection, content] = [getSelection(), contentOf(field)];
  if (collapse(selection?.toString() ?? "") === collapse(content) && content !== "") return "all";
  // The browser does not tell where the caret of an email or a number is.
  if (isTextField(field)) {
    const { selectionStart: start, selectionEnd: end } = field;
    return (start ?? content.length) === content.length
      ? "end"
      : start === 0 && end === content.length
        ? "all"
        : "elsewhere";
  }
  if (!selection?.focusNode || !selection.isCollapsed) return "elsewhere";
  const rest = rangeOf(field);
  rest.setStart(selection.focusNode, selection.focusOffset);
  return rest.toString().trim() === "" ? "end" : "elsewhere";
}

/** The field that Go has a sight of, for as long as a person only types into it. */
let sighted: Element | undefined;
/** The edit that the browser has announced. Only a person's has that: a script's input event comes without. */
let announced: Element | undefined;
let isKeyDown = false;
let isPasting = false;
let composed = "";

function about(target: Element): About | undefined {
  const isKnown = target === sighted;
  sighted = target;
  return isKnown ? undefined : { target };
}

listen("pointerdown", () => {
  sighted = undefined;
});

function keyOf({ key, code, ctrlKey, metaKey, altKey }: KeyboardEvent): string {
  // A shortcut goes by the letter on the key, whatever the layout or Option make of it.
  const isShortcut = (ctrlKey || metaKey || altKey) && /^Key.$/.test(code) && !/^[ -~]$/.test(key);
  return isShortcut ? code.slice(-1) : key;
}

listen("keydown", (event) => {
  if (event.isComposing || event.keyCode === IME_KEY_CODE) return;
  const [target, key, modifiers] = [fieldOf(event), keyOf(event), modifiersOf(event)];
  const takesText = isTextField(target) || isEditor(target);
  if (!takesText || key.length > 1 || modifiers.some((name) => name !== "Shift")) sighted = undefined;
  report({ kind: "struck", key, modifiers, takesText }, about(target));
  isKeyDown = true;
  watchHandling(event, true);
});

listen("keypress", (event) => watchHandling(event, true));

listen("keyup", (event) => {
  isKeyDown = false;
  if (!event.isComposing) watchHandling(event, true);
});

function announce(event: Event, text: string, erases: number, isInsertion: boolean): void {
  const field = fieldOf(event);
  if (!isTextField(field) && !isEditor(field)) return;
  const state = { before: contentOf(field), caret: caretIn(field), isMasked: isMasked(field) };
  report({ kind: "editing", ...state, text, erases, isInsertion, byKey: isKeyDown }, about(field));
  announced = field;
  later(0, () => ([announced, isPasting] = [undefined, false]), "user-blocking");
  watchHandling(event);
}

listen("paste", (event) => {
  announce(event, event.clipboardData?.getData("text/plain").replaceAll("\r\n", "\n") ?? "", 0, true);
  isPasting = true;
});

listen("compositionstart", () => {
  composed = "";
});

listen("beforeinput", (event) => {
  const { inputType, data } = event;
  if (inputType === "insertFromPaste" && isPasting) return;
  if (inputType === "insertCompositionText") {
    announce(event, data ?? "", [...composed].length, true);
    composed = data ?? "";
  } else if (inputType === "insertLineBreak" && targetOf(event) instanceof HTMLTextAreaElement) {
    announce(event, "\n", 0, true);
  } else if (inputType !== "insertLineBreak" || isEditor(targetOf(event))) {
    announce(event, inputType === "insertText" ? (data ?? "") : "", 0, inputType === "insertText");
  }
});

listen("input", (event) => {
  const field = fieldOf(event);
  if (!isTextField(field) && !isEditor(field)) return;
  // The browser's autofill, a list of suggestions and a number's arrows come unannounced, and no script can make those.
  if (announced !== field && event instanceof InputEvent) return;
  if (announced !== field) {
    const edit = {
      before: "",
      caret: "elsewhere",
      text: "",
      erases: 0,
      isInsertion: false,
      byKey: false,
      isMasked: false,
    } as const;
    report({ kind: "editing", ...edit }, about(field));
  }
  const value = contentOf(field);
  report({ kind: "edited", value });
  // A code editor closes brackets, and would not for a whole text.
  watchHandling(event, false, () => isEditor(field) && collapse(contentOf(field)) !== collapse(value));
});
