import { useState } from "react";
import type { Capture, FileId } from "../model/records";
import { Choice } from "../ui/Choice";
import { Picture, ZoomablePicture } from "../ui/Picture";

type Mode = "Side by side" | "Slider" | "Difference";

/** A picture against its baseline. */
export function Comparison({ baseline, actual, diff }: Capture) {
  const [mode, setMode] = useState<Mode>("Side by side");
  const modes: Mode[] = ["Side by side"];
  if (baseline && actual) modes.push("Slider");
  if (diff) modes.push("Difference");
  return (
    <>
      {modes.length > 1 && (
        <Choice
          label="Comparison"
          look="segments"
          options={modes.map((value) => ({ value, content: value }))}
          chosen={mode}
          onChoose={setMode}
        />
      )}
      {mode === "Slider" && baseline && actual ? (
        <Wipe baseline={baseline} actual={actual} />
      ) : (
        <div className="figures">
          {mode === "Side by side" && <Figure label="Baseline" file={baseline} />}
          {mode === "Side by side" && <Figure label="Actual" file={actual} />}
          <Figure label="Difference" file={diff} />
        </div>
      )}
    </>
  );
}

function Figure({ label, file }: { label: string; file?: FileId }) {
  if (!file) return null;
  return (
    <figure>
      <figcaption>{label}</figcaption>
      <ZoomablePicture file={file} label={label} />
    </figure>
  );
}

function Wipe({ baseline, actual }: { baseline: FileId; actual: FileId }) {
  const [share, setShare] = useState(50);
  return (
    <figure className="wipe">
      <figcaption>
        <span>Baseline</span>
        <span>Actual</span>
      </figcaption>
      <div className="layers">
        <div style={{ clipPath: `inset(0 ${100 - share}% 0 0)` }}>
          <Picture file={baseline} label="Baseline" />
        </div>
        <div style={{ clipPath: `inset(0 0 0 ${share}%)` }}>
          <Picture file={actual} label="Actual" />
        </div>
        <span className="divider" style={{ left: `${share}%` }} />
        <input
          type="range"
          aria-label="Share of the baseline"
          value={share}
          onChange={(event) => setShare(event.target.valueAsNumber)}
        />
      </div>
    </figure>
  );
}
