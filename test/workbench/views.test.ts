import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { PAGE_URL } from "../../scripts/workbench-page.ts";
import { answerOf, modscry } from "../support/cli.ts";
import { example, scratch, scratchCopy } from "../support/files.ts";
import {
  download,
  enter,
  openExample,
  pageTest,
  pick,
  press,
  seriousViolations,
  settled,
  textOf,
  visit,
} from "./browser.ts";
import { AURORA, INFINITY, PLACES } from "./places.ts";

for (const colorScheme of ["light", "dark"])
  for (const [game, places] of Object.entries(PLACES))
    pageTest(
      `every view of the ${game} example is drawn and accessible in the ${colorScheme} theme`,
      async (page) => {
        await page.goto(PAGE_URL);
        const violations = await seriousViolations(page);
        await openExample(page, game);
        for (const [place, text] of Object.entries(places)) {
          await visit(page, place);
          expect(await textOf(page), place).toContain(text);
          violations.push(...(await seriousViolations(page)));
        }
        await page.getByRole("combobox", { name: "Search" }).fill("rat");
        await page.getByRole("listbox").waitFor();
        expect([...violations, ...(await seriousViolations(page))]).toEqual([]);
      },
      { colorScheme, offline: true },
    );

pageTest("only the views that fit the game are offered", async (page) => {
  await openExample(page, INFINITY);
  expect(await textOf(page, "header nav")).toBe("Loot Spawns Map Tables Findings Unused Files");
  await visit(page, "files");
  await press(page, "Close all");
  await openExample(page, AURORA);
  expect(await textOf(page, "header nav")).toMatch(/^Factions Bodies Map Tables Findings Unused Files/);
});

pageTest("search finds an in-game name by keyboard, and Back returns", async (page) => {
  await openExample(page, INFINITY);
  await visit(page, "spawns/quay.are");
  await page.keyboard.press("/");
  await page.keyboard.type("CAPTAIN smug");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Smuggler captain" }).waitFor();
  expect(page.url()).toMatch(/#\/loot\/captain\.cre$/);
  await page.goBack();
  await page.getByRole("heading", { name: "quay.are" }).waitFor();
});

pageTest("another reading changes the odds, and Back restores them", async (page) => {
  await openExample(page, INFINITY);
  await visit(page, "loot/rndtre02");
  await page.getByRole("radio", { name: "flat" }).check();
  await settled(page);
  // One cell of 19 in place of the 1 in 100 that 2d10 gives a 2.
  expect(await textOf(page)).toContain("rndmag3 (lost)5.26%");
  await page.goBack();
  await settled(page);
  expect(await textOf(page)).toContain("rndmag3 (lost)1%");
});

pageTest("a cell of the game's own table moves the odds, and is downloaded with no other change", async (page) => {
  const original = (await modscry("cat", "rndtreas.2da", "--raw", "--in", example("infinity"))).out;
  await pick(page, example("infinity"));
  await visit(page, "loot/rndtre01");
  await enter(page, "Column 11", "TIDERING");
  // 2d10 gives an 11 ten times in a hundred.
  expect(await textOf(page, "[aria-label='The odds']")).toContain("Ring of the Turning Tide was 0% 10%");
  const { name, bytes } = await download(page, "Whole files");
  const cells = (text) => text.split(/([ \t\r\n]+)/);
  expect(name).toBe("rndtreas.2da");
  expect(cells(bytes.toString()).filter((cell, at) => cell !== cells(original)[at])).toEqual(["TIDERING"]);
});

pageTest("the slider shows what the command line gives for that party", async (page) => {
  await openExample(page, INFINITY);
  await visit(page, "spawns/quay.are");
  for (const levels of ["19", "20"]) {
    await page.getByRole("slider").fill(levels);
    const inputs = ["--in", example("infinity"), "--in", example("infinity-mod")];
    const { points } = await answerOf("spawns", "quay", "--party", levels, ...inputs);
    const [{ creatures, xp }] = points.find(({ name }) => name === "Slipway").outcomes;
    expect(creatures).toBe(levels === "19" ? 1 : 2);
    expect(await textOf(page, "[aria-label=Slipway]")).toContain(`crab ${creatures} ${xp} 100%`);
  }
});

pageTest("findings can be filtered, and one leads to its line", async (page) => {
  await openExample(page, INFINITY);
  await visit(page, "findings");
  await page.getByLabel("Rule").selectOption("loot/bad-row");
  await settled(page);
  await page.getByRole("list", { name: "Findings" }).getByRole("link").click();
  expect(await textOf(page, "tr.marked")).toMatch(/^AVERAGE RNDMAG3/);
});

pageTest("a finding in an area leads to its object, and the keyboard follows", async (page) => {
  await openExample(page, INFINITY);
  await visit(page, "findings");
  await page.getByRole("link", { name: /^cove\.are, regions\[0\]/ }).press("Enter");
  await settled(page);
  expect(await textOf(page, ".page:focus details details[open]")).toContain("name Cliff path");
});

pageTest("a faction that was searched for comes into sight", async (page) => {
  await page.setViewportSize({ width: 1366, height: 600 });
  await openExample(page, AURORA);
  await page.getByRole("combobox", { name: "Search" }).fill("Cats");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Cats" }).waitFor();
  const [cell, frame] = [await page.locator("#chosen").boundingBox(), await page.locator(".matrix").boundingBox()];
  expect(cell.y).toBeLessThan(frame.y + frame.height);
});

pageTest("a game with several languages offers them, and names follow the choice", async (page) => {
  const game = scratchCopy(example("infinity"));
  const english = readFileSync(join(game, "lang/en_US/dialog.tlk"), "latin1");
  mkdirSync(join(game, "lang/de_DE"));
  writeFileSync(join(game, "lang/de_DE/dialog.tlk"), english.replace("Grey pearl", "Grauperle!"), "latin1");
  await pick(page, game);
  await visit(page, "files");
  await page.getByLabel("Language").selectOption("de_DE");
  await visit(page, "loot/pearl.itm");
  expect(await textOf(page, "h1")).toBe("Grauperle!");
});

pageTest("a long timeline says how much of it is folded away", async (page) => {
  await openExample(page, AURORA);
  await visit(page, `factions?show=simulator&story=${JSON.stringify(Array(60).fill({ wait: 1 }))}`);
  expect(await textOf(page)).toContain("Show more (10 left)");
});

pageTest("a table of 16,500 rows draws few of them, and reaches its last by keyboard", async (page) => {
  const rows = Array.from({ length: 16_500 }, (_, row) => `${row} crate_${row} ${row * 2}`);
  await pick(page, scratch({ "cargo.2da": `2DA V2.0\n\n Label Weight\n${rows.join("\n")}\n` }));
  await visit(page, "tables/cargo");
  await page.getByRole("grid").press("Control+End");
  await page.keyboard.press("End");
  await settled(page);
  expect(await textOf(page, "#cursor")).toBe("32998");
  const box = await page.locator("#cursor").boundingBox();
  expect(box.y > 0 && box.y + box.height < 768).toBe(true);
  expect(await page.getByRole("row").count()).toBeLessThan(100);
  await page.getByLabel("Find rows").fill("crate_12345");
  await settled(page);
  expect(await textOf(page, "tbody")).toBe("12345 crate_12345 24690");
});

pageTest("markup in a file stays text", async (page) => {
  const markup = "<img/src=x/onerror=alert(1)>";
  await pick(page, scratch({ "sign.2da": `2DA V2.0\n\n <b>Words</b>\n0 ${markup}\n` }));
  await visit(page, "tables/sign");
  expect(await textOf(page, "table")).toBe(`Row <b>Words</b> 0 ${markup}`);
  expect(await page.locator("img").count()).toBe(0);
});

pageTest("the simulator plays the events that are added", async (page) => {
  await openExample(page, AURORA);
  await visit(page, "factions?show=simulator");
  await page.getByLabel("Seen by", { exact: true }).selectOption("Defender");
  await press(page, "Add the act");
  const { factions } = await answerOf(
    ...["factions", "simulate", "attack", "--victim", "Commoner", "--seen-by", "Defender"],
    ...["--in", example("aurora/module")],
  );
  const { before, after } = factions.find(({ name }) => name === "Commoner");
  expect(after).toBeLessThan(before);
  expect(await textOf(page, ".timeline")).toContain(`All of Commoner about the player ${before} → ${after}`);
});

pageTest("a cell of the gap grid leads to its chain, and a texture is drawn", async (page) => {
  await openExample(page, AURORA);
  await visit(page, "bodies");
  await page.getByTitle("pmh3_robe003: skinmesh").click();
  const picture = page.getByRole("img", { name: "pmh0_robe003.plt in colour" });
  expect(await picture.evaluate((image) => image.decode().then(() => image.naturalWidth))).toBeGreaterThan(0);
  expect(await textOf(page, ".chain")).toMatch(/✕ pmh3_robe003.mdl .* ✓ pmh0_robe003.mdl/);
});

pageTest("the theme button overrules the system, and is remembered", async (page) => {
  const background = () => page.evaluate("getComputedStyle(document.documentElement).backgroundColor");
  await page.goto(PAGE_URL);
  const light = await background();
  await press(page, "Switch between light and dark");
  await page.reload();
  await settled(page);
  expect([light, await background()]).toEqual(["rgb(247, 245, 240)", "rgb(21, 20, 27)"]);
});
