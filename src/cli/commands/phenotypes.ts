import type { Command } from "commander";
import { type GapOptions, phenotypeGaps } from "../../aurora/phenotypes/gaps.ts";
import { phenotypes } from "../../aurora/phenotypes/list.ts";
import { ModscryError } from "../../core/errors.ts";
import { Disk } from "../../core/files.ts";
import { didYouMean } from "../../core/words.ts";
import { holdersOf } from "../../node/default-inputs.ts";
import { diskFiles, libraryPath } from "../../node/disk-files.ts";
import { addExamples, collect, type Define, wholeNumber } from "../command.ts";
import type { Session, Topic } from "../session.ts";
import type { AddOptions } from "./phenotypes/add.ts";
import { renderGaps } from "./phenotypes/gaps-text.ts";
import { renderPhenotypes } from "./phenotypes/list-text.ts";

const TOPIC: Topic = { engine: "aurora", name: "A phenotype", dependsOnGame: true };

export const define: Define = (command, session) => {
  command
    .description("Lists the phenotypes: each one's fallback, its skeletons, and whether character creation offers it.")
    .allowExcessArguments()
    .action(() => {
      const [stray] = command.args;
      if (stray !== undefined)
        throw new ModscryError("usage", `phenotypes has no command "${stray}".`, {
          remedy: didYouMean(stray, ["gaps", "add"]) ?? "Choose gaps or add, or name your files with --in.",
        });
      session.answer(phenotypes(session.open(TOPIC)), renderPhenotypes);
    });
  addExamples(
    command,
    "phenotypes --in mymodule.mod",
    "phenotypes gaps --only armours.hak",
    "phenotypes add Lanky --from 0 -o lanky.hak",
  );
  defineGaps(command.command("gaps").allowExcessArguments(false), session);
  defineAdd(command.command("add").allowExcessArguments(false), session);
};

function defineGaps(command: Command, session: Session): void {
  command
    .summary("the files that some bodies lack")
    .description("Shows which bodies lack which parts, and the files that would supply them.")
    .option("--phenotype <row>", "only this phenotype", wholeNumber)
    .option("--part <name>", "only this slot or part, such as robe or chest017")
    .option("--only <path>", "only the parts that this hak or folder adds")
    .option("--all", "show the whole grid, and every file to supply")
    .action((options: GapOptions & { all?: boolean }) => {
      const only = options.only && libraryPath(options.only);
      const isOnDisk = only !== undefined && new Disk(diskFiles).locate(only) !== undefined;
      const paths = isOnDisk
        ? [...new Set([...(session.options.in ?? holdersOf(".")), options.only ?? ""])]
        : undefined;
      session.answer(phenotypeGaps(session.open(TOPIC, paths), { ...options, only }), (gaps) =>
        renderGaps(gaps, options),
      );
    });
  addExamples(
    command,
    "phenotypes gaps --in mymodule.mod",
    "phenotypes gaps --phenotype 3 --part robe",
    "phenotypes gaps --only armours.hak --in mymodule.mod",
  );
}

function defineAdd(command: Command, session: Session): void {
  command
    .summary("a new phenotype, with its models")
    .description("Makes a new phenotype: its row, its skeletons, and the parts and textures that it cannot inherit.")
    .argument("<label>", "its label in phenotype.2da")
    .requiredOption("--from <row>", "the phenotype to copy and fall back to", wholeNumber)
    .requiredOption("-o, --output <path>", "a folder or a .hak; one that exists keeps what it holds")
    .option("--row <row>", "its row (default: the next free one)", wholeNumber)
    .option("--name <strref>", "the name that players see", wholeNumber)
    .option("--scale <[part=]x,y,z>", "resize every part, or one: width, depth, height (repeats)", collect)
    .option("--chargen", "offer it at character creation (needs --name)")
    .option("--write", "change a folder or hak that exists; without it the changes are only shown")
    .option("--all", "list every file")
    .action(async (label: string, options: AddOptions) => {
      const { runAdd } = await import("./phenotypes/add.ts");
      runAdd(session, session.open(TOPIC), label, options);
    });
  addExamples(
    command,
    "phenotypes add Lanky --from 0 --scale 0.9,0.9,1.1 -o lanky.hak",
    "phenotypes add Burly --from 2 --scale chest=1.2,1.2,1 --name 16777300 --chargen -o bodies.hak --write",
  );
}
