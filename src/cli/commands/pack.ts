import { Option } from "commander";
import { counted } from "../../core/words.ts";
import { diskFiles, libraryPath } from "../../node/disk-files.ts";
import { pack } from "../../operations/files/pack.ts";
import { addExamples, type Define } from "../command.ts";
import { addForceOption, type CreateOptions, createFiles } from "../edit.ts";
import { fileOptions, STANDARD_STREAM } from "./convert/inputs.ts";
import { packCache } from "./pack/pack-cache.ts";
import { markOf, PackHistory } from "./pack/pack-history.ts";

interface Options extends CreateOptions {
  readonly output: string;
  readonly type?: string;
  readonly target?: string;
}

export const define: Define = (command, session) => {
  addForceOption(command)
    .description(
      "Makes an archive of folders, files, other archives or a nasher project. JSON becomes binary; scripts are not compiled.",
    )
    .argument("<input...>", "folders, files, patterns or archives; a file replaces its namesake in an archive")
    .requiredOption("-o, --output <archive>", "a .mod, .hak, .erf, .nwm or .sav, or - for stdout")
    .option("--target <name>", "a nasher project's target (default: the one that fits the output's name)")
    .addOption(
      new Option("--type <type>", "the kind of archive to send to stdout (default: erf)").choices([
        "mod",
        "hak",
        "erf",
        "sav",
      ]),
    )
    .action((inputs: string[], options: Options) => {
      const file = libraryPath(options.output);
      const isStream = file === STANDARD_STREAM;
      if (options.type && !isStream) command.error("error: --type is for -o -. A file's type is its extension.");
      const [paths, started] = [inputs.map(libraryPath), Date.now()];
      const cache = packCache(paths, session.options.encoding);
      const [{ target }, marks] = [options, new Map<string, number>()];
      // Entries are read only as the archive is written, and only a project keeps their marks.
      const onEntry = (name: string, bytes: Uint8Array): void => {
        if (packed.projects.length > 0) marks.set(name, markOf(name, bytes));
      };
      const rules = { ...fileOptions(session), target, cache, onEntry, onProgress: session.terminal.progress };
      const packed = pack(diskFiles, paths, isStream ? `-.${options.type ?? "erf"}` : file, rules);
      const histories = packed.projects.map((project) => new PackHistory(project, file));
      const wasChanged = histories.some((history) => history.isChanged());
      const write = createFiles(session, `Pack ${file}.`, [{ ...packed, file }], options);
      cache.save();
      const noted = { target, started, write: write?.id, marks: [...marks.values()], digests: cache.digests };
      for (const history of histories) history.notePacked({ ...noted, names: packed.sourced });
      if (wasChanged && write)
        session.notice({
          kind: "left-out",
          message: `${file} was changed after modscry last packed or unpacked it. If that was work in the toolset, modscry undo brings it back.`,
        });
      if (isStream) return;
      session.answer(
        { archive: file, resources: packed.names },
        ({ archive, resources }) => `Packed ${counted(resources.length, "resource")} into ${archive}.`,
      );
    });
  addExamples(
    command,
    "pack mymodule -o mymodule.mod",
    "pack merged-tables -o top.hak",
    "pack top.hak placeables.2da -o top.hak --force",
  );
};
