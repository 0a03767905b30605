import fc from "fast-check";
import { expect, test } from "vitest";
import {
  addFaction,
  ModscryError,
  reassignFaction,
  removeFaction,
  renameFaction,
  setFactionGlobal,
  setStandings,
} from "../../../src/index.ts";
import { inMemory } from "../../support/files.ts";
import { asJson, byName, creature, fac, gff, git, ifo, palette, thing, utc } from "./support.ts";

const IDS = [1, 5, 6, 7, 8, 10];
const FILES = {
  "module.ifo": ifo(["quay"]),
  "repute.fac": fac(
    ["A", { name: "B", parent: 1 }, { name: "C", parent: 5 }, "D"],
    [
      [5, 6, 11],
      [6, 5, 22],
      [7, 8, 33],
      [8, 0, 44],
      [2, 7, 55],
    ],
  ),
  "quay.git": git({
    "Creature List": IDS.map((id) => creature(id)),
    ...Object.fromEntries(
      ["Door List", "Placeable List", "TriggerList", "Encounter List"].map((name) => [
        name,
        [...IDS, 0xffffffff].map((id) => thing(id)),
      ]),
    ),
  }),
  ...Object.fromEntries(
    ["utp", "utd", "utt", "ute"].map((type, at) => [`thing.${type}`, gff(type.toUpperCase(), thing(5 + at))]),
  ),
  "b.utc": utc(6),
  "d.utc": utc(8),
  "creaturepalcus.itp": palette({ b: "B", d: "D" }),
};

/** What each edit should do, told in names alone. */
const MODEL = {
  add({ names, feelings, global }, { fresh, one }) {
    const from = (name) => (name === fresh ? one : name);
    names.push(fresh);
    global[fresh] = true;
    for (const a of names.slice(1)) for (const b of names) feelings[`${a}>${b}`] = feelings[`${from(a)}>${from(b)}`];
  },
  rename(state, { fresh, one }) {
    const swap = (text) =>
      text
        .split(">")
        .map((name) => (name === one ? fresh : name))
        .join(">");
    MODEL.reassign(state, { one, other: fresh });
    state.names = state.names.map(swap);
    for (const key of ["feelings", "global"])
      state[key] = Object.fromEntries(Object.entries(state[key]).map(([name, value]) => [swap(name), value]));
  },
  set: ({ feelings }, { one, other, value }) => Object.assign(feelings, { [`${one}>${other}`]: value }),
  global: ({ global }, { one, value }) => Object.assign(global, { [one]: value > 50 }),
  reassign({ objects }, { one, other }) {
    for (const key in objects) if (objects[key] === one) objects[key] = other;
  },
  remove(state, { one, other }) {
    MODEL.reassign(state, { one, other });
    state.names = state.names.filter((name) => name !== one);
    delete state.global[one];
    for (const key in state.feelings) if (key.split(">").includes(one)) delete state.feelings[key];
  },
};
const EDITS = {
  add: (at, { fresh, one }) => addFaction(at, fresh, { parent: one }),
  rename: (at, { fresh, one }) => renameFaction(at, one, fresh),
  set: (at, { one, other, value }) => setStandings(at, [{ perceiver: one, subject: other, value }]),
  global: (at, { one, value }) => setFactionGlobal(at, one, value > 50),
  reassign: (at, { one, other }) => reassignFaction(at, one, other),
  remove: (at, { one, other }) => removeFaction(at, one, { into: other }),
};

function isRefused(kind, { names, objects }, { one, other }) {
  if (kind === "add") return Object.values(objects).includes(names.length);
  return kind === "remove" && (one === other || names.indexOf(one) < 5);
}

test("after any edits, each object is in the faction that it should be in, and other feelings are unchanged", () => {
  const edit = fc.record({
    kind: fc.constantFrom(...Object.keys(EDITS)),
    a: fc.nat(),
    b: fc.nat(),
    value: fc.nat(100),
  });
  fc.assert(
    fc.property(fc.boolean(), fc.array(edit, { maxLength: 10 }), (inJson, edits) => {
      let workspace = inMemory(
        inJson
          ? Object.fromEntries(Object.entries(FILES).map(([name, bytes]) => [`${name}.json`, asJson(bytes)]))
          : FILES,
      );
      const expected = byName(workspace);
      for (const [at, { kind, a, b, value }] of edits.entries()) {
        const pick = (number) => expected.names.at(-1 - (number % (expected.names.length - 1)));
        const given = { one: pick(a), other: pick(b), fresh: `Né ${at}`, value };
        if (isRefused(kind, expected, given)) expect(() => EDITS[kind](workspace, given)).toThrow(ModscryError);
        else {
          workspace = workspace.with(EDITS[kind](workspace, given));
          MODEL[kind](expected, given);
        }
        expect(byName(workspace)).toEqual(expected);
      }
    }),
    { numRuns: 60 },
  );
});
