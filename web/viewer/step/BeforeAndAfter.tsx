import { useState } from "react";
import { capitalised } from "../model/format";
import { afterShots, beforeShot } from "../model/pictures";
import type { Step } from "../model/records";
import { Choice } from "../ui/Choice";
import { CaptureHint } from "../ui/Empty";
import { Icon } from "../ui/Icon";
import { ZoomablePicture } from "../ui/Picture";

interface Props {
  steps: Step[];
  step: Step;
  at: number;
  /** Whether the run has kept pictures of steps that passed. */
  isAllCaptured: boolean;
}

export function BeforeAndAfter({ steps, step, at, isAllCaptured }: Props) {
  const shots = afterShots(step);
  const [moment, setMoment] = useState<string>();
  const after = shots.find((shot) => (moment ? shot.moment === moment : shot.mark)) ?? shots.at(-1);
  const before = beforeShot(steps, at);
  const isUnchanged = shots.length === 1 && before?.file === after?.file;
  const afterLabel = isUnchanged ? "Before and after, unchanged" : "After";
  return (
    <>
      {(before || after) && (
        <div className="figures">
          {before && !isUnchanged && (
            <figure>
              <figcaption>Before</figcaption>
              <ZoomablePicture {...before} label={`The page before step ${step.number}`} />
            </figure>
          )}
          {after && (
            <figure>
              <figcaption>
                {step.error ? "At the failure" : afterLabel}
                {shots.length > 1 && (
                  <Choice<string>
                    label="Moment"
                    look="segments"
                    options={shots.map((shot) => ({ value: shot.moment, content: capitalised(shot.moment) }))}
                    chosen={after.moment}
                    onChoose={setMoment}
                  />
                )}
              </figcaption>
              <ZoomablePicture
                {...after}
                mark={after.mark ?? (isUnchanged ? before?.mark : undefined)}
                label={`The page after step ${step.number}`}
              />
            </figure>
          )}
        </div>
      )}
      {step.capture?.notes && <p className="aside">While capturing: {step.capture.notes.join("; ")}</p>}
      {isAllCaptured && !after && <p className="aside">No picture was taken after this step.</p>}
      {!isAllCaptured && (
        <p className="tip">
          <Icon name="picture" />
          <span>
            {after ? "Only the failure was captured." : "This step has no picture."} <CaptureHint />
          </span>
        </p>
      )}
    </>
  );
}
