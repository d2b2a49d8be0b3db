// Fields whose value the browser's own widgets set: dropdowns, dates, colours, ranges and files.

import { isToggleInput } from "../controls";
import { collapse } from "../text";
import { isTextField } from "./keyboard";
import { listen, targetOf, untilStopped } from "./listen";
import { report } from "./report";

const LARGEST_FILE = 50 << 20;

const reading = new Set<Promise<void>>();
const reported = new WeakSet<File>();

export async function finishReading(): Promise<void> {
  await Promise.all(reading);
}

function read(file: File): void {
  const reader = new FileReader();
  const done = new Promise<void>((resolve) => {
    reader.onloadend = () => {
      const { result } = reader;
      if (typeof result === "string")
        report({ kind: "read", name: file.name, content: result.split(",").at(-1) ?? "" });
      reading.delete(done);
      resolve();
    };
  });
  reading.add(done);
  reader.readAsDataURL(file);
}

function reportFiles(input: HTMLInputElement): void {
  const files = [...(input.files ?? [])];
  if (files.every((file) => reported.has(file))) return;
  report({ kind: "attached", names: files.map(({ name }) => name) }, input.isConnected ? { target: input } : undefined);
  for (const file of files) {
    reported.add(file);
    if (file.size <= LARGEST_FILE) read(file);
  }
}

/** For the input of a chooser that has opened. It may be in no document, and its events then reach no one else. */
export function watchChooser(input: HTMLInputElement): void {
  if (input.getRootNode() === document) return;
  const options = { capture: true, signal: untilStopped };
  input.addEventListener("input", (event) => event.isTrusted && reportFiles(input), options);
  reportFiles(input);
}

/** An option goes by its label, unless an earlier one has the same. */
function nameOf(option: HTMLOptionElement, select: HTMLSelectElement): string {
  const label = collapse(option.label);
  return label && [...select.options].find((each) => collapse(each.label) === label) === option ? label : option.value;
}

listen("input", (event) => {
  const target = targetOf(event);
  if (target instanceof HTMLSelectElement) {
    report({ kind: "chosen", options: [...target.selectedOptions].map((each) => nameOf(each, target)) }, { target });
  } else if (target instanceof HTMLInputElement && target.type === "file") {
    reportFiles(target);
  } else if (target instanceof HTMLInputElement && !isToggleInput(target) && !isTextField(target)) {
    report({ kind: "set", value: (target as HTMLInputElement).value }, { target });
  }
});
