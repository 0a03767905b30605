import { counted } from "../../../core/words.ts";
import type { PastWrite } from "../../../node/undo.ts";
import { columns, dim, type Lines } from "../../text.ts";

const FILES_SHOWN = 20;

export function fileLines(files: PastWrite["files"], verbOf: (file: PastWrite["files"][number]) => string): Lines {
  return [
    columns(files.slice(0, FILES_SHOWN).map((file) => [verbOf(file), file.file])),
    files.length > FILES_SHOWN && dim(`  and ${counted(files.length - FILES_SHOWN, "more file")}`),
  ];
}

export function historyLines(writes: readonly PastWrite[], verb: "undo" | "redo"): Lines {
  if (writes.length === 0) return `There is no write to ${verb} here.`;
  return columns(
    writes.map(({ time, files, description, interrupted, stopped }) => [
      dim(new Date(time).toLocaleString()),
      counted(files.length, "file"),
      description + (interrupted ? " (interrupted)" : stopped ? " (stopped before it changed anything)" : ""),
    ]),
    { indent: 0 },
  );
}
