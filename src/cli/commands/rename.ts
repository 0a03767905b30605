import { rename } from "../../operations/edits/rename.ts";
import { addExamples, type Define } from "../command.ts";
import { addWriteOption, type EditOptions, finishEdit } from "../edit.ts";

export const define: Define = (command, session) => {
  addWriteOption(command)
    .description("Renames a resource or a tag, or moves a table's row, with all that points at it.")
    .argument("<old>", "guard.utc, guard, tag:WP_INN or placeables.2da:12")
    .argument("<new>", "the new name, tag or row")
    .action((from: string, to: string, options: EditOptions) => {
      const { doubtful, recompile, ...plan } = rename(session.open(), from, to);
      finishEdit(session, plan, options, { doubtful, recompile });
    });
  addExamples(
    command,
    "rename guard.utc sentry --in mymodule.mod --write",
    "rename tag:WP_INN WP_TAVERN",
    "rename placeables.2da:12 placeables.2da:900 --in mymodule.mod --in top.hak",
  );
};
