import { expect, test } from "vitest";
import { record } from "../../../scripts/examples/infinity/record.ts";
import { are, cre, dlg, itm, spl } from "../../../scripts/examples/infinity/write.ts";
import { needs, uses } from "../../../src/index.ts";
import { idsLines } from "../../../src/infinity/checks/ids.ts";
import { recordStructure } from "../../../src/infinity/checks/records.ts";
import { findingsOf } from "../../support/faults.ts";
import { game, patched } from "./support.ts";

const found = (files, id?) =>
  findingsOf(game(files, id), [recordStructure, idsLines]).map(({ rule, path, line }) => [rule, path ?? line]);
const wand = itm({ effects: [{ opcode: 1 }], abilities: [{ effects: [{ opcode: 2 }] }, { effects: [{ opcode: 3 }] }] });
const SECOND_INDEX = 0x72 + 56 + 32;

test("sound records have no findings", () => {
  const talk = dlg([{ text: 1, trigger: "True()", replies: [{ next: ["A", 0] }, {}] }]);
  expect(
    found({
      "a.itm": wand,
      "a.cre": cre({ items: ["A"] }),
      "a.dlg": talk,
      "a.ids": "IDS V1.0\r\n2\r\n1 A\r\n0x2 B // two\r\n",
    }),
  ).toEqual([]);
});

test.for([
  ["an item that is cut short", "a.itm", wand.slice(0, -1), "file/unreadable", "abilities[1].effects"],
  ["effects past the end", "a.itm", patched(wand, { [SECOND_INDEX]: [3] }), "file/unreadable", "abilities[1].effects"],
  [
    "effects claimed twice",
    "a.itm",
    patched(wand, { [SECOND_INDEX]: [1] }),
    "record/shared-effects",
    "abilities[1].effects",
  ],
  [
    "items inside the slots",
    "a.cre",
    patched(cre({ items: ["A"] }), { 700: [0xd8, 2] }),
    "record/overlapping-sections",
    "items",
  ],
  [
    "an area projectile without its last part",
    "a.pro",
    record(0x200, { text: { 0: "PRO V1.0" }, u16: { 8: 3 } }),
    "file/unreadable",
    undefined,
  ],
  [
    "a trigger that is not there",
    "a.dlg",
    patched(dlg([{ text: 1, replies: [] }]), { [0x34 + 12]: [4, 0, 0, 0] }),
    "record/bad-index",
    "states[0].trigger",
  ],
  [
    "an action that is not there",
    "a.dlg",
    patched(dlg([{ text: 1, replies: [{}] }]), { 68: [12] }),
    "record/bad-index",
    "states[0].transitions[0].action",
  ],
  ["a name without its number", "a.ids", "1 ONE\nTWO\n", "ids/bad-line", 2],
  ["an action that is cut short", "a.ids", "1 Kill(O:Obj", "ids/bad-line", 1],
  ["a binary file called an IDS", "a.ids", wand, "file/unreadable", undefined],
])("%s is found", ([, name, bytes, rule, place]) => {
  expect(found({ [name]: bytes })).toEqual([[rule, place]]);
});

test("a reply is faulted only where the state that it leads to is known to be missing", () => {
  const replies = [
    ["A", 1],
    ["B", 1],
    ["B", 2],
    ["NOSUCH", 9],
  ].map((next) => ({ next }));
  const other = dlg([1, 2].map((text) => ({ text, replies: [] })));
  expect(found({ "a.dlg": dlg([{ text: 1, replies }]), "b.dlg": other })).toEqual(
    [0, 2].map((at) => ["dialogue/missing-state", `states[0].transitions[${at}].nextState`]),
  );
});

test.for([
  ["bg1", [1, 2, 3]],
  ["bg2", [2, 3]],
  ["bg2ee", [3]],
])("%s lacks the opcodes of later editions", ([id, lacking]) => {
  const spell = spl({ effects: [12, 232, 326, 999].map((opcode) => ({ opcode })) });
  expect(found({ "a.spl": spell }, id)).toEqual(
    lacking.map((at) => ["effect/unknown-opcode", `effects[${at}].opcode`]),
  );
});

const needed = (name, bytes, id?) =>
  needs(game({ [name]: bytes }, id), name)
    .needs.map(({ target }) => target)
    .filter((target) => !target.startsWith("strref"));

test("an effect names a resource only where its opcode reads one", () => {
  const effects = [
    { opcode: 146, resource: "CAST" },
    { opcode: 12, resource: "JUNK" },
    { opcode: 153, resource: "UNREAD" },
    { opcode: 153, parameter2: 1, resource: "HALO" },
  ];
  expect(needed("a.itm", itm({ effects })).sort()).toEqual(["cast.spl", "halo.vvc"]);
  expect(needed("a.itm", itm({ effects }), "bg2")).toEqual(["cast.spl"]);
});

test("a dialogue needs what its actions name, and no next dialogue where it ends", () => {
  const talk = dlg([
    { text: 1, replies: [{ action: 'GiveItemCreate("pearl",Player1,1,0,0)' }, { next: ["OTHER", 0] }] },
  ]);
  expect(needed("a.dlg", patched(talk, { [0x44 + 20]: "JUNK" })).sort()).toEqual(["other.dlg", "pearl.itm"]);
});

test("an area needs only the spawn entries that are in use", () => {
  const area = are({ points: [{ entries: ["RAT", "EEL"], inUse: 1 }] });
  expect(needed("a.are", area)).toEqual(["rat.cre"]);
});

test("the resource of an effect that is not described is a doubtful reference", () => {
  const dale = game({ "a.spl": spl({ effects: [{ opcode: 290, resource: "B" }] }), "b.spl": spl() }, "iwd");
  expect(uses(dale, "b.spl", { all: true }).references).toMatchObject([{ resource: "a.spl", certain: false }]);
});
