import { expect, test } from "vitest";
import { cre, itm } from "../../../scripts/examples/infinity/write.ts";
import { recordFromJson, recordToJson } from "../../../src/infinity/schemas/record-json.ts";
import { patched } from "./support.ts";

const wand = (...opcodes) =>
  itm({ abilities: [{ effects: opcodes.map((opcode) => ({ opcode })) }, { effects: [{ opcode: 9 }] }] });
const changed = (name, bytes, change) => {
  const json = JSON.parse(recordToJson(name, bytes));
  change(json);
  return recordFromJson(JSON.stringify(json));
};

test("a record in the usual order is only its fields", () => {
  expect(Object.keys(JSON.parse(recordToJson("a.itm", wand(1))))).toEqual(["modscryRecord", "signature", "fields"]);
});

test("an effect added in the JSON gets its place", () => {
  expect(changed("a.itm", wand(1), ({ fields }) => fields.abilities[0].effects.push({ opcode: 2, target: 2 }))).toEqual(
    wand(1, 2),
  );
});

test("a layout that the fields have outgrown still gives the order of the sections", () => {
  const after = changed("a.cre", cre({ items: ["OAR"] }), ({ fields }) => fields.items.push({ item: "GEM" }));
  expect(after).toEqual(cre({ items: ["OAR", "GEM"], slots: { 21: 0 } }));
});

test("JSON of version 1 goes on giving the same bytes", () => {
  const fields = {
    hitPoints: 8,
    maxHitPoints: 8,
    sounds: Array(100).fill(0),
    overrideScript: "A\u0000b",
    items: [{ item: "OAR" }],
    slots: { backpack1: 0 },
    unknown0x276: "0000000102",
  };
  const layout = [{ spans: "0+0 0+0 0+0 0+0 804+20 724+80", gaps: { 824: "ff" } }, { spans: "" }];
  const text = JSON.stringify({ modscryRecord: 1, signature: "CRE V1.0", fields, layout });
  const expected = patched(cre({ items: ["OAR"] }), { 584: "A\0b", 633: [1, 2] });
  expect(recordFromJson(`\ufeff${text}`)).toEqual(Uint8Array.of(...expected, 0xff));
});

test.for([
  [(json) => Object.assign(json.fields, { prize: 1 }), /prize: There is no such field. Did you mean price/],
  [(json) => Object.assign(json.fields, { price: "9" }), /price: This field holds a number/],
  [
    (json) => Object.assign(json.fields.abilities[1].effects[0], { opcode: -1 }),
    /abilities\[1\].effects\[0\].opcode: -1/,
  ],
  [(json) => Object.assign(json.fields, { icon: "меч" }), /icon: .* the character "м"/],
  [(json) => Object.assign(json, { modscryRecord: 2 }), /newer modscry/],
  [(json) => Object.assign(json, { layout: [{ spans: "x" }] }), /layout is damaged/],
])("a mistake in the JSON is named with its place (%#)", ([change, message]) => {
  expect(() => changed("a.itm", wand(1), change)).toThrow(message);
});
