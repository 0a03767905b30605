import { describe, expect, test } from "vitest";
import { itm, numbered, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { loot, placeholders, treasureRows } from "../../../src/index.ts";
import { open } from "../../../src/node/index.ts";
import { fixture, inMemory } from "../../support/files.ts";
import { bell, d20, game, gameFiles, lossesIn, oddsIn } from "./support.ts";

describe("rows that a campaign merger appended", () => {
  const odds = (name, reading?) => oddsIn(loot(open([fixture("loot/appended-rows")]), name, { reading }));

  test.for(["default", "gemrb"])("are chosen by position under the %s reading", (reading) => {
    expect(odds("RNDTRE04", reading)).toEqual({ "15 gold": "22/25", zzgem1: "1/10", zzscra: "3/200", zzscrb: "1/200" });
    expect(odds("RNDTRE02", reading)).toEqual({ "40 gold": "22/25", zzgem1: "1/10", zzscry: "1/100", zzscrz: "1/100" });
  });

  test("have the dice swapped under the iesdp reading", () => {
    expect(odds("rndtre04", "iesdp")).toEqual({
      "15 gold": "4/5",
      zzgem1: "1/20",
      zzscra: "17/200",
      zzscrb: "3/200",
      nothing: "1/20",
    });
  });

  test("are even under the flat reading", () => {
    expect(odds("rndtre04", "flat")).toEqual({ "15 gold": "16/19", zzgem1: "1/19", zzscra: "3/38", zzscrb: "1/38" });
  });

  test("end somewhere, and a row past the end is broken", () => {
    expect(odds("rndtre05")).toEqual({ broken: "1" });
  });
});

describe("rndtres", () => {
  test.for(["bgee", "bg2ee", "iwd", "iwdee"])("in %s rolls evenly over a row up to its first star", (id) => {
    const workspace = open([fixture("loot/named-rows")], { game: id });
    expect(oddsIn(loot(workspace, "ZZAMMO1"))).toEqual({ zzarw1: "2/3", zzblt1: "1/3" });
    expect(oddsIn(loot(workspace, "zzammo2"))).toEqual({ zzarw2: "1/3", zzblt2: "1/2", zzstn2: "1/6" });
  });

  const tables = {
    "rndtres.2da": twoDa("1 2 3", ["RNDTRE01 GEM * LOST", "CHAIN RNDTRE01 EMPTY NO_DROP", "EMPTY * * *"]),
    "rndtreas.2da": bell("007"),
  };

  test("takes a name before rndtreas does, but its own cells reach rndtreas", () => {
    expect(oddsIn(loot(game(tables), "rndtre01"))).toEqual({ gem: "1" });
    expect(oddsIn(loot(game(tables), "chain"))).toEqual({ "7 gold": "1/3", unrolled: "1/3", no_drop: "1/3" });
    expect(treasureRows(game(tables), "rndtreas")[0].name).toBeNull();
  });

  test("can give the real item whose name its row has taken", () => {
    const workspace = game({ "rndtres.2da": twoDa("1 2", ["SWORD SWORD AXE"]), "sword.itm": itm({ price: 10 }) });
    expect(oddsIn(loot(workspace, "sword"))).toEqual({ sword: "1/2", axe: "1/2" });
  });

  test("gives nothing for a row without cells", () => {
    expect(oddsIn(loot(game(tables), "empty"))).toEqual({ nothing: "1" });
  });

  test("means nothing to the classic Baldur's Gate II", () => {
    expect(oddsIn(loot(game(tables, "bg2"), "rndtre01"))).toEqual({ "7 gold": "1" });
  });

  test("is the only table of Icewind Dale, where NO_DROP is nothing", () => {
    expect(loot(game(tables, "iwd"), "chain").outcomes.map(({ kind, item }) => [kind, item])).toEqual([
      ["nothing", undefined],
      ["unrolled", "empty"],
      ["unrolled", "rndtre01"],
    ]);
    expect(placeholders(game(tables, "iwd"))).toEqual(["rndtre01", "chain", "empty"]);
  });
});

describe("a cell", () => {
  const odds = (cell, reading?) => oddsIn(loot(game({ "rndtreas.2da": bell(cell, "002") }), "rndtre01", { reading }));

  test.for([
    ["015", "15 gold"],
    ["999", "231 gold"],
    ["*", "nothing"],
    ["****", "nothing"],
    ["Dart*3", "dart*3"],
    ["DART*260", "dart*4"],
    ["RNDTRE02", "unrolled"],
    ["RNDEQU01", "unrolled"],
  ])("%s gives %s", ([cell, outcome]) => {
    expect(odds(cell)).toEqual({ [outcome]: "1" });
  });

  test("under gemrb does not wrap, rolls its count, and may call its own table", () => {
    expect(odds("999", "gemrb")).toEqual({ "999 gold": "1" });
    expect(odds("DART*3", "gemrb")).toEqual({ "dart*1": "1/3", "dart*2": "1/3", "dart*3": "1/3" });
    expect(odds("RNDTRE02", "gemrb")).toEqual({ "2 gold": "1" });
  });

  test("with an absurd count is refused under gemrb, with its line and the limit", () => {
    expect(() => odds("DART*60000", "gemrb")).toThrow(/rndtreas\.2da\):4: 60,000 is past the limit of 10,000/);
  });

  test("that is faulty spoils only its own share, and is shown with its line", () => {
    const workspace = game({
      "rndtreas.2da": bell("001", "RNDMAG3 GHOST CLAW 005"),
      "rndmagic.2da": bell("*"),
      "claw.itm": itm({ flags: 0 }),
    });
    const answer = loot(workspace, "rndtre02");
    const place = { file: "game/data/base.bif(rndtreas.2da)", line: 5 };
    expect(answer.outcomes).toMatchObject([
      { kind: "gold", amount: 5, chance: "47/50" },
      { kind: "item", item: "claw", chance: "3/100", undroppable: true },
      { kind: "item", item: "ghost", chance: "1/50", missing: true, place },
      { kind: "broken", item: "rndmag3", chance: "1/100", place },
    ]);
    expect(lossesIn(answer)).toEqual({ claw: "undroppable", ghost: "missing", rndmag3: "broken" });
    expect(answer).toMatchObject({ meanGold: "47/10", anyItem: "0", drops: [] });
  });

  test("that a short row lacks is the table's default", () => {
    const workspace = game({ "rndscrol.2da": twoDa(numbered(1, 20), ["SHORT SCROLL"], "003") });
    expect(oddsIn(loot(workspace, "rndscr01"))).toEqual({ scroll: "1/20", "3 gold": "19/20" });
  });
});

describe("a row's number", () => {
  const rows = bell(...Array.from({ length: 17 }, (_, at) => String(at + 1)));
  const odds = (name, reading?) => oddsIn(loot(game({ "rndtreas.2da": rows }), name, { reading }));

  test("is the last character, and letters count on from the digits", () => {
    expect([odds("rndtre12"), odds("rndtre0a"), odds("rndtre10"), odds("rndtre1")]).toEqual([
      { "2 gold": "1" },
      { "17 gold": "1" },
      { broken: "1" },
      { broken: "1" },
    ]);
  });

  test("is two digits under gemrb", () => {
    expect([odds("rndtre12", "gemrb"), odds("rndtre0a", "gemrb")]).toEqual([{ "12 gold": "1" }, { broken: "1" }]);
  });
});

test("a loop under gemrb ends after nine rolls, exactly", () => {
  const workspace = game({ "rndscrol.2da": twoDa("1 2", ["AGAIN RNDSCR01 SCROLL"]) });
  expect(oddsIn(loot(workspace, "rndscr01", { reading: "gemrb" }))).toEqual({ scroll: "511/512", nothing: "1/512" });
});

test("the first game never rolls on rndwep, even if the file is there", () => {
  const tables = { "rndmagic.2da": bell("RNDWEP01"), "rndwep.2da": d20("AXE") };
  expect(oddsIn(loot(game(tables, "bg1"), "rndmag01"))).toEqual({ unrolled: "1" });
  expect(oddsIn(loot(game(tables, "bg2"), "rndmag01"))).toEqual({ axe: "1" });
});

test("each outcome has its likeliest path, and the flow shows every one", () => {
  const workspace = game({ "rndtreas.2da": bell("SCROLL RNDSCR01 001"), "rndscrol.2da": d20("GEM SCROLL") });
  const { outcomes, flow } = loot(workspace, "rndtre01");
  expect(outcomes.slice(1)).toMatchObject([
    { item: "scroll", chance: "29/1000", path: ["rndtre01", "rndscr01"], otherPaths: true },
    { item: "gem", chance: "1/1000", path: ["rndtre01", "rndscr01"], otherPaths: false },
  ]);
  expect(flow.nodes).toMatchObject([
    { id: "rndtreas:1", die: "2d10", depth: 0, chance: "1" },
    { id: "rndscrol:1", die: "d20", depth: 1, chance: "1/50" },
  ]);
  expect(flow.edges.map(({ from, to, chance }) => `${from} ${to} ${chance}`)).toEqual([
    "rndtreas:1 item:scroll 1/100",
    "rndtreas:1 rndscrol:1 1/50",
    "rndtreas:1 gold:1 97/100",
    "rndscrol:1 item:gem 1/1000",
    "rndscrol:1 item:scroll 19/1000",
  ]);
  const [row] = treasureRows(workspace, "rndtreas");
  expect(row.calls).toEqual([{ name: "rndscr01", table: "rndscrol", chance: "1/50" }]);
  expect(row.cells[9]).toEqual({ roll: 11, text: "001", chance: "1/10" });
});

describe("a table that is not loaded", () => {
  test("is an error for its own placeholder", () => {
    const workspace = inMemory({ ...gameFiles({}), "game/override/rndtreas.2da": "2DA V1.0" }, ["game"]);
    expect(() => loot(workspace, "rndtre01")).toThrow(/override\/rndtreas\.2da.*cut short/);
  });

  test("leaves its share open where another table calls it, and the answer says so", () => {
    const answer = loot(inMemory({ "rndtreas.2da": bell("RNDMAG01 001") }), "rndtre01");
    expect(answer.lost).toMatchObject([{ item: "rndmag01", reason: "unknown", atLeastOne: "1/100" }]);
    expect(answer.doubts.join()).toContain("rndmagic.2da is not among these files");
  });
});

test.for(["pst", "iwd2"])("odds for %s are not supported", (id) => {
  expect(() => loot(game({ "rndtreas.2da": bell("001") }, id), "rndtre01")).toThrow(/by other rules/);
});
