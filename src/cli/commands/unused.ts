import { counted, grouped } from "../../core/words.ts";
import { type Unused, type UnusedResource, unused } from "../../operations/references/unused.ts";
import { folded } from "../answer-text.ts";
import { addExamples, type Define } from "../command.ts";
import { bold, columns, dim, type Lines } from "../text.ts";
import { unseenLines } from "./references/text.ts";

export const define: Define = (command, session) => {
  command
    .description("Lists your resources that nothing reaches, the largest first. Wherever there is doubt, it says so.")
    .option("--all", "list every one")
    .action(({ all = false }: { all?: boolean }) =>
      session.answer(unused(session.open()), (answer) => unusedLines(answer, all)),
    );
  addExamples(command, "unused --in mymodule.mod");
};

const kilobytes = (size: number): string => `${grouped(Math.ceil(size / 1024))} KB`;

function unusedLines(answer: Unused, all: boolean): Lines {
  const { unused, doubtful } = answer;
  const total = kilobytes(unused.reduce((sum, { size }) => sum + size, 0));
  const hasSeveral = new Set([...unused, ...doubtful].map(({ layer }) => layer)).size > 1;
  const table = (entries: readonly (UnusedResource & { readonly why?: string })[], most: number): Lines =>
    folded(entries, most, all, (shown) =>
      columns(
        shown.map(({ size, resource, layer, why = "" }) => [
          kilobytes(size),
          resource,
          hasSeveral ? layer : "",
          dim(why),
        ]),
        { right: [0] },
      ),
    );
  return [
    bold(
      unused.length > 0
        ? `Nothing uses ${counted(unused.length, "resource")}, of ${total}.`
        : "Nothing is certain to be unused.",
    ),
    unused.length > 0 && ["", table(unused, 30)],
    doubtful.length > 0 && ["", `${counted(doubtful.length, "more is", "more are")} doubtful:`, table(doubtful, 10)],
    unseenLines(answer, all),
  ];
}
