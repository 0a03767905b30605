import { expect, test } from "vitest";
import { FACTION_CHECKS } from "../../../src/aurora/factions/checks/index.ts";
import { writeFactionTable } from "../../../src/aurora/factions/table-gff.ts";
import { writeBinaryGff } from "../../../src/aurora/formats/gff/write.ts";
import { open } from "../../../src/node/open.ts";
import { erf } from "../../support/aurora.ts";
import { findingsOf, rulesFired } from "../../support/faults.ts";
import { corpus, describeCorpus, inMemory } from "../../support/files.ts";
import { creature, fac, facOf, field, gff, git, ifo, palette, tableOf, thing, utc } from "./support.ts";

const { factions, reputations } = tableOf(["Rats"]);
const entries = (list) => ({ "repute.fac": facOf({ factions, reputations: list }) });
const extra = (perceiver, subject, value) => entries([...reputations, { perceiver, subject, value }]);
const parents = (...ids) => ({
  "repute.fac": facOf({
    factions: [...factions.slice(0, 5), ...ids.map((parent, at) => ({ name: `F${at}`, parent, global: true }))],
    reputations,
  }),
});
const feeling = (...feelings) => ({ "repute.fac": fac(["Rats"], feelings) });
const placed = (list, ...objects) => ({ "quay.git": git({ [list]: objects }) });
const on = (label) => field(label, "byte", 1);
const hak = (id) => ({ "a.hak": erf({ "rat.utc": utc(id) }) });
function typed(type) {
  const tree = writeFactionTable({ factions, reputations });
  tree.root.fields[0].value[5].fields[2].type = type;
  return { "repute.fac": writeBinaryGff(tree) };
}
const workspaceOf = (files) =>
  inMemory({ "module.ifo": ifo(), ...feeling(), ...files }, "a.hak" in files ? [".", "a.hak"] : ["."]);

/** A rule, files that break it, and files that nearly do. */
const CASES = [
  ["too-few", { "repute.fac": facOf({ factions: factions.slice(0, 4), reputations: [] }) }, { "repute.fac": fac() }],
  ["out-of-range", extra(6, 0, 50), extra(0, 0, 100)],
  ["out-of-range", parents(6), parents(4)],
  ["missing-pair", entries(reputations.slice(1)), entries(reputations.filter(({ perceiver }) => perceiver !== 0))],
  ["above-100", feeling([5, 5, 101]), feeling([5, 5, 100])],
  ["conflicting-pair", extra(1, 0, 1), extra(1, 0, 0)],
  ["wrong-type", typed("dword"), typed("word")],
  ["unsorted", entries(reputations.toReversed()), entries(reputations)],
  ["bad-name", { "repute.fac": fac(["Rats", "rats"]) }, { "repute.fac": fac(["Rats", "Rat"]) }],
  ["bad-name", { "repute.fac": fac([" "]) }, { "repute.fac": fac(["a"]) }],
  ["no-parent", parents(null), parents(1)],
  ["parent-cycle", parents(6, 5), parents(6, 1)],
  ["self-hostile", feeling([5, 5, 10]), feeling([5, 5, 11])],
  ["one-way", feeling([5, 2, 0]), feeling([5, 2, 0], [2, 5, 10], [5, 0, 0])],
  ["standard-changed", feeling([2, 0, 60]), feeling([5, 0, 60])],
  ["unused", { "rat.utc": utc(1) }, { "rat.utc": utc(5) }],
  [
    "dangling-id",
    placed("Door List", thing(6)),
    { ...placed("Door List", thing(5)), "hero.bic": gff("BIC", creature(20)) },
  ],
  ["creature-in-pc", { "rat.utc": utc(0) }, placed("Door List", thing(0))],
  [
    "no-faction",
    placed("Placeable List", thing(0xffffffff)),
    placed("Placeable List", thing(0xffffffff, on("Static"))),
  ],
  ["never-fires", placed("Encounter List", thing(2)), placed("Encounter List", thing(1))],
  ["never-fires", placed("TriggerList", thing(2, on("TrapFlag"))), placed("TriggerList", thing(2))],
  ["custom-id-in-hak", hak(5), hak(4)],
  [
    "enemies-in-area",
    placed("Creature List", creature(1), creature(2)),
    placed("Creature List", creature(3), creature(2)),
  ],
  [
    "unlike-blueprint",
    { ...placed("Creature List", creature(1, "rat")), "rat.utc": utc(5) },
    { ...placed("Creature List", creature(5, "rat")), "rat.utc": utc(5) },
  ],
  [
    "stale-palette",
    { "a.itp": palette({ rat: "Hostile" }), "rat.utc": utc(5) },
    { "a.itp": palette({ rat: "Rats", wife: "Commoner" }), "rat.utc": utc(5) },
  ],
];

test.for(CASES)("%s fires, but not on a near miss (%#)", ([rule, faulty, sound]) => {
  expect(rulesFired(workspaceOf(faulty), FACTION_CHECKS)).toContain(`factions/${rule}`);
  expect(rulesFired(workspaceOf(sound), FACTION_CHECKS)).not.toContain(`factions/${rule}`);
});

test("every rule has a case", () => {
  expect(new Set(CASES.map(([rule]) => `factions/${rule}`))).toEqual(
    new Set(FACTION_CHECKS.flatMap(({ rules }) => rules.map(({ id }) => id))),
  );
});

test("a blueprint without its module is not called dangling", () => {
  expect(rulesFired(inMemory({ "rat.utc": utc(30) }), FACTION_CHECKS)).toEqual([]);
});

describeCorpus("real modules", () => {
  test.for([
    ["frozen-north", { "error factions/dangling-id": 19, "warning factions/bad-name": 1 }],
    ["dungeon-eternal-x", { "warning factions/dangling-id": 2 }],
    ["lodor", {}],
  ])("%s has its known faults and no others", ([name, expected]) => {
    const counts = {};
    for (const { severity, rule } of findingsOf(open(corpus(`aurora/modules/${name}`)), FACTION_CHECKS))
      if (severity !== "note") counts[`${severity} ${rule}`] = (counts[`${severity} ${rule}`] ?? 0) + 1;
    expect(counts).toEqual(expected);
  });
});
