import type { ReactNode } from "react";

interface Props<Value> {
  label: string;
  look: "tabs" | "segments" | "chips";
  options: { value: Value; content: ReactNode }[];
  chosen: Value;
  onChoose: (value: Value) => void;
}

/** A row of buttons, of which one is pressed. */
export function Choice<Value extends string | number>({ label, look, options, chosen, onChoose }: Props<Value>) {
  return (
    <fieldset className={`choice ${look}`} aria-label={label}>
      {options.map(({ value, content }) => (
        <button key={value} type="button" aria-pressed={value === chosen} onClick={() => onChoose(value)}>
          {content}
        </button>
      ))}
    </fieldset>
  );
}
