// The expected bytes come from the example writers, which state each layout for themselves.
import fc from "fast-check";
import { expect, test } from "vitest";
import { are, cre, dlg, effect, itm } from "../../../scripts/examples/infinity/write.ts";
import { joinBytes } from "../../../src/core/bytes.ts";
import { editRecord, recordItem } from "../../../src/index.ts";
import { inMemory } from "../../support/files.ts";
import { fieldsIn, formatOf, patched } from "./support.ts";

const edited = (name, bytes, edit) => editRecord(inMemory({ [name]: bytes }, [name]), name, edit).changes[0].bytes;
const effects = (...opcodes) => opcodes.map((opcode) => ({ opcode }));
const sword = { effects: effects(1), abilities: [{ effects: effects(2, 3) }, {}, { effects: effects(4) }] };

test("a new effect moves the effects of later abilities up", () => {
  const after = edited("a.itm", itm(sword), (item) =>
    item.addItem("abilities[1].effects", recordItem({ opcode: 9, target: 2 })),
  );
  expect(after).toEqual(itm({ ...sword, abilities: sword.abilities.with(1, { effects: effects(9) }) }));
});

test("a removed ability takes its effects with it", () => {
  const after = edited("a.itm", itm(sword), (item) => item.remove("abilities[0]"));
  expect(after).toEqual(itm({ ...sword, abilities: sword.abilities.slice(1) }));
});

test("any abilities and effects written over any others give the file that holds them", () => {
  const list = fc.array(fc.record({ opcode: fc.nat(300) }), { maxLength: 3 });
  const item = fc.record({
    effects: list,
    abilities: fc.array(fc.record({ effects: list }), { minLength: 1, maxLength: 3 }),
  });
  const { parse, write } = formatOf("itm").record;
  const property = fc.property(item, item, (before, after) => {
    const written = write(itm(before), parse(itm(before)), parse(itm(after)));
    expect(fieldsIn("itm", written)).toEqual(fieldsIn("itm", itm(after)));
    expect(written.length).toBe(itm(after).length);
  });
  fc.assert(property);
});

test("a changed value leaves leftovers in names, unknown bytes and what follows the sections", () => {
  const before = joinBytes([patched(cre({ items: ["OAR"] }), { 584: "AB\0junk", 630: "xyz" }), Buffer.from("tail")]);
  expect(edited("a.cre", before, (creature) => creature.set("gold", 7))).toEqual(patched(before, { 28: [7] }));
  const longer = edited("a.cre", before, (creature) => creature.addItem("items", recordItem({ item: "GEM" })));
  expect(Buffer.from(longer).toString("latin1")).toMatch(/AB\0junk.*xyz.*OAR.*GEM.*tail$/s);
});

test("a changed name is padded with zeros", () => {
  const after = edited("a.cre", patched(cre(), { 584: "ABC\0junk" }), (creature) =>
    creature.set("overrideScript", "A"),
  );
  expect(after).toEqual(patched(cre(), { 584: "A" }));
});

test("an effect that two abilities shared changes in one alone", () => {
  const two = itm({ abilities: [{ effects: effects(2) }, { effects: effects(2) }] });
  const shared = patched(two, { [0x72 + 56 + 32]: [0] }).slice(0, -effect({ opcode: 2 }).length);
  const after = edited("a.itm", shared, (item) => item.set("abilities[1].effects[0].opcode", 5));
  expect(after).toEqual(itm({ abilities: [{ effects: effects(2) }, { effects: effects(5) }] }));
});

test("slots follow their items when one is removed or put in front", () => {
  const before = cre({ items: ["OAR", "GEM", "CAP"], slots: { 9: 0, 21: 1, 0: 2 } });
  expect(edited("a.cre", before, (creature) => creature.remove("items[1]"))).toEqual(
    cre({ items: ["OAR", "CAP"], slots: { 9: 0, 0: 1 } }),
  );
  const { slots } = fieldsIn(
    "cre",
    edited("a.cre", before, (creature) => creature.addItem("items", recordItem({ item: "X" }), 0)),
  );
  expect(slots).toMatchObject({ weapon1: 1, backpack1: 2, helmet: 3, armour: -1, selectedWeapon: 1000 });
});

test("an area's containers and embedded creatures stay whole when others grow", () => {
  const area = (held, stored) =>
    are({
      actors: [{ embedded: cre({ items: held }) }, { embedded: cre({ gold: 5 }) }],
      containers: [{ items: stored }, { items: ["PEARL"] }],
    });
  const after = edited("a.are", area(["OAR"], []), (record) => {
    record.addItem("actors[0].own.items", recordItem({ item: "GEM" }));
    record.set("actors[0].own.slots.backpack2", 1);
    record.addItem("containers[0].items", recordItem({ item: "NET" }));
  });
  expect(fieldsIn("are", after)).toEqual(fieldsIn("are", area(["OAR", "GEM"], ["NET"])));
});

const talk = (action) => [
  { text: 1, trigger: "True()", replies: [{ text: 2, action, next: ["A", 1] }] },
  { text: 3, replies: [{ action: "EscapeArea()" }] },
];

test("a reply's action can grow, come and go, and its flag follows", () => {
  const change = (from, edit) => fieldsIn("dlg", edited("a.dlg", dlg(talk(from)), edit));
  const [reply, long] = ["states[0].transitions[0]", 'GiveItemCreate("pearl",Player1,1,0,0)'];
  const expected = fieldsIn("dlg", dlg(talk(long)));
  expect(change("Wait(1)", (dialogue) => dialogue.set(`${reply}.action.text`, long))).toEqual(expected);
  const action = { label: "action", type: "struct", value: recordItem({ text: long }) };
  expect(change(undefined, (dialogue) => dialogue.addField(reply, action))).toEqual(expected);
  expect(change(long, (dialogue) => dialogue.remove(`${reply}.action`))).toEqual(fieldsIn("dlg", dlg(talk())));
});

test.for([
  ["a state before the last", "a.dlg", (record) => record.remove("states[0]"), /later states by their numbers/],
  ["a state that a reply leads to", "a.dlg", (record) => record.remove("states[1]"), /transitions\[0\] still leads/],
  ["a number that does not fit", "a.itm", (record) => record.set("lore", 70000), /lore: 70000 does not fit/],
  ["a name that is too long", "a.itm", (record) => record.set("icon", "ninechars"), /too long.*8 characters/],
  ["a field that there is not", "a.itm", (record) => record.addItem("effects", recordItem({ opcod: 1 })), /opcode\?/],
])("an edit of %s is refused", ([, name, edit, message]) => {
  expect(() => edited(name, name === "a.dlg" ? dlg(talk()) : itm(sword), edit)).toThrow(message);
});
