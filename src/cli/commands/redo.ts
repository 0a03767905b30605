import { type PastWrite, redo, redoHistory } from "../../node/undo.ts";
import { addExamples, type Define } from "../command.ts";
import { bold, type Lines } from "../text.ts";
import { fileLines, historyLines } from "./undo/writes-text.ts";

export const define: Define = (command, session) => {
  command
    .description(
      "Gives back what the latest undo in --in took away. Without --in: under the current folder, or made from it. " +
        "It refuses if the files have changed, or another edit was made there, since that undo.",
    )
    .option("--list", "show the undone writes, and change nothing")
    .action(({ list }: { list?: boolean }) => {
      const paths = session.options.in;
      if (list) session.answer({ writes: redoHistory(paths) }, ({ writes }) => historyLines(writes, "redo"));
      else session.answer(redo(paths), redoneLines);
    });
  addExamples(command, "redo", "redo --in mymodule.mod", "redo --list");
};

function redoneLines({ description, files }: PastWrite): Lines {
  return [bold(`Redone: ${description}`), fileLines(files, ({ wasRemoved }) => (wasRemoved ? "removed" : "wrote"))];
}
