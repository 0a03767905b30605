import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { cre, itm, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { blame, check, which } from "../../../src/index.ts";
import { answerOf, modscry } from "../../support/cli.ts";
import { corpus, describeCorpus, inMemory, scratchCopy, under } from "../../support/files.ts";
import { gameFiles } from "../loot/support.ts";

const table = (...rows) => twoDa("A B", rows);

/** A game after one component for each version of a file. `change` edits its files, as a user or WeiDU may. */
function installed(name, [stock, ...versions], change = () => {}) {
  const files = {
    "WeiDU.log": `// Log\r\n${versions.map((_, at) => `~ZZ/SETUP-ZZ.TP2~ #0 #${at} // Part ${at}\r\n`).join("")}`,
    "zz/setup-zz.tp2": "// Ours\nBACKUP ~Zz\\Bak~ AUTHOR ~~",
    [`override/${name}`]: versions.at(-1),
  };
  for (const at of versions.keys()) {
    files[`zz/bak/${at}/UNINSTALL.${at}`] = `Override\\${name.toUpperCase()}\r\n`;
    if (at === 0) continue;
    files[`zz/bak/${at}/MAPPINGS.${at}`] = `override/${name}${at % 2 ? 'TB#"SPACE"' : " "}zz/bak/${at}/${name}\n`;
    files[`zz/bak/${at}/${name}`] = versions[at - 1];
  }
  change(files);
  return inMemory({ ...gameFiles(stock ? { [name]: stock } : {}), ...under("game", files) }, ["game"]);
}

const cellsOf = ({ cells }) =>
  cells.map(({ row, column, component, certain }) => `${row} ${column} ${component}${certain ? "" : "?"}`);
const forget = (files, at) =>
  Object.keys(files)
    .filter((path) => path.startsWith(`zz/bak/${at}/`))
    .map((path) => delete files[path]);
const VERSIONS = [
  table("X 1 2", "Y 3 4"),
  table("X 5 2", "Y 3 4"),
  table("W 0 0", "X 5 2", "Y 3 6"),
  table("W 0 0", "X 5 7", "Y 3 6"),
];

test("each cell goes to the last component that changed it, though rows move and spaces change", () => {
  const answer = blame(installed("rates.2da", VERSIONS.with(3, VERSIONS[3].replaceAll(" ", "  "))), "RATES.2DA");
  expect(answer.history).toMatchObject(
    [0, 1, 2].map((component) => ({ tp2: "ZZ/SETUP-ZZ.TP2", component, name: `Part ${component}`, action: "changed" })),
  );
  expect(cellsOf(answer)).toEqual(["W A 1", "W B 1", "X A 0", "X B 2", "Y B 1"]);
});

test("the backup folder is found behind a comment of any length", () => {
  for (const length of [1000, 1005, 1010, 1015, 1020, 30_000]) {
    const workspace = installed("rates.2da", VERSIONS, (files) => {
      files["zz/setup-zz.tp2"] = `/*${"-".repeat(length)}*/\nBACKUP zz_bak\nAUTHOR ~~\n`;
      for (const path of Object.keys(files).filter((each) => /^zz.bak.*[SL]\.\d$/.test(each)))
        files[path.replace("zz/bak", "zz_bak")] = files[path];
    });
    expect(cellsOf(blame(workspace, "rates.2da"))).toEqual(["W A 1", "W B 1", "X A 0", "X B 2", "Y B 1"]);
  }
});

test("a neighbour is not blamed for what a component without backups may have done", () => {
  const answer = blame(
    installed("rates.2da", VERSIONS, (files) => forget(files, 2)),
    "rates.2da",
  );
  expect(cellsOf(answer)).toEqual(["W A null?", "W B null?", "X A 0", "X B null?", "Y B null?"]);
  expect(answer.cells[0].candidates.map(({ component }) => component)).toEqual([1, 2]);
  expect(answer.notes[0]).toContain("The backups of 1 component are gone");
});

test("where COPY + kept no backup, the installers' literal patches say who it probably was", () => {
  const workspace = installed("rates.2da", [table("X 1 2"), table("X 5 2"), table("X 5 7")], (files) => {
    forget(files, 1);
    Object.assign(files, { "zz/bak/1/uninstall.1": "", "zz/bak/1/other.1": "override/rates.2da\n" });
    files["zz/setup-zz.tp2"] += `BEGIN ~~ COPY_EXISTING ~rates.2da~ ~override~ SET_2DA_ENTRY 0 1 3 5
      BEGIN ~~ COPY_EXISTING + ~rates.2da~ ~override~ SET_2DA_ENTRY 0 2 3 7`;
  });
  expect(cellsOf(blame(workspace, "rates.2da"))).toEqual(["X A 0?", "X B 1?"]);
});

test("what lay in override before the first mod is nobody's", () => {
  const workspace = installed("rates.2da", [table("X 1 2"), table("X 9 7")], (files) =>
    Object.assign(files, {
      "zz/bak/0/mappings.0": "override/rates.2da zz/bak/0/rates.2da",
      "zz/bak/0/rates.2da": table("X 9 2"),
    }),
  );
  expect(cellsOf(blame(workspace, "rates.2da"))).toEqual(["X B 0"]);
});

test("a backup that cannot be read ends the search, and the answer says so", () => {
  const answer = blame(
    installed("rates.2da", VERSIONS, (files) => Object.assign(files, { "zz/bak/1/rates.2da": "" })),
    "rates.2da",
  );
  expect([cellsOf(answer), answer.notes]).toEqual([
    ["X B 2"],
    [expect.stringContaining("An earlier copy cannot be read")],
  ]);
});

test("a record's fields are followed as its lists grow", () => {
  const sword = (price, ...opcodes) =>
    itm({ price, effects: opcodes.map((opcode) => ({ opcode, parameter1: opcode === 7 ? price : 0 })) });
  const { fields } = blame(installed("sword.itm", [sword(1, 7), sword(2, 7), sword(2, 3, 7)]), "sword.itm");
  const by = (component) => fields.filter((field) => field.component === component).map(({ path }) => path);
  expect(by(0)).toEqual(["price", "effects[1].parameter1"]);
  expect(new Set(by(1).map((path) => path.split(".")[0]))).toEqual(new Set(["effects[0]"]));
});

test("what a component removed is named, and a name that it only put in capitals is not its own", () => {
  const rows = blame(
    installed("rates.2da", [table("X 1 2", "Y 3 4"), table("X 1 2", "Y 3 5"), table("Y 3 5")]),
    "rates.2da",
  );
  expect(rows.removals).toMatchObject([{ removed: "row X", component: 1, certain: true }]);
  const versions = [cre({ items: ["rope", "lamp"] }), cre({ items: ["ROPE", "lamp"] }), cre({ items: ["ROPE"] })];
  const { removals, fields } = blame(installed("orc.cre", versions), "orc.cre");
  expect(removals).toMatchObject([{ removed: 'items[1] (item "lamp")', component: 1 }]);
  expect(fields.filter(({ component }) => component === 0)).toEqual([]);
});

test("which and findings name the mod", () => {
  const workspace = installed("orc.cre", [
    undefined,
    cre(),
    cre({ items: ["nothing"] }),
    cre({ gold: 5, items: ["nothing"] }),
  ]);
  expect(which(workspace, "orc.cre").installedBy.map(({ component }) => component)).toEqual([0, 1, 2]);
  expect(check(workspace).findings.map(({ mod }) => mod)).toEqual(["Set in orc.cre by zz #1 (Part 1)."]);
});

test("a game without a log is an error that says so", () => {
  expect(() => blame(inMemory(gameFiles({ "a.itm": itm() }), ["game"]), "a.itm")).toThrow("No WeiDU.log in game");
});

describeCorpus("what WeiDU 249 left", () => {
  test("its cells, fields and moves are traced", async () => {
    const game = scratchCopy(corpus("infinity/bg2ee"));
    cpSync(corpus("infinity/weidu-installed"), game, { recursive: true });
    const blamed = (name) => answerOf("blame", name, "--in", game);
    expect(cellsOf(await blamed("rndtreas"))).toEqual(["POOR 3 100", "WELL_OFF 6 100"]);
    expect(cellsOf(await blamed("zzrates"))).toEqual(
      expect.arrayContaining(["TOWN DAY 200?", "WOODS DAY 300?", "CAVES DAY 10"]),
    );
    expect((await blamed("zzgem.itm")).fields.filter(({ component }) => component === 100)).toMatchObject([
      { path: "price", value: "900" },
    ]);
    expect((await blamed("zzgem4.itm")).history).toMatchObject([
      { component: 300, action: "moved here", otherName: "zzgem2.itm" },
    ]);
    expect((await modscry("blame", "zzrates", "--in", game)).out).toContain("probably by zztune #300");
  });
});
