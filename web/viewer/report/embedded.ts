// Reads the blocks that internal/report/html.go has put into this page.

import type { FileId, Summary } from "../model/records";
import type { AbsentFiles, Entry, Source } from "./source";

const parsed = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));

function json<Value>(id: string): Value | undefined {
  const text = document.getElementById(id)?.textContent;
  return text ? JSON.parse(text) : undefined;
}

async function unpack(id: string): Promise<Response | undefined> {
  // The viewer starts before the browser has read all blocks. One is whole once something follows it.
  while (document.readyState === "loading" && !document.getElementById(id)?.nextSibling) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const text = document.getElementById(id)?.textContent;
  if (!text) return undefined;
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw")));
}

function hexadecimal(id: FileId): string {
  return Array.from(new TextEncoder().encode(id), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function embeddedSource(): Source {
  const absentFiles = parsed.then(() => json<AbsentFiles>("absent") ?? { leftOut: 0, budgetBytes: 0 });
  return {
    summary: json<Summary>("summary") ?? { status: "interrupted", durationMs: 0 },
    entries: (json<Entry[]>("index") ?? []).map((entry, place) => ({ ...entry, place })),
    absentFiles,
    async readFlow({ place }) {
      const block = await unpack(`flow-${place}`);
      if (!block) throw new Error("The report's file has been cut short.");
      return block.json();
    },
    async readFile(id) {
      const block = await unpack(`file-${hexadecimal(id)}`);
      if (block) return block.blob();
      const { leftOut, unreadable } = await absentFiles;
      throw new Error(
        leftOut > 0 && !unreadable?.includes(id)
          ? "This file was left out to keep the report small."
          : "This file is missing.",
      );
    },
  };
}
