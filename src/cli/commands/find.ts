import { counted } from "../../core/words.ts";
import { type FindOptions, find } from "../../operations/edits/find.ts";
import { addExamples, type Define } from "../command.ts";
import { bold, columns } from "../text.ts";
import { addSelection } from "./references/selection.ts";
import { unseenLines } from "./references/text.ts";

export const define: Define = (command, session) => {
  addSelection(command)
    .description("Lists the records whose names fit a pattern, and whose fields hold some values.")
    .argument("<pattern>", 'such as "*.utc"')
    .option("--all", "search the game's own records too")
    .action((glob: string, options: FindOptions) =>
      session.answer(find(session.open(), glob, options), (answer) => [
        bold(`${counted(answer.matches.length, "match", "matches")}.`),
        answer.matches.length > 0 && "",
        columns(answer.matches.map(({ resource, path = "", tag = "" }) => [resource, path, tag])),
        unseenLines(answer, false),
      ]),
    );
  addExamples(
    command,
    'find "*.utc" --where FactionID=Rats --placed',
    'find "*.itm" --where "abilities.effects.opcode=25"',
  );
};
