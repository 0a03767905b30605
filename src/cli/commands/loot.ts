import { basename, isAbsolute, relative } from "node:path";
import { Option } from "commander";
import { ModscryError } from "../../core/errors.ts";
import { isBareFolder } from "../../core/layer.ts";
import { anyOfPaths } from "../../core/words.ts";
import { loot } from "../../infinity/loot/loot.ts";
import { lootReadings } from "../../infinity/loot/readings.ts";
import { addExamples, collect, type Define, wholeNumber } from "../command.ts";
import type { Topic } from "../session.ts";
import { lootText } from "./loot/loot-text.ts";
import type { WantFlags } from "./loot/want.ts";

interface Options extends WantFlags {
  readonly item?: string;
  readonly withMod?: readonly string[];
  readonly roll?: number;
  readonly seed?: number;
}

const LOOT: Topic = { engine: "infinity", name: "Loot", dependsOnGame: true };
const SEEDS_OFFERED = 100_000;

/** The mod itself, or the file in it that was asked about. Left in on both sides, it would seem to change nothing. */
function isOfMod(input: string, mod: string, asked: string | undefined): boolean {
  const path = relative(mod, input);
  return path === "" || (basename(input) === asked && !path.startsWith("..") && !isAbsolute(path));
}

export const define: Define = (command, session) => {
  const readings = lootReadings().map(({ id }) => id);
  command
    .description(
      "Shows what a treasure placeholder, a creature or an area drops, with exact odds, or where an item comes from.",
    )
    .argument("[name]", "a placeholder, creature or area, a file's path, or AREA/LABEL for one container or actor")
    .option("--item <item>", "list everything that can give this item")
    .option("--with-mod <path>", "show the odds without this mod and with it; may repeat", collect)
    .addOption(new Option("--roll <times>", "roll sample drops").argParser(wholeNumber).conflicts(["item", "withMod"]))
    .option("--seed <number>", "the same seed gives the same sample", wholeNumber)
    .addOption(
      new Option(
        "--want <item=chance>",
        "find the cells that give a placeholder these odds, such as ring06=5%; may repeat",
      )
        .argParser(collect)
        .conflicts(["item", "withMod", "roll"]),
    )
    .option(
      "--instead-of <outcome>",
      "what gives way to it: an item, a placeholder, gold or nothing; may repeat",
      collect,
    )
    .option("-o, --output <folder>", "write those cells as a WeiDU mod")
    .option("--force", "replace files that exist; undo reverses it")
    .option("--reading <name>", `whose account of the dice to follow: ${readings.join(", ")}`)
    .option("--all", "show every line of a long list")
    .action(async (argument: string | undefined, options: Options) => {
      const { item, withMod, roll, seed, want, reading, all = false } = options;
      if (!want && (options.insteadOf ?? options.output ?? options.force) !== undefined)
        command.error("error: --instead-of, -o and --force go with --want.");
      if (argument !== undefined && item !== undefined) command.error("error: Give a name or --item, not both.");
      if (seed !== undefined && roll === undefined) command.error("error: --seed goes with --roll.");
      const asked = argument ?? item;
      if (asked === undefined && !withMod)
        command.error(
          "error: Name a placeholder, a creature or an area, such as rndtre02, or give --item or --with-mod.",
        );
      const { workspace, name } =
        asked === undefined ? { workspace: session.open(LOOT), name: undefined } : session.openFor(asked, LOOT);

      if (withMod || name === undefined) {
        const [{ lootChanges }, { changesText }] = await Promise.all([
          import("../../infinity/loot/changes.ts"),
          import("./loot/changes-text.ts"),
        ]);
        const modded = session.open(LOOT, [...workspace.inputs, ...(withMod ?? [])]);
        const others = workspace.inputs.filter((input) => !withMod?.some((mod) => isOfMod(input, mod, name)));
        if (others.length === 0) command.error("error: Name the game without the mod with --in, to compare it with.");
        const plain = others.length === workspace.inputs.length ? workspace : session.open(LOOT, others);
        const added = modded.layers.filter(({ path }) => !plain.layers.some((layer) => layer.path === path));
        if (added.length > 0 && added.every(isBareFolder))
          throw new ModscryError("not-found", `There are no game files in ${anyOfPaths(withMod ?? [])}.`, {
            remedy: "Name the mod's unpacked folder.",
          });
        const changes = lootChanges(plain, modded, { reading, [item === undefined ? "name" : "item"]: name });
        session.answer(changes, (answer) => changesText(answer, all));
      } else if (item !== undefined) {
        const [{ itemSources }, { sourcesText }] = await Promise.all([
          import("../../infinity/loot/item-sources.ts"),
          import("./loot/sources-text.ts"),
        ]);
        session.answer(itemSources(workspace, name, { reading }), (answer) => sourcesText(answer, all));
      } else if (want) (await import("./loot/want.ts")).answerWant(session, workspace, name, options);
      else if (roll !== undefined) {
        const [{ sampleLoot }, { sampleText }] = await Promise.all([
          import("../../infinity/loot/sample.ts"),
          import("./loot/sample-text.ts"),
        ]);
        const options = { reading, rolls: roll, seed: seed ?? Math.floor(Math.random() * SEEDS_OFFERED) };
        session.answer(sampleLoot(workspace, name, options), (answer) => sampleText(answer, all));
      } else session.answer(loot(workspace, name, { reading }), (answer) => lootText(answer, all));
    });
  addExamples(
    command,
    'loot rndtre02 --in "C:\\Games\\BG2"',
    "loot kobold.cre --reading gemrb",
    "loot ar0602 --all",
    "loot --item ring06",
    "loot --with-mod mymod",
    "loot rndtre02 --want ring06=5% --instead-of gold -o morerings",
    "loot rndtre05 --roll 10 --seed 1",
  );
};
