import { chmodSync, copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { answerOf } from "../support/cli.ts";
import { example, scratch, scratchCopy, snapshot } from "../support/files.ts";
import {
  download,
  drop,
  enter,
  openExample,
  openServed,
  pageTest,
  pick,
  pickAgain,
  press,
  removeFaction,
  save,
  settled,
  soon,
  textOf,
  visit,
} from "./browser.ts";

const MODULE = example("aurora/module");
const NWN = "Neverwinter Nights";

async function served(page) {
  const module = scratchCopy(MODULE);
  await openServed(page, [module]);
  return module;
}

pageTest("a double click on undo reverses one save, and says so", async (page) => {
  const module = await served(page);
  await enter(page, "Hostile about PC", "60");
  await save(page);
  const afterFirst = snapshot(module);
  await enter(page, "Hostile about PC", "70");
  await save(page);
  await page.getByRole("button", { name: "Undo this save" }).dblclick({ delay: 150 });
  await soon(page, "footer").toMatch(/^Undone\./);
  await settled(page);
  expect(snapshot(module)).toEqual(afterFirst);
  await press(page, "Undo that too");
  expect(snapshot(module)).toEqual(snapshot(MODULE));
});

pageTest("a save that the command line has undone is no longer called saved", async (page) => {
  const module = await served(page);
  await enter(page, "Hostile about PC", "60");
  await save(page);
  expect(await textOf(page, "footer")).toMatch(/^Saved\./);
  await answerOf("undo", "--in", module);
  await soon(page, "footer").toBe("");
});

pageTest("a read-only file stops the whole save, and the edit waits until it can be written", async (page) => {
  const module = await served(page);
  chmodSync(join(module, "src/repute.fac.json"), 0o444);
  await removeFaction(page, "Rats", "Hostile");
  await save(page);
  expect(await textOf(page, "dialog [role=alert]")).toMatch(/repute\.fac\.json: It is read-only/);
  expect(snapshot(module)).toEqual(snapshot(MODULE));
  chmodSync(join(module, "src/repute.fac.json"), 0o644);
  await press(page, "Save");
  expect(await textOf(page, "footer")).toMatch(/^Saved\. Remove the faction Rats/);
});

pageTest("a plan that grew while it was being read is refused, and then shown", async (page) => {
  const module = await served(page);
  await removeFaction(page, "Rats", "Hostile");
  await press(page, "Review and save");
  copyFileSync(join(module, "src/cat.utc.json"), join(module, "src/kitten.utc.json"));
  await answerOf("factions", "rename", "Cats", "Mousers", "--write", "--in", module);
  await soon(page, ".matrix").toContain("Mousers");
  const before = snapshot(module);
  await press(page, "Save");
  expect(await textOf(page, "dialog")).toMatch(/kitten.*changed after this plan was shown/);
  expect(snapshot(module)).toEqual(before);
  await press(page, "Save");
  expect(snapshot(module)).not.toEqual(before);
});

pageTest("a downloaded edit does not return over a value that was changed after it", async (page) => {
  const file = join(scratch(), "harbour.mod");
  await answerOf("pack", MODULE, "-o", file);
  await pick(page, [file]);
  await enter(page, "Hostile about PC", "60");
  writeFileSync(file, (await download(page)).bytes);
  await answerOf("factions", "set", "Hostile", "PC", "25", "--write", "--in", file);
  await pickAgain(page, file);
  expect([await textOf(page, "#chosen"), await textOf(page, "footer")]).toEqual(["25", ""]);
});

pageTest("a second window shows the first one's edits, and cannot take back one that it missed", async (page) => {
  await served(page);
  const [hearing, deaf] = [await page.context().browser().newPage(), await page.context().browser().newPage()];
  await deaf.route("**/news", () => {});
  await enter(page, "Hostile about PC", "60");
  for (const other of [hearing, deaf]) {
    await other.goto(page.url());
    await other.getByText("1 unsaved edit").waitFor();
  }
  await enter(page, "Hostile about PC", "70");
  await soon(hearing, "#chosen").toBe("70");
  await press(deaf, "Undo");
  expect(await textOf(deaf, "footer")).toMatch(/^Another window has made an edit.* 2 unsaved edits/);
  await press(deaf, "Close");
  expect(await textOf(deaf, "footer")).toMatch(/^2 unsaved edits/);
  await Promise.all([hearing.close(), deaf.close()]);
});

pageTest("keys typed faster than the answers come go to the cells that they were meant for", async (page) => {
  await served(page);
  await page.route("**/request", (route) => setTimeout(() => route.continue().catch(() => {}), 100));
  await page.getByRole("grid").focus();
  for (const key of ["Enter", "5", "Enter", "ArrowDown", "Enter", "6", "Enter"]) await page.keyboard.press(key);
  await soon(page, "footer").toContain("2 unsaved edits");
  await settled(page);
  const aboutPlayers = await page.locator(".matrix tbody td:nth-child(2)").allInnerTexts();
  expect(aboutPlayers.slice(0, 2)).toEqual(["5", "6"]);
});

pageTest("a refused loot cell shows its value again, and says which cell it was", async (page) => {
  await openExample(page, "Baldur's Gate");
  const cell = page.getByLabel("Column 11", { exact: true });
  const before = await cell.inputValue();
  await enter(page, "Column 11", "MISC17 2");
  expect(await textOf(page, "main [role=alert]")).toContain("Column 11 was left as it was");
  expect(await cell.inputValue()).toBe(before);
});

pageTest("a value that is changed and changed back is no edit", async (page) => {
  await openExample(page, NWN);
  for (const value of ["60", "0"]) await enter(page, "Hostile about PC", value);
  expect(await textOf(page, "footer")).toBe("");
  await enter(page, "Hostile about PC", "60");
  await page.getByRole("checkbox", { name: "Global" }).click();
  await enter(page, "Hostile about PC", "0");
  expect(await textOf(page, "footer")).toMatch(/^1 unsaved edit\..*global/i);
});

pageTest("removing a faction without members does not ask where they go", async (page) => {
  await openExample(page, NWN);
  await press(page, "Add a faction");
  await page.getByLabel("Parent").selectOption("Commoner");
  await enter(page, "Name", "Gulls");
  await press(page, "Remove");
  expect(await page.getByLabel("Its members join").count()).toBe(0);
  await press(page, "Remove");
  expect(await textOf(page, ".matrix")).not.toContain("Gulls");
});

pageTest("a dropped folder that holds nothing to open leaves the views as they are", async (page) => {
  await pick(page, MODULE);
  await visit(page, "factions");
  await drop(page, scratch());
  await soon(page, "[role=alert] p").toBe("That folder is empty.");
  await drop(page, example("infinity"));
  await soon(page, "[role=alert] p").toContain("It was not added.");
  await soon(page, ".matrix").toContain("Rats");
});
