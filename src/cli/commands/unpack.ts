import { Option } from "commander";
import { isProject, projectAt } from "../../aurora/open/nasher-project.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import { Disk } from "../../core/files.ts";
import type { Notice } from "../../core/layer.ts";
import type { Output } from "../../core/output.ts";
import { baseName, joinPath, stemOf } from "../../core/paths.ts";
import { counted } from "../../core/words.ts";
import { holdersOf } from "../../node/default-inputs.ts";
import { libraryPath } from "../../node/disk-files.ts";
import { resourceNameOf } from "../../operations/files/file-kind.ts";
import { locateAll } from "../../operations/files/patterns.ts";
import { type UnpackOptions, unpack } from "../../operations/files/unpack.ts";
import { addExamples, collect, type Define } from "../command.ts";
import { addForceOption, type CreateOptions, createFiles } from "../edit.ts";
import type { Lines } from "../text.ts";
import { fileOptions, filesOf, partlyDone, STANDARD_STREAM } from "./convert/inputs.ts";
import { PackHistory } from "./pack/pack-history.ts";

interface Options extends CreateOptions, Pick<UnpackOptions, "as" | "only" | "target" | "removeDeleted" | "newer"> {
  readonly output: string;
}

export const define: Define = (command, session) => {
  addForceOption(command)
    .description(
      "Writes an archive's entries into a folder, or brings a nasher project's sources up to date with them.",
    )
    .argument("<archive...>", "a .mod, .hak, .erf, .nwm or .sav, a pattern, or - for stdin")
    .requiredOption(
      "-o, --output <folder>",
      "where the files go, or a project's top folder; several archives each get a folder in it",
    )
    .addOption(new Option("--as <form>", "write each GFF as JSON").choices(["json"]))
    .option("--only <pattern>", "only these entries, such as *.2da; may repeat", collect)
    .option("--target <name>", "the project's target (default: the one that fits the archive's name)")
    .option("--remove-deleted", "remove the project's sources that the archive lacks")
    .addOption(
      new Option("--newer <what>", "for sources edited since the archive was packed").choices(["keep", "replace"]),
    )
    .action((typed: string[], options: Options) => {
      const [files, folder] = [filesOf(session), libraryPath(options.output)];
      if (folder === STANDARD_STREAM)
        command.error("error: -o must be a folder. For one entry, use modscry cat --raw.");
      let failed = 0;
      const onNotice = (notice: Notice): void => {
        if (notice.kind === "unreadable") failed++;
        session.notice(notice);
      };
      const rules = { ...options, ...fileOptions(session), onNotice, onProgress: session.terminal.progress };
      const disk = new Disk(files);
      const [archives, intoProject] = [locateAll(disk, typed.map(libraryPath)), isProject(disk, folder)];
      if (intoProject && archives.length > 1) command.error("error: A project takes one archive at a time.");
      const [first = ""] = archives;
      const history = intoProject ? new PackHistory(folder, first) : undefined;
      const outputs = history
        ? unpack(files, first, folder, { ...rules, lastPack: (entries) => history.lastPack(entries) })
        : archives.flatMap((archive) =>
            unpack(files, archive, archives.length > 1 ? joinPath(folder, stemOf(baseName(archive))) : folder, rules),
          );
      if (!intoProject) refuseSecondSources(disk, folder, outputs);
      const written = outputs.flatMap(({ file, removed }) => (removed ? [] : file));
      const removed = outputs.flatMap(({ file, removed }) => (removed ? file : []));
      const fateOf = ({ file, removed }: Output): string => (removed ? "remove" : disk.locate(file) ? "change" : "add");
      const changes = intoProject
        ? outputs.map((output) => ({ file: output.file, action: fateOf(output) }))
        : undefined;
      const losesBytes = changes?.some(({ action }) => action !== "add");
      if (losesBytes && !options.force) {
        session.answer({ folder, written: [], removed: [], changes }, (answer) => changeLines(answer.changes));
        throw new ModscryError("refused", "Nothing was written.", { remedy: "Add --force to make these changes." });
      }
      const write = createFiles(session, `Unpack into ${folder}.`, outputs, options);
      const isWhole = failed === 0 && !options.only && options.newer !== "keep";
      history?.noteUnpacked(outputs, { write: write?.id, target: options.target, isWhole });
      if (failed > 0) throw partlyDone(written.length, failed);
      session.answer({ folder, written, removed, changes }, (answer) => {
        if (!answer.changes) return `Unpacked ${counted(written.length, "file")} into ${answer.folder}.`;
        if (outputs.length === 0) return "No source needs changing.";
        return [changeLines(answer.changes), `Updated ${counted(outputs.length, "source")}. modscry undo reverses it.`];
      });
    });
  addExamples(
    command,
    "unpack mymodule.mod -o mymodule",
    "unpack mymodule.mod -o sources --as json",
    "unpack mymodule.mod -o myproject --force",
    'unpack top.hak -o tables --only "*.2da"',
  );
};

/** Unpacked plainly into a project's source folder, an entry would rewrite its source, or become a second one. */
function refuseSecondSources(disk: Disk, folder: string, outputs: readonly Output[]): void {
  const [holder] = holdersOf(folder, disk);
  const project = holder === undefined ? undefined : attempt(() => projectAt(disk, holder));
  if (!project || project instanceof ModscryError) return;
  const [target] = project.targets;
  const files = outputs.map(({ file }) => file);
  const twice = attempt(() => {
    const [strays, layer] = [new Set(project.notIncluded(target, files)), project.layer(target)];
    return files.find((file) => !strays.has(file) && layer.find(resourceNameOf(file)).length > 0);
  });
  if (typeof twice === "string")
    throw new ModscryError("refused", `The nasher project here has a source of ${resourceNameOf(twice)} already.`, {
      file: folder,
      remedy: `To bring its sources up to date, unpack with -o ${project.root}`,
    });
}

function changeLines(changes: readonly { file: string; action: string }[] = []): Lines {
  return changes.map(({ file, action }) => `  ${action.padEnd(6)}  ${file}`);
}
