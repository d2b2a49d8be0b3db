import { useEffect, useState } from "react";
import { number, size } from "../model/format";
import type { FileId } from "../model/records";
import { useFile } from "./files";

const longest = 100_000;

export function Text({ children }: { children: string }) {
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <pre className="text" tabIndex={0}>
        {children.slice(0, longest)}
      </pre>
      {children.length > longest && <p className="aside">Only the first {number(longest)} characters are shown.</p>}
    </>
  );
}

/** A file as text, whatever it holds. The name is the one to download it by. */
export function TextFile({ id, name }: { id: FileId; name: string }) {
  const { blob, url, problem } = useFile(id, "text/plain");
  const [text, setText] = useState("");
  useEffect(() => {
    blob?.text().then(setText);
  }, [blob]);
  if (!blob) return <p className="aside">{problem}</p>;
  return (
    <>
      <Text>{text}</Text>
      <a className="button more" href={url} download={name}>
        Download {name} ({size(blob.size)})
      </a>
    </>
  );
}
