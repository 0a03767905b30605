import { type RemoveOptions, remove } from "../../operations/edits/remove.ts";
import { addExamples, type Define } from "../command.ts";
import { addWriteOption, type EditOptions, finishEdit } from "../edit.ts";

export const define: Define = (command, session) => {
  addWriteOption(command)
    .description("Deletes resources that nothing uses, with their entries in palettes and in the list of areas.")
    .argument("<name...>", "guard.utc, or guard")
    .option("--allow-doubtful", "go on where only a string, a built name or a naming rule may use one")
    .action((names: string[], options: EditOptions & RemoveOptions) =>
      finishEdit(session, remove(session.open(), names, options), options),
    );
  addExamples(command, "remove old_guard.utc old_cave.are --in mymodule.mod --write");
};
