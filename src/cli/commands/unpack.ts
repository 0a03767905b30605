import { Option } from "commander";
import { Disk } from "../../core/files.ts";
import type { Notice } from "../../core/layer.ts";
import { baseName, joinPath, stemOf } from "../../core/paths.ts";
import { counted } from "../../core/words.ts";
import { libraryPath } from "../../node/disk-files.ts";
import { locateAll } from "../../operations/files/patterns.ts";
import { type UnpackOptions, unpack } from "../../operations/files/unpack.ts";
import { addExamples, collect, type Define } from "../command.ts";
import { addForceOption, type CreateOptions, createFiles } from "../edit.ts";
import { fileOptions, filesOf, partlyDone, STANDARD_STREAM } from "./convert/inputs.ts";

interface Options extends CreateOptions, Pick<UnpackOptions, "as" | "only"> {
  readonly output: string;
}

export const define: Define = (command, session) => {
  addForceOption(command)
    .description("Writes an archive's entries into a folder. Several archives each get a folder inside it.")
    .argument("<archive...>", "a .mod, .hak, .erf, .nwm or .sav, a pattern, or - for stdin")
    .requiredOption("-o, --output <folder>", "where the files go")
    .addOption(new Option("--as <form>", "write each GFF as JSON").choices(["json"]))
    .option("--only <pattern>", "only these entries, such as *.2da; may repeat", collect)
    .action((typed: string[], options: Options) => {
      const [files, folder] = [filesOf(session), libraryPath(options.output)];
      if (folder === STANDARD_STREAM)
        command.error("error: -o must be a folder. For one entry, use modscry cat --raw.");
      let failed = 0;
      const onNotice = (notice: Notice): void => {
        if (notice.kind === "unreadable") failed++;
        session.notice(notice);
      };
      const rules = {
        ...fileOptions(session),
        as: options.as,
        only: options.only,
        onNotice,
        onProgress: session.terminal.progress,
      };
      const archives = locateAll(new Disk(files), typed.map(libraryPath));
      const outputs = archives.flatMap((archive) => {
        const target = archives.length > 1 ? joinPath(folder, stemOf(baseName(archive))) : folder;
        return unpack(files, archive, target, rules);
      });
      createFiles(session, `Unpack into ${folder}.`, outputs, options);
      if (failed > 0) throw partlyDone(outputs.length, failed);
      session.answer(
        { folder, written: outputs.map(({ file }) => file) },
        (answer) => `Unpacked ${counted(outputs.length, "file")} into ${answer.folder}.`,
      );
    });
  addExamples(
    command,
    "unpack mymodule.mod -o mymodule",
    "unpack mymodule.mod -o src --as json",
    'unpack top.hak -o tables --only "*.2da"',
  );
};
