import { expect, test } from "vitest";
import { are, cre, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { SPAWN_CHECKS } from "../../../src/infinity/spawns/checks/index.ts";
import { open } from "../../../src/node/open.ts";
import { findingsOf, rulesFired } from "../../support/faults.ts";
import { corpus, describeCorpus, example, fixture, inMemory } from "../../support/files.ts";
import { gameWith } from "./game.ts";

const point = (change) => ({ "a.are": are({ points: [{ entries: ["RAT"], ...change }] }) });
const rest = (change) => ({ "a.are": are({ rest: { entries: ["RAT"], ...change } }) });
const exit = (to, entrance) => ({
  "a.are": are({ travel: [{ to, entrance }] }),
  "b.are": are({ entrances: ["Door"] }),
});
const group = (label, cost, ...members) => ({
  "spawngrp.2da": twoDa(label, [`Difficulty ${cost}`, ...members.map((member, at) => `${at + 1} ${member}`)], "0"),
  ...point({ entries: [/^RD\w{1,6}$/.test(label) ? label : "RAT"] }),
});
const rats = (count) => Array(count).fill("RAT");

const CASES = [
  ["spawngrp/missing-creature", group("RDA", 5, "GONE"), group("RDA", 5, "rat", "*", "0", "%name%")],
  ["spawngrp/bad-label", group("RATS", 5, "RAT"), group("RDRATS", 5, "RAT")],
  ["spawngrp/bad-label", group("RDRATS123", 5, "RAT"), group("RDRATS12", 5, "RAT")],
  ["spawngrp/bad-difficulty", group("RDA", "hard", "RAT"), group("RDA", "%cost%", "RAT")],
  ["table/not-a-number", group("RDA", "1,000", "RAT"), group("RDA", 1000, "RAT")],
  ["spawngrp/empty-group", group("RDA", 5, "*"), group("RDA", 5, "*", "RAT")],
  ["spawngrp/too-many-members", group("RDA", 5, ...rats(9)), group("RDA", 5, ...rats(8), "*")],
  [
    "spawngrp/hides-creature",
    { ...group("RDA", 5, "RAT"), "rda.cre": cre() },
    { ...group("RDA", 5, "RAT"), "rdb.cre": cre() },
  ],
  [
    "spawngrp/unused-group",
    { ...group("RDA", 5, "RAT"), ...point() },
    { ...group("RDA", 5, "RAT"), ...rest({ entries: ["rda"] }) },
  ],
  ["spawn/missing-entry", point({ entries: ["GONE"] }), point({ entries: ["rat"] })],
  ["spawn/missing-entry", rest({ entries: ["RDGONE"] }), { ...rest({ entries: ["RDGONE"] }), "rdgone.cre": cre() }],
  ["spawn/too-many-entries", point({ entries: rats(10), inUse: 11 }), point({ entries: rats(10) })],
  ["spawn/empty-entry", point({ entries: ["", "RAT"] }), point({ entries: ["RAT", "None"], inUse: 1 })],
  ["spawn/uncounted-entry", point({ entries: rats(2), inUse: 1 }), point({ entries: rats(2) })],
  ["spawn/no-entries", point({ entries: [] }), rest({ entries: [] })],
  ["spawn/zero-maximum", point({ maximum: 0 }), point({ maximum: 0, enabled: false })],
  ["spawn/empty-schedule", point({ schedule: 0xff000000 }), point({ schedule: 1 << 23 })],
  ["spawn/odd-chance", point({ day: 0, night: 50 }), rest({ day: 0, night: 50 })],
  ["spawn/odd-chance", rest({ day: 101 }), rest({ day: 100 })],
  ["travel/missing-area", exit("GONE", "Door"), exit("", "")],
  ["travel/missing-entrance", exit("B", "Gate"), exit("B", "DOOR")],
];

test.for(CASES)("%s fires on its fault, and not on a near miss", ([rule, faulty, sound]) => {
  const fired = (resources) => rulesFired(gameWith({ "rat.cre": cre(), ...resources }), SPAWN_CHECKS);
  expect([fired(faulty), fired(sound)]).toEqual([[rule], []]);
});

test("every rule has such a case", () => {
  expect(new Set(CASES.map(([rule]) => rule))).toEqual(
    new Set(SPAWN_CHECKS.flatMap(({ rules }) => rules.map(({ id }) => id))),
  );
});

test("a missing name is an error in the game, a warning in a mod, and nothing without the game's index", () => {
  const severities = (workspace) => findingsOf(workspace, SPAWN_CHECKS).map(({ severity }) => severity);
  expect([gameWith(point()), gameWith({}, { mod: point() }), inMemory(point())].map(severities)).toEqual([
    ["error"],
    ["warning"],
    [],
  ]);
});

test("a label without the RD prefix is found with no game at hand", () => {
  expect(findingsOf(open([fixture("spawn")]), SPAWN_CHECKS)).toMatchObject([
    { rule: "spawngrp/bad-label", line: 3, cause: "marshmen" },
  ]);
});

test("the example game is sound", () => {
  expect(rulesFired(open([example("infinity")]), SPAWN_CHECKS)).toEqual([]);
});

describeCorpus("a real save", () => {
  test("has one spawn entry that is missing, in AR2400", () => {
    const save = open([corpus("infinity/bg2ee"), corpus("infinity/bg2ee/save/sample")]);
    const missing = findingsOf(save, SPAWN_CHECKS).filter(({ rule }) => rule === "spawn/missing-entry");
    expect(missing).toMatchObject([
      { resource: "ar2400.are", path: "rest.entries.0", cause: "rdillith.cre", severity: "error" },
    ]);
  });
});

test("an exit into its own area is judged by its own copy", () => {
  const loop = (name) => ({ "a.are": are({ travel: [{ to: "A", entrance: name }], entrances: [name] }) });
  expect(rulesFired(gameWith(loop("Old"), { mod: loop("New") }), SPAWN_CHECKS)).toEqual([]);
});

test("an entrance may be in any of a mod's copies of the destination", () => {
  const pair = (folder) => ({
    [`${folder}/a.are`]: are({ travel: [{ to: "B", entrance: folder }] }),
    [`${folder}/b.are`]: are({ entrances: [folder] }),
  });
  expect(rulesFired(gameWith({}, { mod: { ...pair("bgt"), ...pair("eet") } }), SPAWN_CHECKS)).toEqual([]);
});
