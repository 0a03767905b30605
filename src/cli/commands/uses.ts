import { counted } from "../../core/words.ts";
import { type Uses, uses } from "../../operations/references/uses.ts";
import { addExamples, type Define } from "../command.ts";
import { bold, type Lines, wrapped } from "../text.ts";
import { referenceLines, TARGET_HELP, unseenLines } from "./references/text.ts";

export const define: Define = (command, session) => {
  command
    .description("Lists everything that points at a resource, a row, a string, a tag, a faction or a quest.")
    .argument("<target>", TARGET_HELP)
    .option("--all", "list every place, and search the stock files of Neverwinter Nights too")
    .action((target: string, { all = false }: { all?: boolean }) =>
      session.answer(uses(session.open(), target, { all }), (answer) => usesLines(answer, all)),
    );
  addExamples(command, "uses guard.utc --in mymodule.mod", "uses tag:WP_INN", 'uses sw1h01.itm --in "C:\\Games\\BG2"');
};

function usesLines(answer: Uses, all: boolean): Lines {
  const { target, references, definitions, notes, unreadable } = answer;
  const [certain, doubtful] = [references.filter((each) => each.certain), references.filter((each) => !each.certain)];
  const files = counted(new Set(certain.map(({ resource }) => resource)).size, "resource");
  const among = unreadable.length > 0 ? " that could be read" : "";
  return [
    bold(
      certain.length > 0
        ? `${target} is named ${counted(certain.length, "time")} in ${files}.`
        : `Nothing${among} ${doubtful.length > 0 ? "is certain to name" : "names"} ${target}.`,
    ),
    notes.map((note) => wrapped(note)),
    certain.length > 0 && ["", referenceLines(certain, all)],
    doubtful.length > 0 && ["", "Perhaps also, by a string or a built name:", referenceLines(doubtful, all)],
    definitions.length > 0 && ["", "It belongs to:", referenceLines(definitions, all)],
    unseenLines(answer, all),
  ];
}
