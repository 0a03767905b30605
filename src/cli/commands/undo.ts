import { counted } from "../../core/words.ts";
import { type PastWrite, undo, undoHistory } from "../../node/undo.ts";
import { addExamples, type Define } from "../command.ts";
import { bold, columns, dim, type Lines } from "../text.ts";

const FILES_SHOWN = 20;

export const define: Define = (command, session) => {
  command
    .description(
      "Gives back the bytes from before the latest write to --in. Without --in: the latest write under the current " +
        "folder, or made from it. Run it again to go further back. It refuses to overwrite work done since.",
    )
    .option("--list", "show the writes that can be undone, and change nothing")
    .option("--forget", "drop that write's backups, and leave the files as they are")
    .action(({ list, forget }: { list?: boolean; forget?: boolean }) => {
      const paths = session.options.in;
      if (list) session.answer({ writes: undoHistory(paths) }, ({ writes }) => historyLines(writes));
      else if (forget) session.answer(undo(paths, { forget }), ({ description }) => `Forgot: ${description}`);
      else session.answer(undo(paths), undoneLines);
    });
  addExamples(command, "undo", "undo --in mymodule.mod", "undo --list");
};

function undoneLines({ description, files }: PastWrite): Lines {
  return [
    bold(`Undone: ${description}`),
    columns(files.slice(0, FILES_SHOWN).map(({ file, wasNew }) => [wasNew ? "removed" : "restored", file])),
    files.length > FILES_SHOWN && dim(`  and ${counted(files.length - FILES_SHOWN, "more file")}`),
  ];
}

function historyLines(writes: readonly PastWrite[]): Lines {
  if (writes.length === 0) return "There is no write to undo here.";
  return columns(
    writes.map(({ time, files, description, interrupted }) => [
      dim(new Date(time).toLocaleString()),
      counted(files.length, "file"),
      interrupted ? `${description} (interrupted)` : description,
    ]),
    { indent: 0 },
  );
}
