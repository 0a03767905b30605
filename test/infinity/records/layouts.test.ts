// No real files of Icewind Dale or Planescape are in the corpus, so the offsets are stated again here, from IESDP.
import { expect, test } from "vitest";
import { Body, record } from "../../../scripts/examples/infinity/record.ts";
import { are, dlg, itemRecord, itm } from "../../../scripts/examples/infinity/write.ts";
import { sizeOf } from "../../../src/core/schema/binary-layout.ts";
import { parseCreature } from "../../../src/infinity/schemas/cre.ts";
import { slotName } from "../../../src/infinity/schemas/cre-sections.ts";
import { offsetOf, RECORD_LAYOUTS } from "../../../src/infinity/schemas/records.ts";
import { fieldsIn, patched } from "./support.ts";

const CREATURES = {
  "V9.0": { size: 0x33c, table: 0x320, slots: 38, last: "magic weapon", race: 0x2da, talk: 0x334 },
  "V1.2": { size: 0x378, table: 0x35c, slots: 46, last: "slot 45", race: 0x316, talk: 0x370 },
  "V2.2": { size: 0x62e, table: 0x612, slots: 50, last: "slot 49", race: 0x386, talk: 0x626 },
};

/** An oar in the first slot and a gem in the last. The selected weapon follows, and is no slot. */
function creature(version) {
  const { size, table, slots, race, talk } = CREATURES[version];
  const body = new Body(size);
  const positions = [0, ...Array(slots - 2).fill(0xffff), 1, 1000, 0];
  const u32 = {
    28: 12,
    [table]: body.add(positions.map((position) => record(2, { u16: { 0: position } }))),
    [table + 4]: body.add(["OAR", "GEM"].map(itemRecord)),
    [table + 8]: 2,
  };
  return body.after(record(size, { text: { 0: `CRE ${version}`, [talk]: "YETI" }, u16: { [race]: 7 }, u32 }));
}

test.for(Object.entries(CREATURES))("a creature of version %s has its items and all its slots", ([version, layout]) => {
  const read = parseCreature(creature(version));
  expect([read.gold, read.race, read.dialogue, read.items.map(({ item }) => item)]).toEqual([
    12,
    7,
    "yeti",
    ["oar", "gem"],
  ]);
  expect(read.slots).toEqual([0, ...Array(layout.slots - 2).fill(null), 1]);
  expect(slotName(read, layout.slots - 1)).toBe(layout.last);
  expect(() => parseCreature(creature(version).slice(0, layout.size - 1))).toThrow("cut short");
});

test("an Icewind Dale II area lists its sections 16 bytes later", () => {
  const bytes = are({
    actors: [{ name: "Yeti", embedded: creature("V2.2") }],
    containers: [{ name: "Sled", items: ["OAR"] }],
    rest: { entries: ["WOLF"] },
    script: "SNOW",
  });
  const { actors, containers, rest } = fieldsIn("are", bytes);
  const later = patched(bytes.copyWithin(0x64, 0x54, 0x10c).fill(0, 0x54, 0x64), { 0: "AREAV9.1" });
  expect(fieldsIn("are", later)).toMatchObject({ actors, containers, rest, script: "SNOW" });
  expect([actors[0].own.gold, containers[0].items[0].item]).toEqual([12, "OAR"]);
});

test("a dialogue of the first game has no flags in its header", () => {
  const short = record(0x40, { text: { 0: "DLG V1.0" }, u32: { 8: 1, 12: 0x30, 48: 77, 60: -1 } });
  expect(fieldsIn("dlg", short)).toEqual({ states: [{ text: 77, trigger: -1, transitions: [] }], stateTriggers: [] });
  expect(fieldsIn("dlg", dlg([]))).toHaveProperty("whenInterrupted");
});

test("a field's offset counts from the file and from its record", () => {
  const bytes = itm({ effects: [{ opcode: 1 }], abilities: [{ effects: [{ opcode: 2 }] }] });
  const place = { offset: 0x72 + 56 + 48 + 20, inRecord: 20, size: 8, type: "resref" };
  expect(offsetOf("a.itm", bytes, ["abilities", 0, "effects", 0, "resource"])).toEqual(place);
});

test("no two fields of a layout share a byte, and none lies past its end", () => {
  const layouts = new Set(Object.values(RECORD_LAYOUTS).flatMap(({ versions }) => Object.values(versions)));
  for (const { size, parts } of layouts) {
    const own = [...parts].flatMap(([label, part]) => {
      for (const inner of part.layouts ?? (part.layout ? [part.layout] : [])) layouts.add(inner);
      const stored = part.kind === "section" ? [part.start, part.count] : [part];
      return stored
        .filter((each) => each && each.bit === undefined)
        .map((each) => ({ label, at: each.at, size: sizeOf(each) }));
    });
    own.sort((a, b) => a.at - b.at);
    for (const [index, part] of own.entries())
      expect(part.at + part.size, part.label).toBeLessThanOrEqual(own[index + 1]?.at ?? size);
  }
  expect(layouts.size).toBeGreaterThan(50);
});
