import { outputOf } from "../../core/output.ts";
import { counted, listed } from "../../core/words.ts";
import { libraryPath } from "../../node/disk-files.ts";
import { makeIndex } from "../../operations/files/make-index.ts";
import { addExamples, type Define } from "../command.ts";
import { addForceOption, type CreateOptions, createFiles } from "../edit.ts";
import { STANDARD_STREAM } from "./convert/inputs.ts";

export const define: Define = (command, session) => {
  addForceOption(command)
    .description("Records the names in a game and a module's haks, in a file that --in takes where those are absent.")
    .requiredOption("-o, --output <file>", "the file to write, such as game.index, or - for stdout")
    .action((options: CreateOptions & { readonly output: string }) => {
      const file = libraryPath(options.output);
      const { bytes, layers } = makeIndex(session.open());
      createFiles(session, `Write the index ${file}.`, [outputOf(file, bytes)], options);
      if (file === STANDARD_STREAM) return;
      const total = layers.reduce((sum, { resources }) => sum + resources, 0);
      session.answer({ file, layers }, (answer) => {
        const names = answer.layers.map(({ name }) => name);
        return `Wrote ${answer.file}, with ${counted(total, "name")} from ${listed(names, { most: 8 })}.`;
      });
    });
  addExamples(command, "index --in myproject -o game.index", "check --in myproject --in game.index --strict");
};
