import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, onTestFinished } from "vitest";
import { PAGE_URL } from "../../scripts/workbench-page.ts";
import { parseGff } from "../../src/aurora/formats/gff/read.ts";
import { writeBinaryGff } from "../../src/aurora/formats/gff/write.ts";
import { answerOf } from "../support/cli.ts";
import { corpus, describeCorpus, example, scratch, scratchCopy, snapshot } from "../support/files.ts";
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
  seriousViolations,
  settled,
  textOf,
  visit,
} from "./browser.ts";

const MODULE = example("aurora/module");

/** A copy of a module after these `factions` commands. */
async function editedByCommand(source, ...commands) {
  const copy = scratchCopy(source);
  for (const command of commands) await answerOf("factions", ...command, "--write", "--in", copy);
  return snapshot(copy);
}

pageTest("a saved run of faction edits equals the command line's, and undo restores every byte", async (page) => {
  const module = scratchCopy(MODULE);
  await openServed(page, [module]);
  await page.getByRole("grid").press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.keyboard.type("7");
  await page.keyboard.press("Enter");
  await settled(page);
  expect(await textOf(page, "table:focus #chosen.hostile")).toBe("7");
  await removeFaction(page, "Rats", "Hostile");
  await visit(page, "factions?faction=Cats");
  await press(page, "Rename");
  await enter(page, "Name", "Mousers");
  await press(page, "Add a faction");
  await page.getByLabel("Parent").selectOption("Commoner");
  await enter(page, "Name", "Gulls");

  await press(page, "Review and save");
  expect(await textOf(page, "dialog")).toMatch(/Remove the faction Rats.*rat\.utc\.json/);
  expect(await seriousViolations(page)).toEqual([]);
  expect(snapshot(module)).toEqual(snapshot(MODULE));
  await press(page, "Save");
  expect(snapshot(module)).toEqual(
    await editedByCommand(
      MODULE,
      ["set", "Commoner", "PC", "7"],
      ["remove", "Rats", "--into", "Hostile"],
      ["rename", "Cats", "Mousers"],
      ["add", "Gulls", "--parent", "Commoner"],
    ),
  );
  await press(page, "Undo this save");
  expect(snapshot(module)).toEqual(snapshot(MODULE));
  expect(await textOf(page, ".matrix")).toContain("Rats");
});

pageTest("the served page follows a change on disk", async (page) => {
  const module = scratchCopy(MODULE);
  await openServed(page, [module]);
  await answerOf("factions", "rename", "Cats", "Mousers", "--write", "--in", module);
  await page.getByRole("rowheader", { name: "Mousers" }).waitFor();
  expect(await textOf(page, ".matrix")).not.toContain("Cats");
});

pageTest("a served Infinity table is downloaded, and the game is left alone", async (page) => {
  const game = scratchCopy(example("infinity"));
  await openServed(page, [game]);
  await enter(page, "Column 11", "TIDERING");
  expect((await download(page, "Whole files")).bytes.toString()).toContain("TIDERING");
  expect(snapshot(game)).toEqual(snapshot(example("infinity")));
});

pageTest("a picked .mod is downloaded as the command line would write it", async (page) => {
  const file = join(scratch(), "harbour.mod");
  await answerOf("pack", MODULE, "-o", file);
  const original = readFileSync(file);
  await pick(page, [file]);
  await removeFaction(page, "Rats", "Hostile");
  const { name, bytes } = await download(page);
  expect(readFileSync(file)).toEqual(original);
  await answerOf("factions", "remove", "Rats", "--into", "Hostile", "--write", "--in", file);
  expect([name, bytes]).toEqual(["harbour.mod", readFileSync(file)]);
});

pageTest("a refused edit says why, and an edit can be taken back", async (page) => {
  await openExample(page, "Neverwinter Nights");
  await enter(page, "Hostile about PC", "101");
  expect(await textOf(page, "aside [role=alert]")).toContain("100");
  await enter(page, "Hostile about PC", "60");
  expect(await textOf(page, "#chosen")).toBe("60");
  await press(page, "Undo");
  expect([await textOf(page, "#chosen"), await textOf(page, "footer")]).toEqual(["0", ""]);
});

pageTest("Ctrl+Z takes back the last edit, and makes no new one", async (page) => {
  await openExample(page, "Neverwinter Nights");
  for (const value of ["60", "70"]) await enter(page, "Hostile about PC", value);
  await page.keyboard.press("Control+z");
  await settled(page);
  await page.getByRole("searchbox").press("Control+z");
  await page.getByRole("grid").focus();
  await settled(page);
  expect(await textOf(page, "#chosen")).toBe("60");
  expect(await textOf(page, "footer")).toContain("1 unsaved edit");
});

pageTest("Escape drops what was typed and leads back to the heat map", async (page) => {
  await openExample(page, "Neverwinter Nights");
  await page.getByLabel("Hostile about PC").fill("15");
  await page.keyboard.press("Escape");
  await settled(page);
  expect(await page.getByLabel("Hostile about PC").inputValue()).toBe("0");
  expect([await textOf(page, "table:focus #chosen"), await textOf(page, "footer")]).toEqual(["0", ""]);
});

pageTest("an edit waits while another module hides its own, and returns with it", async (page) => {
  const [first, second] = ["first.mod", "second.mod"].map((name) => join(scratch(), name));
  for (const file of [first, second]) await answerOf("pack", MODULE, "-o", file);
  await pick(page, [first]);
  await enter(page, "Hostile about PC", "60");
  await pick(page, [second]);
  expect(await textOf(page, "footer")).toMatch(/^1 edit is set aside .* Discard$/);
  await press(page, "Remove second.mod");
  expect(await textOf(page, "footer")).toMatch(/^1 unsaved edit/);
  expect((await download(page)).name).toBe("first.mod");
});

pageTest("a long plan keeps its buttons in sight", async (page) => {
  await page.setViewportSize({ width: 1366, height: 500 });
  await openExample(page, "Neverwinter Nights");
  await removeFaction(page, "Rats", "Hostile");
  await press(page, "Review and download");
  const { y, height } = await page.getByRole("button", { name: "Download", exact: true }).boundingBox();
  expect(y + height).toBeLessThan(500);
});

pageTest("a faction file is repaired from the page as the command line does it", async (page) => {
  const module = scratchCopy(MODULE);
  const file = join(module, "src/repute.fac.json");
  const factions = JSON.parse(readFileSync(file, "utf8"));
  factions.RepList.value.push(factions.RepList.value[0]);
  writeFileSync(file, JSON.stringify(factions));
  const expected = await editedByCommand(module, ["repair"]);
  await openServed(page, [module]);
  const repair = () => press(page, "Repair the file").then(() => press(page, "Repair"));
  await repair();
  await save(page);
  expect(snapshot(module)).toEqual(expected);
  await repair();
  expect(await textOf(page, "dialog [role=alert]")).toBe("Nothing in it needs repair.");
});

pageTest("closing the files or the page asks first while an edit is unsaved", async (page) => {
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.dismiss());
  await openExample(page, "Neverwinter Nights");
  await enter(page, "Hostile about PC", "60");
  await visit(page, "files");
  await press(page, "Close all");
  await page.evaluate("location.reload()");
  await expect.poll(() => asked).toEqual(["confirm", "beforeunload"]);
  expect(await textOf(page, "footer")).toContain("1 unsaved edit");
});

pageTest("an edit made after a download counts as unsaved again", async (page) => {
  await openExample(page, "Neverwinter Nights");
  await enter(page, "Hostile about PC", "60");
  await download(page);
  expect(await textOf(page, "footer")).toContain("1 downloaded edit");
  await press(page, "Undo");
  await enter(page, "Hostile about PC", "70");
  expect(await textOf(page, "footer")).toContain("1 unsaved edit");
});

pageTest("a picked file that changed on disk is asked for again, and the edits stay", async (page) => {
  const module = scratchCopy(MODULE);
  await pick(page, module);
  await enter(page, "Hostile about PC", "60");
  await answerOf("factions", "rename", "Cats", "Mousers", "--write", "--in", module);
  await press(page, "Review and download");
  await press(page, "Download");
  expect(await textOf(page, "dialog [role=alert]")).toContain("Pick it again");
  await press(page, "Cancel");
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: /^Pick .* again$/ }).click();
  await (await choosing).setFiles(module);
  await page.getByRole("rowheader", { name: "Mousers" }).waitFor();
  const expected = await editedByCommand(module, ["set", "Hostile", "PC", "60"]);
  expect((await download(page)).bytes.toString("base64")).toBe(expected["src/repute.fac.json"]);
});

pageTest("edits are done with once their download has replaced the file", async (page) => {
  const file = join(scratch(), "harbour.mod");
  await answerOf("pack", MODULE, "-o", file);
  await pick(page, [file]);
  for (const value of ["60", "70"]) await enter(page, "Hostile about PC", value);
  await removeFaction(page, "Rats", "Hostile");
  writeFileSync(file, (await download(page)).bytes);
  await pickAgain(page, file);
  await page.locator("footer .strip").waitFor({ state: "detached" });
  expect(await textOf(page, "#chosen")).toBe("70");
});

pageTest("coming back to the page notices a table that was saved meanwhile", async (page) => {
  const file = join(scratch({ "cargo.2da": "2DA V2.0\n\n Label\n0 rope\n" }), "cargo.2da");
  await pick(page, [file]);
  await visit(page, "tables/cargo");
  writeFileSync(file, "2DA V2.0\n\n Label\n0 herring\n");
  await page.evaluate(`dispatchEvent(new Event("focus"))`);
  expect(await textOf(page, ".strip.urgent")).toContain("cargo.2da has changed on disk");
});

/** The page as a plain web site would serve it, where the browser lists a dropped folder in another way. */
async function hostedPage() {
  const server = createServer((_, response) =>
    response.setHeader("content-type", "text/html").end(readFileSync(new URL(PAGE_URL))),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

for (const [where, address] of Object.entries({ file: () => PAGE_URL, "web site": hostedPage }))
  pageTest(`folders dropped on the page as a ${where} open, and raising one makes it win`, async (page) => {
    const table = (cell) => `2DA V2.0\n\n Label\n0 ${cell}\n`;
    const root = scratch({ "a/override/cargo.2da": table("rope"), "b/override/cargo.2da": table("herring") });
    await page.goto(await address());
    for (const mod of ["a", "b"]) {
      await drop(page, join(root, mod, "override"));
      await page.getByRole("navigation", { name: "Views" }).waitFor();
      await visit(page, "tables/cargo");
    }
    await page.getByRole("gridcell", { name: "herring" }).waitFor();
    expect(await textOf(page)).toMatch(/from \(2\)\/override .*hides the copy in override,/);
    await visit(page, "files");
    await press(page, "Raise override");
    await visit(page, "tables/cargo");
    expect(await textOf(page, "tbody")).toBe("0 rope");
  });

pageTest("a folder without game files says so, and another can be added", async (page) => {
  await pick(page, scratch({ "shopping.doc": "herring" }));
  expect(await textOf(page, "[role=alert]")).toMatch(
    /no game files in .*\. Name a game, mod or module with Files › Add/,
  );
  await pick(page, MODULE);
  expect(await textOf(page, "h1")).toContain("Neverwinter Nights");
});

pageTest("an empty folder says so", async (page) => {
  await page.goto(PAGE_URL);
  await page.locator("input[webkitdirectory]").setInputFiles(scratch());
  expect(await textOf(page, "[role=alert] p")).toBe("That folder is empty.");
});

describeCorpus("with real files", () => {
  for (const [way, open] of Object.entries({ picked: pick, served: (page, path) => openServed(page, [path]) }))
    pageTest(`bg2ee, ${way}, shows the command line's odds and gold`, async (page) => {
      const game = corpus("infinity/bg2ee");
      await open(page, game);
      await visit(page, "loot/rndtre03");
      expect((await answerOf("loot", "rndtre03", "--in", game)).meanGold).toBe("15/2");
      expect(await textOf(page, ".figures")).toContain("Gold, on average 7.5 Worth at least");
      await visit(page, "tables/strtgold?key=FIGHTER");
      expect(await textOf(page)).toContain("mean 125");
    });

  const REMOVAL = ["remove", "Spider", "--into", "Hostile", "--allow-missing-areas"];

  /** The corpus lacks its haks, and a removal refuses while a listed one is missing. */
  function lodor() {
    const folder = join(scratch(), "lodor");
    cpSync(scratchCopy(corpus("aurora/modules/lodor")), folder, { recursive: true });
    const info = parseGff(readFileSync(join(folder, "module.ifo")), "windows-1252");
    const fields = info.root.fields.filter(({ label }) => label !== "Mod_HakList");
    writeFileSync(join(folder, "module.ifo"), writeBinaryGff({ ...info, root: { ...info.root, fields } }));
    return folder;
  }

  pageTest("lodor, served, draws 80 factions and saves what the command line does", async (page) => {
    const module = lodor();
    const expected = await editedByCommand(module, REMOVAL);
    await openServed(page, [module]);
    expect(await page.locator(".matrix tbody td").count()).toBe(79 * 80);
    await removeFaction(page, "Spider", "Hostile", { isPartial: true });
    await save(page);
    expect(snapshot(module)).toEqual(expected);
  });

  pageTest("lodor, picked, downloads just the files that the command line changes", async (page) => {
    const module = lodor();
    const [before, after] = [snapshot(module), await editedByCommand(module, REMOVAL)];
    await pick(page, module);
    await removeFaction(page, "Spider", "Hostile", { isPartial: true });
    const { name, bytes } = await download(page);
    const files = Object.entries(unzipSync(bytes)).map(([path, content]) => [
      path,
      Buffer.from(content).toString("base64"),
    ]);
    expect(name).toBe("lodor-changes.zip");
    expect(Object.fromEntries(files)).toEqual(
      Object.fromEntries(Object.entries(after).filter(([path, content]) => content !== before[path])),
    );
  });
});
