import { type PastWrite, undo, undoHistory } from "../../node/undo.ts";
import { addExamples, type Define } from "../command.ts";
import { bold, type Lines } from "../text.ts";
import { fileLines, historyLines } from "./undo/writes-text.ts";

export const define: Define = (command, session) => {
  command
    .description(
      "Gives back the bytes from before the latest write to --in. Without --in: the latest write under the current " +
        "folder, or made from it. Run it again to go further back, or redo to go forward. It refuses to overwrite " +
        "work done since.",
    )
    .option("--list", "show the writes that can be undone, and change nothing")
    .option("--forget", "drop that write's backups, and leave the files as they are")
    .action(({ list, forget }: { list?: boolean; forget?: boolean }) => {
      const paths = session.options.in;
      if (list) session.answer({ writes: undoHistory(paths) }, ({ writes }) => historyLines(writes, "undo"));
      else if (forget) session.answer(undo(paths, { forget }), ({ description }) => `Forgot: ${description}`);
      else session.answer(undo(paths), undoneLines);
    });
  addExamples(command, "undo", "undo --in mymodule.mod", "undo --list");
};

function undoneLines({ description, files, stopped }: PastWrite): Lines {
  if (stopped)
    return [
      bold(`Cleaned up after a stopped write: ${description}`),
      "It had changed none of your files, so nothing was undone. To undo the write before it, run modscry undo again.",
    ];
  return [bold(`Undone: ${description}`), fileLines(files, ({ wasNew }) => (wasNew ? "removed" : "restored"))];
}
