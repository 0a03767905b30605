import { counted, grouped } from "../../core/words.ts";
import { type Component, describeComponent } from "../../infinity/weidu/installed/log.ts";
import { type Copy, which } from "../../operations/which.ts";
import { addExamples, type Define } from "../command.ts";
import { bold, columns, dim } from "../text.ts";

export const define: Define = (command, session) => {
  command
    .description("Shows which copy of a resource the engine loads, and the copies that it hides.")
    .argument("<name>", "a resource's name, or a file's path")
    .option("--diff", "show what the winner changes in, or drops from, each hidden copy")
    .option("--all", "list every difference")
    .action(async (argument: string, { diff, all = false }: { diff?: boolean; all?: boolean }) => {
      const { workspace, name } = session.openFor(argument);
      const compare = diff && (await import("./diff/hidden-copies.ts"));
      const diffs = compare ? compare.diffHidden(workspace, name) : undefined;
      session.answer({ ...which(workspace, name), diffs }, (answer) => [
        `${answer.name} comes from ${bold(answer.winner.layer)}${answer.hidden.length > 0 ? "." : ", and there is no other copy."}`,
        "",
        columns([copyRow("used", answer.winner), ...answer.hidden.map((copy) => copyRow("hidden", copy))], {
          right: [2],
        }),
        answer.installedBy.length > 0 && [
          "",
          `WeiDU wrote the copy in override, last for ${describeComponent(answer.installedBy.at(-1) as Component)}.`,
          answer.installedBy.length > 1 &&
            dim(
              `${counted(answer.installedBy.length, "component")} touched it; modscry blame ${answer.name} shows what each changed.`,
            ),
        ],
        answer.notes.length > 0 && ["", answer.notes.map(dim)],
        compare && answer.diffs?.map((each) => compare.hiddenCopyText(each, all)),
      ]);
    });
  addExamples(command, 'which rndtreas.2da --in "C:\\Games\\BG2"', "which appearance.2da --diff --in mymodule.mod");
};

function copyRow(status: string, { layer, size, file }: Copy): string[] {
  return [status, layer, size === null ? "absent" : `${grouped(size)} bytes`, dim(file)];
}
