import { expect, test } from "vitest";
import { Body, record } from "../../../scripts/examples/infinity/record.ts";
import { itemRecord } from "../../../scripts/examples/infinity/resources.ts";
import { itm } from "../../../scripts/examples/infinity/write.ts";
import { loot } from "../../../src/infinity/loot/loot.ts";
import { dropsIn, game } from "./support.ts";

/** A CRE V9.0, by IESDP's offsets, with an oar in the first slot and a flagged gem in the last. */
function yeti() {
  const body = new Body(0x33c);
  const positions = [0, ...Array(36).fill(0xffff), 1, 1000, 0];
  const u32 = {
    800: body.add(positions.map((position) => record(2, { u16: { 0: position } }))),
    804: body.add(["OAR", { item: "GEM", count: 3, flags: 8 }].map(itemRecord)),
    808: 2,
  };
  return body.after(record(0x33c, { text: { 0: "CRE V9.0" }, u32 }));
}

test("an Icewind Dale creature drops an item whose flag would keep it back elsewhere", () => {
  const dale = game({ "yeti.cre": yeti(), "oar.itm": itm(), "gem.itm": itm({ stack: 9 }) }, "iwd");
  expect(dropsIn(loot(dale, "yeti"))).toEqual({ gem: ["1", "3"], oar: ["1", "1"] });
});
