import fc from "fast-check";
import { expect, test } from "vitest";
import { Body, record } from "../../scripts/examples/infinity/record.ts";
import { are, cre, dlg, itm, spl, sto } from "../../scripts/examples/infinity/write.ts";
import { attempt, ModscryError } from "../../src/core/errors.ts";
import { cat, check } from "../../src/index.ts";
import { recordFromJson, recordToJson } from "../../src/infinity/schemas/record-json.ts";
import { game } from "../infinity/loot/support.ts";
import { bytesOf } from "../support/files.ts";
import { harmed, harms, RUNS, valueOrOwnError } from "./harm.ts";

const effects = [{ opcode: 146, resource: "GALE" }, { opcode: 12 }];
const abilities = { effects, abilities: [{ effects }, { effects }] };

function worldMap() {
  const body = new Body(16);
  const links = body.add([record(0xd8, { text: { 4: "Door" } })]);
  const areas = body.add([record(0xf0, { text: { 0: "QUAY" }, u32: { 84: 1 } })]);
  const maps = body.add([record(0xb8, { u32: { 32: 1, 36: areas, 40: links, 44: 1 } })]);
  return body.after(record(16, { text: { 0: "WMAPV1.0" }, u32: { 8: 1, 12: maps } }));
}

const SAMPLES = {
  "a.itm": itm(abilities),
  "a.spl": spl(abilities),
  "a.cre": cre({ items: ["OAR", "GEM"] }),
  "a.sto": sto({ stock: ["OAR"], drinks: [{ price: 1, rumour: 5 }], cures: [{ spell: "GALE", price: 9 }] }),
  "a.are": are({
    actors: [{ cre: "RAT" }, { embedded: cre({ items: ["OAR"] }) }],
    containers: [{ items: ["OAR"] }, { items: ["GEM"] }],
    travel: [{ to: "QUAY" }],
    points: [{ entries: ["RAT"] }],
    rest: { entries: ["RAT"] },
  }),
  "a.dlg": dlg([{ text: 1, trigger: "True()", replies: [{ text: 2, next: ["A", 0] }, { action: "Wait(1)" }] }]),
  "a.wmp": worldMap(),
  "a.eff": record(0x110, { text: { 0: "EFF V2.0", 48: "GALE" }, u32: { 16: 146 } }),
  "a.pro": record(0x300, { text: { 0: "PRO V1.0" }, u16: { 8: 3 } }),
  "a.vvc": record(0x1ec, { text: { 0: "VVC V1.0", 8: "GLOW" } }),
};
const options = { timeout: RUNS * 2000 };

test.for(Object.keys(SAMPLES))("a damaged %s that still opens is shown, checked and survives JSON", options, (name) => {
  expect(recordFromJson(recordToJson(name, SAMPLES[name]))).toEqual(SAMPLES[name]);
  const property = fc.property(harms, (steps) => {
    const bytes = Uint8Array.from(harmed(SAMPLES[name], steps));
    const workspace = game({ [name]: bytes });
    check(workspace, { all: true });
    const shown = attempt(() => cat(workspace, name));
    if (!(shown instanceof ModscryError)) expect(recordFromJson(recordToJson(name, bytes))).toEqual(bytes);
  });
  fc.assert(property, { numRuns: RUNS });
});

test("damaged JSON gives a record or our own error", options, () => {
  const texts = Object.entries(SAMPLES).map(([name, bytes]) => bytesOf(recordToJson(name, bytes)));
  const property = fc.property(fc.constantFrom(...texts), harms, (text, steps) =>
    valueOrOwnError(() => recordFromJson(Buffer.from(harmed(text, steps)).toString())),
  );
  fc.assert(property, { numRuns: RUNS });
});

test("a small item whose abilities all claim all its effects is refused", () => {
  const bytes = itm({ effects: Array(2000).fill({ opcode: 1 }), abilities: Array(2000).fill({}) });
  for (let at = 0; at < 2000; at++) bytes.set(record(4, { u16: { 0: 2000 } }), 0x72 + 56 * at + 30);
  expect(() => recordToJson("a.itm", bytes)).toThrow("the same bytes many times over");
});

test("a record past the limit of fields is refused", () => {
  const store = record(0x9c + 4 * 4_000_001, { text: { 0: "STORV1.0" }, u32: { 44: 0x9c, 48: 4_000_001 } });
  expect(() => recordToJson("a.sto", store)).toThrow("fields in a record");
});
