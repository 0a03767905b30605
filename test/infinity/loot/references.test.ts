// The shared check of references, on Baldur's Gate.
import { describe, expect, test } from "vitest";
import { are, cre, itm, sav, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { check, needs } from "../../../src/index.ts";
import { open } from "../../../src/node/index.ts";
import { corpus, describeCorpus, fixture, inMemory, read, under } from "../../support/files.ts";
import { bell, gameFiles } from "./support.ts";

const STOCK = { "oar.itm": itm(), "gull.cre": cre(), "rndtreas.2da": bell("OAR"), "rndtre01.itm": itm() };
const overridden = (files) => inMemory({ ...gameFiles(STOCK), ...under("game/override", files) }, ["game"]);
const found = (workspace, options = {}) =>
  check(workspace, options).findings.map(({ severity, rule, cause }) => `${severity} ${rule} ${cause}`);

describe("a missing resource", () => {
  test("is an error where a script makes it, though nothing runs that script, and a note where it only asks", () => {
    const workspace = overridden({ "ferry.bcs": read(fixture("scripts/compiled/ferry.bcs")) });
    const severities = (cause) =>
      check(workspace, { all: true }).findings.flatMap((each) => (each.cause === cause ? each.severity : []));
    expect(severities("ticket.itm")).toEqual(["note", "error", "note"]);
    expect(severities("ar0100.are")).toEqual([]);
  });

  test("is reported once, under the rule and cause that earlier baselines have", () => {
    const files = {
      "imp.cre": cre({ items: ["GONE", "RNDTRE02"] }),
      "den.are": are({ actors: [{ cre: "NOBODY" }], containers: [{ items: ["GONE"] }] }),
      "rndtreas.2da": bell("GONE OAR"),
    };
    expect(found(overridden(files)).filter((line) => !line.includes(".wed"))).toEqual([
      "error area/missing-actor nobody.cre",
      "error loot/missing-item gone.itm",
      "error loot/bad-row rndtre02",
      "error loot/missing-item gone.itm",
      "error loot/missing-item gone.itm",
    ]);
  });

  test("is not looked for under the junk that real files hold in unused fields", () => {
    const item = itm();
    item.fill(0xff, 0x10, 0x18);
    expect(found(overridden({ "ring.itm": item }))).toEqual([]);
  });

  test("is only a note in a save, where it cannot be fixed, unless it has a rule of its own", () => {
    const saved = sav({ "den.are": are({ script: "GONE", containers: [{ items: ["GONE"] }] }) });
    const workspace = inMemory({ ...gameFiles(STOCK), "baldur.sav": saved }, ["game", "baldur.sav"]);
    expect(found(workspace)).toEqual(["error loot/missing-item gone.itm"]);
  });

  test("is no fault where the stock table has it too, as the tables of abilities for mages", () => {
    const kits = twoDa("ROWNAME ABILITIES", ["1 ABJURER CLABMA02", "2 PILOT CLABZZ00"]);
    expect(found(overridden({ "kitlist.2da": kits }))).toEqual(["error reference/missing-resource clabzz00.2da"]);
  });
});

describeCorpus("on Baldur's Gate II", () => {
  const laid = (name) => open([corpus("infinity/bg2"), fixture(`scripts/${name}`)]);
  const about = (name, resource) => check(laid(name)).findings.filter((finding) => finding.resource === resource);

  test("a letter O for a zero in a compiled script is found, with the name that was meant", () => {
    expect(about("script-typo", "zzweir.bcs")).toMatchObject([
      { target: "kobarco1.cre", hint: expect.stringContaining("kobarc01") },
    ]);
    expect(
      needs(laid("script-typo"), "zzweir.bcs")
        .needs.map(({ target, found }) => [target, found])
        .sort(),
    ).toEqual([
      ["kobarc01.cre", true],
      ["kobarco1.cre", false],
      ["potn08.itm", true],
    ]);
  });

  test("a kit's missing table of abilities is found", () => {
    expect(about("kit-table", "kitlist.2da")).toMatchObject([{ target: "clabzz00.2da", line: 6 }]);
  });
});
