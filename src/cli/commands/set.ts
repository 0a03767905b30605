import type { Selection } from "../../operations/edits/select.ts";
import { set } from "../../operations/edits/set.ts";
import { addExamples, type Define } from "../command.ts";
import { addWriteOption } from "../edit.ts";
import { addModOption, finishEditOrMod, type ModOptions } from "../edit-as-mod.ts";
import { addSelection } from "./references/selection.ts";

export const define: Define = (command, session) => {
  addModOption(addWriteOption(addSelection(command)))
    .description("Sets fields in many records at once, or cells in one row of a table.")
    .argument("<what>", 'a pattern such as "*.utc", or a row such as placeables.2da:12')
    .argument("<FIELD=VALUE...>", "a field's path or a column, and a value by number or by name")
    .action((what: string, values: string[], options: ModOptions & Selection) =>
      finishEditOrMod(session, (workspace, asPatch) => set(workspace, what, values, { ...options, asPatch }), options),
    );
  addExamples(
    command,
    'set "*.utc" ScriptDeath=my_death --where FactionID=Rats --placed --write',
    "set placeables.2da:12 Label=Barrel Static=1",
  );
};
