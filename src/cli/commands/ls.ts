import { counted, grouped } from "../../core/words.ts";
import { listResources } from "../../operations/list.ts";
import { addExamples, type Define } from "../command.ts";
import { columns, dim, printable } from "../text.ts";

export const define: Define = (command, session) => {
  command
    .description("Lists the resources that the engine would load, each with its size and the layer it comes from.")
    .argument("[glob]", "only names like this; put it in quotes")
    .action((glob: string | undefined) => {
      const workspace = session.open();
      session.answer(listResources(workspace, glob), ({ resources }) => [
        columns(
          resources.map(({ name, size, layer }) => [name, size === null ? "?" : grouped(size), dim(layer)]),
          { right: [1], indent: 0 },
        ),
        dim(
          `${counted(resources.length, "resource")}${workspace.game.basis === "detected" ? `, ${workspace.game.title}` : ""}.`,
        ),
        resources.length === 0 &&
          glob?.includes("*") === false &&
          dim(`For names that hold ${printable(glob)}, write "*${printable(glob)}*".`),
      ]);
    });
  addExamples(command, 'ls "rnd*.2da" --in "C:\\Games\\BG2"', "ls --in mymodule.mod");
};
