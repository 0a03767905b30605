import { Option } from "commander";
import { attempt, ModscryError } from "../../core/errors.ts";
import { Disk } from "../../core/files.ts";
import type { Notice, Notify } from "../../core/layer.ts";
import { groupBy } from "../../core/maps.ts";
import { assemble, type Output } from "../../core/output.ts";
import { baseName, extensionOf, joinPath, parentOf } from "../../core/paths.ts";
import { counted, listed } from "../../core/words.ts";
import { libraryPath } from "../../node/disk-files.ts";
import {
  type ConvertOptions,
  convert,
  convertedName,
  type Form,
  formNamed,
  leadsTo,
} from "../../operations/files/convert.ts";
import { type NamedBytes, namedBytes, namedFile, TABLE_FORMS, tableIn } from "../../operations/files/file-kind.ts";
import { matching } from "../../operations/files/patterns.ts";
import { PreparedOutputs } from "../../operations/files/prepared-outputs.ts";
import { locateInput } from "../../operations/open.ts";
import { resourceNamed } from "../../operations/resource-named.ts";
import { addExamples, collect, type Define } from "../command.ts";
import { addForceOption, type CreateOptions, createFiles } from "../edit.ts";
import type { Session } from "../session.ts";
import { fileOptions, filesOf, partlyDone, STANDARD_STREAM } from "./convert/inputs.ts";

type Target = Form | "png";

interface Options extends CreateOptions {
  readonly output: string;
  readonly to?: Target;
  readonly rowNumbers: boolean;
  readonly colour?: readonly string[];
  readonly color?: readonly string[];
  readonly creature?: string;
}

interface Source {
  /** Its place under the output folder, before it is renamed. */
  readonly below: string;
  /** Converted. */
  bytes(onNotice: Notify): Uint8Array;
}

export const define: Define = (command, session) => {
  addForceOption(command)
    .description(
      "Converts GFF, Infinity records and talk tables to and from JSON, tables to and from CSV, and PLT textures to PNG.",
    )
    .argument("<input...>", "files, folders, patterns, names under --in, or - for stdin")
    .requiredOption("-o, --output <path>", "a file, a folder for many, or - for stdout")
    .addOption(
      new Option("--to <form>", "where -o does not tell").choices([
        "json",
        "gff",
        "tlk",
        "record",
        "csv",
        "2da",
        "png",
      ]),
    )
    .option("--no-row-numbers", "write a CSV without them, as nwn_twoda does; its rows must then never be sorted")
    .option("--colour <layer=n>", "a PLT layer's colour, such as skin=2; may repeat", collect)
    .addOption(new Option("--color <layer=n>").argParser(collect).hideHelp())
    .option("--creature <name>", "colour a PLT as this creature, by name or path, wears it")
    .action(async (inputs: string[], options: Options) => {
      const disk = new Disk(filesOf(session));
      const output = libraryPath(options.output);
      const named = extensionOf(output) === "png" ? "png" : formNamed(output);
      const isFolder =
        output !== STANDARD_STREAM && (disk.isFolder(output) || /[\\/]$/.test(options.output) || !extensionOf(output));
      const to = options.to ?? (isFolder ? undefined : named);
      if (!to && output !== STANDARD_STREAM)
        command.error(`error: ${output} does not tell which form you want. Add --to.`);
      if (!isFolder && named && named !== to && !(to === "record" && named === "gff"))
        command.error(`error: ${output} is no name for a file in the form ${to}.`);

      const isPicture = to === "png" || (!to && inputs.some((input) => extensionOf(input) === "plt"));
      if (!isPicture && (options.colour || options.color || options.creature))
        command.error("error: --colour and --creature are for --to png.");
      const sources = isPicture
        ? await pictures(session, disk, inputs, options)
        : inputs.flatMap((input) => sourcesOf(session, disk, input, { to, rowNumbers: options.rowNumbers }));
      if (sources.length > 1 && (output === STANDARD_STREAM || (named && !isFolder)))
        command.error(`error: There are ${sources.length} files, so -o must be a folder.`);

      const isInside = to && (isFolder || sources.length > 1);
      if (isInside && sources.some(({ below }) => below === STANDARD_STREAM))
        command.error("error: Stdin has no name, so -o must be a file.");
      const { outputs, failed } = converted(session, sources, (below) =>
        isInside ? joinPath(output, joinPath(parentOf(below), convertedName(below, to))) : output,
      );
      for (const each of outputs) requireSameDialect(disk, each);
      createFiles(session, `Convert ${counted(outputs.length, "file")}.`, outputs, options);
      if (output === STANDARD_STREAM) return;
      if (failed > 0) throw partlyDone(outputs.length, failed);
      session.answer({ written: outputs.map(({ file }) => file) }, ({ written }) =>
        written.length === 1 ? `Wrote ${written[0]}.` : `Wrote ${counted(written.length, "file")}.`,
      );
    });
  addExamples(
    command,
    "convert guard.utc -o guard.utc.json",
    "convert sw1h01.itm -o sw1h01.itm.json",
    "convert mymodule --to json -o src",
    "convert appearance.2da --in mymodule.mod -o appearance.csv",
    "convert appearance.csv -o appearance.2da",
    "convert pmh0_chest002.plt --in mymodule.mod --creature guard -o chest.png",
  );
};

/** One bad file among many does not stop the rest, and a warning that many share is given once. */
function converted(session: Session, sources: readonly Source[], fileFor: (below: string) => string) {
  const prepared = new PreparedOutputs();
  const notices: Notice[] = [];
  const results = sources.map(({ below, bytes }, done) => {
    session.terminal.progress?.("Converting", done + 1, sources.length);
    return prepared.output(fileFor(below), (isRepeat) => bytes((notice) => isRepeat || notices.push(notice)));
  });
  for (const alike of groupBy(notices, ({ message }) => message).values())
    session.notice({
      ...alike[0],
      file: listed(
        alike.map(({ file = "" }) => file),
        { most: 2 },
      ),
    });
  const errors = results.filter((result) => result instanceof ModscryError);
  if (errors.length === results.length) throw errors[0];
  const outputs = results.flatMap((result) => (result instanceof ModscryError ? [] : result));
  for (const { message } of errors) session.notice({ kind: "unreadable", message });
  return { outputs, failed: errors.length };
}

/** A sheet that has lost its first cell must not turn an Infinity table into one that its game cannot read. */
function requireSameDialect(disk: Disk, output: Output): void {
  const file = extensionOf(output.file) === "2da" ? disk.locate(output.file) : undefined;
  if (file === undefined || disk.isFolder(file)) return;
  const old = attempt(() => tableIn(namedFile(disk, file), {}));
  if (old instanceof ModscryError) return;
  if (old.dialect !== tableIn({ name: file, bytes: assemble(output.pieces()) }, {}).dialect)
    throw new ModscryError("refused", "This table is of one engine, and the CSV would make it the other's.", {
      file,
      remedy: `Write "${TABLE_FORMS[old.dialect].signature}" in the CSV's first cell, with the default value as it was exported, or name the game with --game.`,
    });
}

function sourcesOf(session: Session, disk: Disk, input: string, rules: ConvertOptions): Source[] {
  const { to } = rules;
  const typed = libraryPath(input);
  const source = (below: string, read: () => NamedBytes): Source => ({
    below,
    bytes: (onNotice) => convert(read(), { ...fileOptions(session), ...rules, onNotice }),
  });
  const fromDisk = (name: string, below = baseName(name)) => source(below, () => namedFile(disk, name));
  const matches = matching(disk, typed).filter((path) => !disk.isFolder(path));
  if (matches.length > 0) return matches.map((file) => fromDisk(file));
  if (session.options.in && input !== STANDARD_STREAM && !/[\\/]/.test(input) && !disk.locate(typed)) {
    const resource = resourceNamed(session.open(), input);
    return [source(resource.name, () => namedBytes(resource))];
  }
  const path = locateInput(disk, typed);
  if (!disk.isFolder(path)) return [fromDisk(path)];
  const files = to ? [...disk.walk(path)].filter((file) => leadsTo(file, to)) : [];
  if (files.length === 0)
    throw new ModscryError("not-found", `This folder holds nothing to convert${to ? ` to ${to}` : ""}.`, {
      file: path,
    });
  return files.map((file) => fromDisk(file, file.slice(joinPath(path, "").length)));
}

async function pictures(session: Session, disk: Disk, inputs: readonly string[], options: Options): Promise<Source[]> {
  const { pltToPng, readColours } = await import("../../aurora/phenotypes/picture.ts");
  const colouring = {
    colours: readColours([...(options.colour ?? []), ...(options.color ?? [])]),
    creature: options.creature,
  };
  const textures = inputs.flatMap((input) => {
    const path = libraryPath(input);
    const found = disk.isFolder(path) ? matching(disk, joinPath(path, "*.plt")) : matching(disk, path);
    return found.length > 0 ? found : input;
  });
  return textures.map((texture) => ({
    below: baseName(libraryPath(texture)),
    bytes() {
      const { workspace, name } = session.openFor(texture, { engine: "aurora", name: "A PLT" });
      return pltToPng(workspace, workspace.resolve(name, ["plt"]), colouring);
    },
  }));
}
