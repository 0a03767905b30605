import { ModscryError } from "../../core/errors.ts";
import type { Workspace } from "../../core/workspace.ts";
import { Desk, type Writer } from "../../operations/ask/desk.ts";
import { type News, reportingTo } from "../../operations/ask/protocol.ts";
import type { OpenOptions } from "../../operations/open.ts";
import { apply, toolsetWarnings } from "../apply.ts";
import { open } from "../open.ts";
import { type PastWrite, undo, undoHistory } from "../undo.ts";
import { watchPaths } from "../watch.ts";

/** A desk over this computer's files, which reads them again when they change. Throws where they do not open. */
export function followedDesk(
  paths: readonly string[],
  options: OpenOptions,
  tell: (news: News) => void,
): { desk: Desk; stop(): void } {
  const desk = new Desk(() => open(paths, { ...options, ...reportingTo(tell) }), diskWriter());
  const stop = watchPaths(editablePaths(desk.saved), () => {
    desk.forgetFiles();
    tell({ kind: "changed" });
  });
  return { desk, stop };
}

function editablePaths({ inputs, layers }: Workspace): string[] {
  return [...new Set([...inputs, ...layers.filter(({ role }) => role !== "game").map(({ path }) => path)])];
}

/** Undoes only its own writes: one made since from the command line is not the page's to reverse. */
function diskWriter(): Writer {
  const writes: PastWrite[] = [];
  const filesOf = (write: { readonly files: readonly { readonly file: string }[] }): string[] =>
    write.files.map(({ file }) => file);
  return {
    warnings: toolsetWarnings,
    write(plan) {
      apply(plan);
      writes.push(...undoHistory(filesOf({ files: plan.changes })).slice(0, 1));
    },
    lastWrite: () => writes.at(-1)?.description,
    undo() {
      const ours = writes.at(-1);
      if (!ours || undoHistory(filesOf(ours))[0]?.time !== ours.time)
        throw new ModscryError("refused", "The latest write to these files was not made from this page.", {
          remedy: "See the writes with modscry undo --list.",
        });
      undo(filesOf(ours));
      writes.pop();
    },
  };
}
