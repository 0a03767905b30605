import { basename } from "node:path";
import { expect, test } from "vitest";
import { sameBytes } from "../../../src/core/bytes.ts";
import { recordFromJson, recordToJson } from "../../../src/infinity/schemas/record-json.ts";
import { layoutsOf } from "../../../src/infinity/schemas/records.ts";
import { open } from "../../../src/node/index.ts";
import { corpus, describeCorpus, filesUnder, read } from "../../support/files.ts";
import { fieldsIn } from "./support.ts";

const survives = ([name, bytes]) => sameBytes(recordFromJson(recordToJson(name, bytes)), bytes);
const loose = (name) => fieldsIn(name.slice(-3), read(corpus(`infinity/loose/ee/${name}`)));

describeCorpus("real records", { timeout: 300_000 }, () => {
  test("every loose one survives JSON", () => {
    const paths = filesUnder(corpus("infinity")).filter((path) => layoutsOf(basename(path).toLowerCase()));
    expect(paths.length).toBeGreaterThan(850);
    expect(paths.filter((path) => !survives([path, read(path)]))).toEqual([]);
  });

  test.for(["bg1", "bg2ee"])("every one in the %s save survives JSON", (game) => {
    const save = open([corpus(`infinity/${game}/save/sample/baldur.sav`)]);
    const names = save.names().filter(layoutsOf);
    expect(names.length).toBeGreaterThan(150);
    expect(names.filter((name) => !survives([name, save.read(save.require(name))]))).toEqual([]);
  });

  test("values agree with those that post_infinity reads", () => {
    expect(loose("sw1h01.itm")).toMatchObject({
      price: 25,
      weight: 10,
      icon: "ISW1H01",
      abilities: [{ diceSides: 4, speed: 8, damageType: 3 }],
    });
    expect(loose("cutmelis.cre")).toMatchObject({
      xp: 9000,
      thac0: 8,
      wisdom: 17,
      class: 14,
      alignment: 17,
      scriptName: "cutmelis",
    });
    expect(loose("#trollis.eff")).toMatchObject({ opcode: 98, parameter1: 6, parameter2: 4, duration: 120 });
    const { states } = loose("mazzy.dlg");
    expect([states.length, states[5].text, states[0].transitions[3].nextState]).toEqual([58, 24017, 45]);
    expect(loose("worldmap.wmp").maps[0].areas[7]).toMatchObject({ area: "AR1200", x: 365, name: -1 });
  });
});
