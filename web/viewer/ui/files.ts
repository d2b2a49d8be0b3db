import { createContext, useContext, useEffect, useState } from "react";
import type { FileId } from "../model/records";

/** Gives a file's content, or fails with an error whose message can be shown in its place. */
export type ReadFile = (id: FileId) => Promise<Blob>;

export const Files = createContext<ReadFile>(() => Promise.reject(new Error("There are no files.")));

export interface OpenFile {
  id?: FileId;
  blob?: Blob;
  url?: string;
  problem?: string;
}

/**
 * Reads a file for as long as it is shown. It gives the last one until the next has come, so that a film does not
 * flicker. The type is ours and never the file's, so that nothing that a page has made can run.
 * A browser tells a JPEG from a PNG by itself.
 */
export function useFile(id: FileId, type: "image/png" | "text/plain"): OpenFile {
  const read = useContext(Files);
  const [file, setFile] = useState<OpenFile>({});
  useEffect(() => {
    let isWanted = true;
    read(id).then(
      (content) => {
        const blob = content.slice(0, content.size, type);
        if (isWanted) setFile({ id, blob, url: URL.createObjectURL(blob) });
      },
      (error: Error) => isWanted && setFile({ id, problem: error.message }),
    );
    return () => {
      isWanted = false;
    };
  }, [id, read, type]);
  useEffect(() => () => URL.revokeObjectURL(file.url ?? ""), [file.url]);
  return file;
}
