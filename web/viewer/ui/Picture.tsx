import { useState } from "react";
import type { FileId, Rect, Size } from "../model/records";
import { useFile } from "./files";
import { Icon, IconButton } from "./Icon";

interface Props {
  file: FileId;
  label: string;
  mark?: Rect;
}

const percent = (share: number) => `${share * 100}%`;

export function Picture({ file, label, mark }: Props) {
  const { id, url, problem } = useFile(file, "image/png");
  const [natural, setNatural] = useState<Size>();
  const [broken, setBroken] = useState<string>();
  if (!url || url === broken) {
    return (
      <span className="picture absent">
        {id !== undefined && <Icon name="picture" />}
        {url ? "This file is not a picture." : problem}
      </span>
    );
  }
  // The frame is exactly as large as the picture, so that the mark can be placed in shares of it.
  const width = natural && `min(100%, ${natural.width}px, var(--picture-height) * ${natural.width / natural.height})`;
  return (
    <span className="picture" style={{ width }}>
      <img
        src={url}
        alt={label}
        onLoad={({ currentTarget }) =>
          setNatural({ width: currentTarget.naturalWidth, height: currentTarget.naturalHeight })
        }
        onError={() => setBroken(url)}
      />
      {mark && id === file && (
        <span
          className="mark"
          role="img"
          aria-label="The step's element"
          style={{
            left: percent(mark.x),
            top: percent(mark.y),
            width: percent(mark.width),
            height: percent(mark.height),
          }}
        />
      )}
    </span>
  );
}

/** Fills the window when it is clicked. */
export function ZoomablePicture(props: Props) {
  const [isZoomed, setZoomed] = useState(false);
  return (
    <>
      <button type="button" className="zoom" title="Enlarge" onClick={() => setZoomed(true)}>
        <Picture {...props} />
      </button>
      {isZoomed && <Zoomed {...props} onClose={() => setZoomed(false)} />}
    </>
  );
}

const showModal = (dialog: HTMLDialogElement | null) => dialog?.showModal();

function Zoomed({ onClose, ...picture }: Props & { onClose: () => void }) {
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a dialog by itself.
    <dialog
      ref={showModal}
      className="zoomed"
      aria-label={picture.label}
      onClose={onClose}
      onClick={(event) => event.currentTarget.close()}
    >
      <header>
        {picture.label}
        <IconButton icon="close" label="Close" />
      </header>
      <Picture {...picture} />
    </dialog>
  );
}
