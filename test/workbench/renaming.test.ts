import { copyFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { answerOf } from "../support/cli.ts";
import { corpus, describeCorpus, example, scratchCopy, snapshot } from "../support/files.ts";
import { enter, follow, openServed, pageTest, pick, press, save, settled, soon, textOf, visit } from "./browser.ts";

const MILL = example("aurora/mill");

pageTest(
  "renaming a resource and a row saves what the command line does, and undo restores every byte",
  async (page) => {
    const [module, expected] = [scratchCopy(MILL), scratchCopy(MILL)];
    await openServed(page, [module]);
    for (const [from, label, typed, to] of [
      ["flour.uti", "Name", "Meal", "meal.uti"],
      ["placeables.2da:1", "Row", "7", "placeables.2da:7"],
    ]) {
      await answerOf("rename", from, to, "--write", "--in", expected);
      await visit(page, `file/${from}?show=uses`);
      const usedBy = await textOf(page, "[aria-label='Used by']");
      await press(page, "Rename");
      await enter(page, label, typed);
      expect([page.url().split("#")[1], await textOf(page, "[aria-label='Used by']")]).toEqual([
        `/file/${encodeURIComponent(to)}?show=uses`,
        usedBy,
      ]);
    }
    await save(page);
    expect(snapshot(module)).toEqual(snapshot(expected));
    await press(page, "Undo this save");
    expect(snapshot(module)).toEqual(snapshot(MILL));
  },
);

pageTest(
  "a rename in a Baldur's Gate mod saves in the mod's own folder, and leaves the game as it is",
  async (page) => {
    const game = scratchCopy(example("infinity"));
    const [mod, expected] = [scratchCopy(example("infinity-mod")), scratchCopy(example("infinity-mod"))];
    await answerOf("rename", "lantern.itm", "beacon", "--write", "--in", game, "--in", expected);
    await openServed(page, [game, mod]);
    await visit(page, "file/lantern.itm");
    await press(page, "Rename");
    await enter(page, "Name", "beacon");
    await save(page);
    expect(snapshot(mod)).toEqual(snapshot(expected));
    expect(snapshot(mod)).not.toEqual(snapshot(example("infinity-mod")));
    expect(snapshot(game)).toEqual(snapshot(example("infinity")));
  },
);

pageTest("a rename to a name that is taken says so, and a download says what to delete", async (page) => {
  await pick(page, MILL);
  await visit(page, "file/flour.uti");
  await press(page, "Rename");
  await enter(page, "Name", "grain_1");
  expect(await textOf(page, "dialog [role=alert]")).toContain("grain_1.uti");
  await enter(page, "Name", "meal");
  await press(page, "Review and download");
  expect(await textOf(page, "dialog")).toContain("Delete mill/src/flour.uti.json yourself.");
});

pageTest("undoing a rename returns to the old name's page, and a double click undoes only that", async (page) => {
  await pick(page, MILL);
  await enter(page, "Hostile about PC", "60");
  await visit(page, "file/flour.uti");
  await press(page, "Rename");
  await enter(page, "Name", "meal");
  await page.getByRole("button", { name: "Undo", exact: true }).dblclick({ delay: 100 });
  await soon(page, "main").toContain("flour.uti");
  await settled(page);
  expect(await textOf(page, "footer")).toMatch(/^1 unsaved edit/);
});

pageTest("a form renames the faction that it was opened for, though the numbers move meanwhile", async (page) => {
  const module = scratchCopy(example("aurora/module"));
  await openServed(page, [module]);
  await visit(page, "file/faction:7");
  await press(page, "Rename");
  await answerOf("factions", "remove", "Rats", "--into", "Hostile", "--write", "--in", module);
  await soon(page, "h1").toBe("Harbour Watch");
  await enter(page, "Name", "Runners");
  expect(await textOf(page, "footer")).toMatch(/Smugglers.*Runners/);
});

pageTest("unused resources are listed with their sizes, apart from those that a script may name", async (page) => {
  await pick(page, MILL);
  await follow(page, "Unused");
  const { size } = statSync(join(MILL, "src/old_mule.utc.json"));
  expect(await textOf(page, "[aria-label='Nothing reaches these']")).toContain(`old_mule.utc mill ${size}`);
  expect(await textOf(page, "[aria-label='These may be used']")).toContain("grain_1.uti");
});

describeCorpus("with a game that WeiDU has modded", () => {
  pageTest("a cell says which mod set it", async (page) => {
    const game = scratchCopy(corpus("infinity/weidu-installed"));
    copyFileSync(corpus("infinity/bg2ee/chitin.key"), join(game, "chitin.key"));
    const { cells } = await answerOf("blame", "rndtreas.2da", "--in", game);
    const { position, column, name } = cells.find(({ certain }) => certain);
    await openServed(page, [game]);
    await visit(page, `tables/rndtreas?show=cells&row=${position}&column=${column}`);
    expect(await textOf(page, ".readout")).toContain(name);
    await page.getByRole("grid").press("Control+End");
    await settled(page);
    expect(await textOf(page, ".readout")).not.toContain(name);
  });
});
