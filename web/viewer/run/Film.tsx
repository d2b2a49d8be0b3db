import { type KeyboardEvent, useEffect, useEffectEvent, useState } from "react";
import { number } from "../model/format";
import type { Frame } from "../model/pictures";
import type { Step } from "../model/records";
import { argumentsOf } from "../model/steps";
import { Choice } from "../ui/Choice";
import { CaptureHint, Empty } from "../ui/Empty";
import { IconButton, StatusIcon } from "../ui/Icon";
import { Picture } from "../ui/Picture";

interface Props {
  steps: Step[];
  frames: Frame[];
  isAllCaptured: boolean;
  /** The film and the timeline follow each other. */
  selected: number;
  onSelect: (at: number) => void;
}

const frameTime = 600;
const speeds = [1, 2, 4].map((value) => ({ value, content: `${value}×` }));
const moments = { before: "before", immediate: "after", settled: "settled" };

export function Film({ steps, frames, isAllCaptured, selected, onSelect }: Props) {
  const [sought, setSought] = useState(-1);
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const last = frames.length - 1;
  const position =
    frames[sought]?.at === selected
      ? sought
      : Math.max(
          0,
          frames.findLastIndex(({ at }) => at <= selected),
        );

  function seek(to: number) {
    const frame = frames[to];
    if (!frame) return;
    setSought(to);
    onSelect(frame.at);
  }
  function togglePlaying() {
    if (!isPlaying && position === last) seek(0);
    setPlaying(!isPlaying);
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== " ") return;
    event.preventDefault();
    togglePlaying();
  }
  const advance = useEffectEvent(() => (position < last ? seek(position + 1) : setPlaying(false)));
  useEffect(() => {
    if (!isPlaying) return;
    const timer = setInterval(advance, frameTime / speed);
    return () => clearInterval(timer);
  }, [isPlaying, speed]);

  const frame = frames[position];
  const step = frame && steps[frame.at];
  if (!frame || !step) {
    return (
      <Empty title="This run has no film">
        <CaptureHint />
      </Empty>
    );
  }
  const caption = `Step ${step.number}, ${moments[frame.moment]}`;
  return (
    <div className="film">
      <div className="stage">
        <Picture file={frame.file} mark={frame.mark} label={caption} />
      </div>
      <p className="caption">
        <StatusIcon status={step.status} />
        <span className="words">
          <b>{step.action}</b> {argumentsOf(step)}
        </span>
        <span className="tag">{caption}</span>
      </p>
      <div className="controls">
        <IconButton icon="previous" label="Previous frame" onClick={() => seek(position - 1)} />
        <IconButton icon={isPlaying ? "pause" : "play"} label={isPlaying ? "Pause" : "Play"} onClick={togglePlaying} />
        <IconButton icon="next" label="Next frame" onClick={() => seek(position + 1)} />
        <input
          type="range"
          aria-label="Frame"
          aria-valuetext={caption}
          max={last}
          value={position}
          onChange={(event) => seek(event.target.valueAsNumber)}
          onKeyDown={onKeyDown}
        />
        <span className="position">
          {number(position + 1)} / {number(frames.length)}
        </span>
        <Choice label="Speed" look="segments" options={speeds} chosen={speed} onChoose={setSpeed} />
      </div>
      {!isAllCaptured && (
        <p className="aside">
          <CaptureHint />
        </p>
      )}
    </div>
  );
}
