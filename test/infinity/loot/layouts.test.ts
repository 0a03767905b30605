// No real files of these games are at hand, so the offsets are stated again here, from IESDP.
import { expect, test } from "vitest";
import { Body, record } from "../../../scripts/examples/infinity/record.ts";
import { itemRecord } from "../../../scripts/examples/infinity/resources.ts";
import { are, itm } from "../../../scripts/examples/infinity/write.ts";
import { parseArea } from "../../../src/infinity/formats/are.ts";
import { parseCreature, slotName } from "../../../src/infinity/formats/cre.ts";
import { loot } from "../../../src/infinity/loot/loot.ts";
import { dropsIn, game } from "./support.ts";

const LAYOUTS = {
  "V9.0": { size: 0x33c, table: 0x320, slots: 38, last: "magic weapon" },
  "V1.2": { size: 0x378, table: 0x35c, slots: 46, last: "slot 45" },
  "V2.2": { size: 0x62e, table: 0x612, slots: 50, last: "slot 49" },
};

/** An oar in the first slot and a flagged gem in the last. The selected weapon follows, and is no slot. */
function creature(version) {
  const { size, table, slots } = LAYOUTS[version];
  const body = new Body(size);
  const positions = [0, ...Array(slots - 2).fill(0xffff), 1, 1000, 0];
  const u32 = {
    20: 65,
    28: 12,
    [table]: body.add(positions.map((position) => record(2, { u16: { 0: position } }))),
    [table + 4]: body.add(["OAR", { item: "GEM", count: 3, flags: 8 }].map(itemRecord)),
    [table + 8]: 2,
  };
  return body.after(record(size, { text: { 0: `CRE ${version}` }, u32 }));
}

test.for(Object.entries(LAYOUTS))("a creature of version %s has its items and all its slots", ([version, layout]) => {
  const read = parseCreature(creature(version));
  expect(read).toMatchObject({ version, xp: 65, gold: 12, items: [{ item: "oar" }, { item: "gem", quantity: 3 }] });
  expect(read.slots).toEqual([0, ...Array(layout.slots - 2).fill(null), 1]);
  expect(slotName(read, layout.slots - 1)).toBe(layout.last);
  expect(() => parseCreature(creature(version).slice(0, layout.size - 1))).toThrow("cut short");
});

test("an Icewind Dale creature drops an item whose flag would keep it back elsewhere", () => {
  const dale = game({ "yeti.cre": creature("V9.0"), "oar.itm": itm(), "gem.itm": itm({ stack: 9 }) }, "iwd");
  expect(dropsIn(loot(dale, "yeti"))).toEqual({ gem: ["1", "3"], oar: ["1", "1"] });
});

test("an Icewind Dale II area lists its sections 16 bytes later", () => {
  const bytes = are({
    actors: [{ name: "Yeti", embedded: creature("V2.2") }],
    containers: [{ name: "Sled", items: ["OAR"] }],
    travel: [{ to: "PASS" }],
    entrances: ["Gate"],
    points: [{ entries: ["YETI"] }],
    rest: { entries: ["WOLF"] },
    script: "SNOW",
  });
  const plain = parseArea(bytes);
  bytes.copyWithin(0x64, 0x54, 0x10c).fill(0, 0x54, 0x64);
  bytes.set(new TextEncoder().encode("AREAV9.1"));
  expect(parseArea(bytes)).toEqual({ ...plain, version: "V9.1" });
  expect(plain).toMatchObject({ script: "snow", actors: [{ own: { gold: 12 } }], items: [{ item: "oar" }] });
});
