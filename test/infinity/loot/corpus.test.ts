// The figures were worked out from the same files by a separate program.
import { basename } from "node:path";
import { expect, test } from "vitest";
import { cat, itemSources, loot } from "../../../src/index.ts";
import { LOOT_CHECKS } from "../../../src/infinity/loot/checks/index.ts";
import { parseArea } from "../../../src/infinity/schemas/are.ts";
import { open } from "../../../src/node/index.ts";
import { answerOf } from "../../support/cli.ts";
import { findingsOf } from "../../support/faults.ts";
import { corpus, describeCorpus, filesUnder } from "../../support/files.ts";
import { dropsIn, lossesIn, oddsIn } from "./support.ts";

const opened = (...paths) => open(paths.map((path) => corpus(`infinity/${path}`)));
const odds = (game, name, reading?) => oddsIn(loot(opened(game), name, { reading }));

/** From `{ chance: "outcome, outcome" }`. */
const spelledOut = (byChance) =>
  Object.fromEntries(
    Object.entries(byChance).flatMap(([chance, outcomes]) => outcomes.split(", ").map((outcome) => [outcome, chance])),
  );

const BG2_POOR = {
  "79/100": "1 gold",
  "9/100": "2 gold",
  "1/20": "3 gold",
  "3/100": "scrl75",
  "1/50": "4 gold",
  "1/100": "misc16, misc19",
};

const BG1_POOR = {
  "47/100": "1 gold",
  "27/100": "nothing",
  "3/25": "2 gold",
  "1/20": "3 gold",
  "1/50": "4 gold",
  "1/100": "misc16, misc19",
  "1/200": "scrl66, scrl70",
  "1/400":
    "scrl67, scrl68, scrl69, scrl71, scrl72, scrl73, scrl75, scrl76, scrl77, scrl78, scrl79, scrl80, scrl81, scrl82, scrl83, scrl84",
};

const BG2_AVERAGE = {
  "17/100": "1 gold",
  "1/10": "3 gold",
  "9/100": "6 gold",
  "2/25": "8 gold",
  "907/12500": "scrl75",
  "7/100": "7 gold",
  "3/50": "12 gold, 9 gold",
  "1/20": "15 gold",
  "1/25": "misc17, misc18",
  "3/100": "amul05, misc22",
  "1/50": "amul06, misc23",
  "16/3125": "scrl66",
  "13/5000": "scrl68",
  "8/3125":
    "scrl67, scrl69, scrl6n, scrl6t, scrl70, scrl71, scrl72, scrl73, scrl76, scrl77, scrl78, scrl79, scrl7k, scrl7l, scrl7m, scrl80",
  "1/500": "potn43",
  "9/5000": "potn08, potn44",
  "1/625": "potn37, scrl04",
  "7/5000": "potn19, scrl06",
  "3/2500": "potn28",
  "1/1000": "bull02*5",
  "1/1250": "arow02*5, potn31",
  "3/5000": "bolt02*5, bull03*3",
  "3/25000": "dagg02",
  "1/12500": "leat05, plat01",
  "3/50000": "chan02, sw1h05",
  "1/20000":
    "scrl7b, scrl7c, scrl7d, scrl7e, scrl7f, scrl7g, scrl7h, scrl7i, scrl7j, scrl8m, scrl8q, scrl8r, scrl8s, scrl8t, scrl8u, scrl8v, scrl8w, scrl8x, scrl8y, scrl8z",
  "1/25000": "blun03, blun07, bow02, bow06, chan01, shld02, shld04, sper05, sper06, sw1h08",
  "1/50000":
    "ax1h02, ax1h11, blun05, bow04, bow17, bow18, chan08, dagg15, halb02, hamm02, leat11, plat04, shld06, staf02, sw1h04, sw1h44, sw1h47, sw2h11",
};

describeCorpus("the stock treasure tables", () => {
  test.for([
    ["bg2", "rndtre01", "6/5", BG2_POOR],
    ["bg2ee", "rndtre01", "6/5", BG2_POOR],
    ["bg1", "rndtre01", "47/50", BG1_POOR],
    ["bg2", "rndtre02", "83/20", BG2_AVERAGE],
    ["bg2", "rndtre12", "83/20", BG2_AVERAGE],
  ])("give every outcome of %s's %s", async ([game, name, meanGold, expected]) => {
    const answer = await answerOf("loot", name, "--in", corpus(`infinity/${game}`));
    expect(oddsIn(answer)).toEqual(spelledOut(expected));
    expect(answer).toMatchObject({ game, reading: "default", meanGold });
  });

  test("are even under the flat reading", () => {
    expect(odds("bg2", "rndtre01", "flat")).toEqual(
      spelledOut({ "11/19": "1 gold", "2/19": "2 gold, 3 gold", "1/19": "4 gold, misc16, misc19, scrl75" }),
    );
  });

  test.for([
    [
      "bg2",
      "rndtre05",
      142,
      "1/10",
      "73/10",
      {
        "73 gold": "1/10",
        amul12: "1/20",
        plat14: "3/50000",
        sw1h05: "9/10000",
        potn08: "9/500",
        "bull03*3": "21/5000",
        scrl8m: "703/100000",
        scrl9l: "167/25000",
      },
    ],
    [
      "bg1",
      "rndtre02",
      70,
      "33/50",
      "119/25",
      { nothing: "9/100", ring12: "1/100", scrl70: "253/50000", arow07: "1/10000", "arow02*5": "1/2500" },
    ],
    ["bg1", "rndmag03", 41, "0", "0", { potn08: "12/25", sw1h22: "1/100", "wand07*4": "1/25", scrl5m: "9/2000" }],
    ["bg2ee", "rndscrl", 19, "0", "0", { scrl66: "1/10", scrl6n: "1/20" }],
  ])("give %s's %s its %i outcomes", ([game, name, count, goldChance, meanGold, some]) => {
    const answer = loot(opened(game), name);
    expect([answer.outcomes.length, answer.goldChance, answer.meanGold]).toEqual([count, goldChance, meanGold]);
    expect(oddsIn(answer)).toMatchObject(some);
  });

  test("keep the rows of items that the game lacks", () => {
    const expected = ["bdamul25", "bdring07", "bdring09", "bdring12"].map((item) => ({
      item,
      chance: "1/4",
      missing: true,
    }));
    expect(loot(opened("bg2ee"), "rndtre07").outcomes).toMatchObject(expected);
  });

  test("count a repeated cell of rndtres twice", () => {
    const { potn43, ...others } = odds("bg2ee", "rndtre08");
    expect([potn43, Object.values(others)]).toEqual(["1/15", Array(28).fill("1/30")]);
  });

  test.for(["rndtre07", "rndtre10", "rndtre0a"])("have no row for %s in bg2", (name) => {
    expect(odds("bg2", name)).toEqual({ broken: "1" });
  });
});

describeCorpus("a mod's files with the bg2 tables", () => {
  const file = (path) => corpus(`infinity/mods/Big-Picture/bp/${path}`);
  const lootOf = (path) => answerOf("loot", file(path), "--in", corpus("infinity/bg2"));

  test("a soldier drops his gold and two rolls", async () => {
    const answer = await lootOf("ascend/tough/yaga/copy/yssold04.cre");
    expect(answer).toMatchObject({ fixedGold: 311, meanGold: "16419/50" });
    expect(dropsIn(answer)).toMatchObject({ amul12: ["1/20", "1/20"], misc34: ["979/10000", "1/10"] });
  });

  test("treasure in no slot does not drop, and check says so too", async () => {
    const answer = await lootOf("cre/icliz03.cre");
    expect([answer.placeholders, lossesIn(answer).rndtre04]).toEqual([["rndtre02"], "no-slot"]);
    expect(findingsOf(open([file("cre/icliz03.cre")]), LOOT_CHECKS)).toMatchObject([
      { rule: "creature/item-in-no-slot" },
    ]);
  });

  test("an area's containers add up", async () => {
    const { containers, meanGold } = await lootOf("are/ar8050.are");
    expect([containers.flatMap(({ placeholders }) => placeholders).length, meanGold]).toEqual([14, "3893/50"]);
  });
});

describeCorpus("real files", () => {
  test.for([
    ["bg1", { areas: 141, actors: 2112, embedded: 2112, containers: 1416, spawnPoints: 334, travel: 439 }],
    ["bg2ee", { areas: 212, actors: 1922, embedded: 1922, containers: 2726, spawnPoints: 163, travel: 491 }],
  ])("every area of the %s save has its loot", ([game, expected]) => {
    const workspace = opened(game, `${game}/save/sample`);
    const names = [...workspace.layers[0].names("are")];
    const answers = names.map((name) => loot(workspace, name));
    const areas = names.map((name) => workspace.parse(workspace.require(name), parseArea));
    const actors = answers.flatMap((answer) => answer.actors);
    expect({
      areas: answers.length,
      actors: actors.length,
      embedded: actors.filter(({ traits, problem }) => traits.includes("embedded") && !problem).length,
      containers: answers.flatMap(({ containers }) => containers).length,
      spawnPoints: areas.flatMap(({ spawnPoints }) => spawnPoints).length,
      travel: areas.flatMap(({ regions }) => regions).filter(({ type }) => type === "travel").length,
    }).toEqual(expected);
  });

  test("the bg2ee save still holds six placeholders, through which an item is traced", () => {
    const workspace = opened("bg2ee", "bg2ee/save/sample");
    expect([...workspace.layers[0].names("are")].flatMap((name) => loot(workspace, name).placeholders)).toHaveLength(6);
    // MISC34 is in column 14 of row 5 and column 18 of row 4.
    const rolled = itemSources(workspace, "misc34").finds.filter(({ path }) => path.length > 0);
    expect(Object.fromEntries(rolled.map(({ path, atLeastOne }) => [path.join(), atLeastOne]))).toEqual({
      rndtre05: "7/100",
      rndtre04: "3/100",
    });
  });

  test("every creature, area, item, store and spell opens", () => {
    const files = filesUnder(corpus("infinity")).filter((path) => /\.(cre|are|itm|sto|spl)$/i.test(path));
    const kinds = files.map((path) => cat(open([path]), basename(path)).kind);
    for (const game of ["bg1", "bg2ee"]) {
      const save = opened(`${game}/save/sample`);
      kinds.push(...save.names("sto").map((name) => cat(save, name).kind));
    }
    expect(new Set(kinds)).toEqual(new Set(["fields"]));
  });

  test("the demo's rabbit has its name from the talk table", () => {
    expect(cat(opened("gemrb-demo"), "rabbit.cre").fields.name).toEqual({ strref: 109, text: "Rabbit" });
  });
});
