import { explain, knownTables } from "../../operations/explain.ts";
import { addExamples, type Define } from "../command.ts";
import { explanationText, knownTablesText } from "./explain/explain-text.ts";

export const define: Define = (command, session) => {
  command
    .description("Says what a table means, whether this game uses it, and what your copy of it comes to.")
    .argument("[table]", "a table's name, or a file's path; without it, the known tables are listed")
    .argument("[key...]", "what to work out: a class, a level, a row, a route")
    .option("--all", "show every row and value")
    .action((argument: string | undefined, words: string[], { all = false }: { all?: boolean }) => {
      if (argument === undefined) return session.answer(knownTables(session.open()), knownTablesText);
      const { workspace, name } = session.openFor(argument);
      const key = words.join(" ").trim() || undefined;
      session.answer(explain(workspace, name, key), (answer) => explanationText(answer, all));
    });
  addExamples(
    command,
    'explain --in "C:\\Games\\BG2"',
    "explain strtgold MAGE",
    "explain donarumr 10",
    "explain mastarea AR0700,AR0704,AR0400",
    "explain mymod/25stweap.2da BLADE",
  );
};
