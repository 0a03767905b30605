// A file that still parses can hold nonsense, so the questions too are asked of damaged games.
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseGff } from "../../src/aurora/formats/gff/read.ts";
import { writeBinaryGff } from "../../src/aurora/formats/gff/write.ts";
import * as modscry from "../../src/index.ts";
import { open } from "../../src/node/index.ts";
import { example } from "../support/files.ts";
import { harmed, harms, RUNS, valueOrOwnError } from "./harm.ts";

const explainAll = (workspace) =>
  modscry.knownTables(workspace).tables.map(({ table }) => valueOrOwnError(() => modscry.explain(workspace, table)));

const GAMES = {
  "Baldur's Gate": {
    inputs: ["infinity"],
    harmable: /\.(2da|cre|are|sto|itm)$/,
    questions: [
      ...["default", "gemrb"].map((reading) => (workspace) => modscry.loot(workspace, "rndtre03", { reading })),
      ...["captain", "cellar", "wreck"].map((name) => (workspace) => modscry.loot(workspace, name)),
      (workspace) => modscry.itemSources(workspace, "pearl"),
      (workspace) => modscry.spawns(workspace, "marsh"),
    ],
  },
  "Neverwinter Nights": {
    inputs: ["aurora/game", "aurora/module"],
    harmable: /\.(2da|fac|git|ut.|ifo|itp)$|^pmh0(_robe003|_chest002)?\./,
    questions: [
      modscry.factionOverview,
      modscry.repairFactions,
      modscry.factionsCsv,
      (workspace) => modscry.removeFaction(workspace, 6, { into: 1 }),
      (workspace) => modscry.renameFaction(workspace, 6, "Vermin"),
      (workspace) =>
        modscry.simulateReputation(workspace, [{ act: "attack", victim: "ferryman.utc", seenBy: ["Defender"] }]),
      (workspace) => modscry.parts(workspace, "ferryman"),
      modscry.phenotypeGaps,
      (workspace) => modscry.addPhenotype(workspace, { label: "Tall", from: 0, output: "tall" }),
    ],
  },
};

test.for(Object.keys(GAMES))(
  "every question about a damaged %s gives an answer or our own error",
  { timeout: RUNS * 400 },
  (name) => {
    const { inputs, harmable, questions } = GAMES[name];
    const sound = open(inputs.map(example));
    const asked = [...questions, explainAll, (workspace) => modscry.check(workspace, { all: true })];
    for (const question of asked) question(sound);

    const samples = sound
      .names()
      .filter((each) => harmable.test(each))
      .flatMap((each) => {
        const resource = sound.require(each);
        const bytes = sound.read(resource);
        return [bytes, ...(resource.storage === "json" ? [writeBinaryGff(parseGff(bytes))] : [])].map((form) => ({
          resource,
          form,
        }));
      });
    expect(samples.length).toBeGreaterThan(20);
    const property = fc.property(fc.nat(samples.length - 1), harms, (at, steps) => {
      const { resource, form } = samples[at];
      const change = {
        resource: resource.name,
        layer: "",
        file: resource.file,
        inArchive: false,
        bytes: harmed(form, steps),
      };
      const workspace = sound.with({ changes: [change] });
      for (const question of asked) valueOrOwnError(() => question(workspace));
    });
    fc.assert(property, { numRuns: Math.ceil(RUNS / 10) });
  },
);
