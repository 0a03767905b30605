import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { example, scratch, scratchCopy } from "../support/files.ts";
import { enter, follow, openExample, pageTest, pick, press, removeFaction, settled, textOf, visit } from "./browser.ts";
import { AURORA, INFINITY } from "./places.ts";

async function back(page) {
  await page.goBack();
  await settled(page);
}

pageTest("Back returns to the findings as they were scrolled and unfolded", async (page) => {
  await pick(
    page,
    scratch(
      Object.fromEntries([
        ["fine.2da", "2DA V2.0\n\n A\n0 b\n"],
        ...Array.from({ length: 70 }, (_, at) => [`bad${at}.utc`, "x"]),
      ]),
    ),
  );
  await visit(page, "findings");
  await page.getByRole("button", { name: /^Show more/ }).click();
  const link = page.getByRole("list", { name: "Findings" }).getByRole("link").last();
  await link.scrollIntoViewIfNeeded();
  const before = await link.boundingBox();
  await link.click();
  await settled(page);
  await back(page);
  expect(await page.getByRole("button", { name: /^Show more/ }).count()).toBe(0);
  expect(await link.boundingBox()).toEqual(before);
});

pageTest("Back returns to the factions' filter, and a new faction is drawn in spite of it", async (page) => {
  await openExample(page, AURORA);
  await page.getByLabel("Keep to some factions").fill("rat");
  await expect.poll(() => page.url()).toContain("filter=rat");
  await follow(page, "Tables");
  await back(page);
  await press(page, "Add a faction");
  await page.getByLabel("Parent").selectOption("Commoner");
  await enter(page, "Name", "Gulls");
  expect(await page.getByRole("rowheader").allInnerTexts()).toEqual(["Rats", "Gulls"]);
  expect(await textOf(page, "tr:has(#chosen) th")).toBe("Gulls");
});

pageTest("a faction stays chosen, and in the simulator's story, through a rename and its undoing", async (page) => {
  await openExample(page, AURORA);
  await visit(page, `factions?faction=Cats&story=${JSON.stringify([{ act: "attack", victim: "Cats" }, { wait: 5 }])}`);
  const story = async () => {
    await page.getByRole("radio", { name: "Simulator" }).check();
    await settled(page);
    const text = await textOf(page, ".simulator");
    await page.getByRole("radio", { name: "Feelings" }).check();
    await settled(page);
    return text;
  };
  await press(page, "Rename");
  await enter(page, "Name", "Mousers");
  expect(await story()).toContain("member of Mousers");
  await press(page, "Undo");
  expect(await textOf(page, "tr:has(#chosen) th")).toBe("Cats");
  expect(await story()).toContain("member of Cats");
  await removeFaction(page, "Cats", "Hostile");
  expect(await story()).toMatch(/1 act is left out.*5 seconds pass/);
});

pageTest("links keep the party, and the slider keeps its end", async (page) => {
  await openExample(page, INFINITY);
  await visit(page, "spawns/quay.are?levels=300");
  await page.getByRole("slider").fill("20");
  await settled(page);
  expect(await page.getByRole("slider").getAttribute("max")).toBe("300");
  await follow(page, "Its loot");
  await follow(page, "What spawns here");
  expect(await page.getByRole("slider").inputValue()).toBe("20");
});

pageTest("only changed rows stops filtering once nothing is hidden", async (page) => {
  await pick(page, example("infinity"));
  await visit(page, "tables/rndtreas?show=cells&changed=yes");
  expect(await textOf(page, "main [role=status]")).toMatch(/^\d+ rows/);
  expect(await textOf(page, "tbody")).toContain("POOR");
});

pageTest("finding rows puts the row of that number first, by the game's count", async (page) => {
  const rows = Array.from({ length: 120 }, (_, row) => `${row < 110 ? row : row + 5} crate_${row} 100`);
  await pick(page, scratch({ "cargo.2da": `2DA V2.0\n\n Label Weight\n${rows.join("\n")}\n` }));
  await visit(page, "tables/cargo");
  for (const [typed, first] of [
    ["100 ", "100 crate_100 100"],
    ["115", "115 (written 120) crate_115 100"],
  ]) {
    await page.getByLabel("Find rows").fill(typed);
    await settled(page);
    expect(await textOf(page, "tbody tr:first-child")).toBe(first);
  }
});

pageTest("the card of PC says who is hostile to players", async (page) => {
  await openExample(page, AURORA);
  await visit(page, "factions?faction=PC");
  const hostile = await page.locator(".matrix tr:has(td:nth-child(2).hostile) th").allInnerTexts();
  expect(hostile).toHaveLength(2);
  expect(await textOf(page, "[aria-label='Hostile to players'] ul")).toBe(hostile.join(" "));
});

pageTest("the simulator's long lists can be searched", async (page) => {
  const module = scratchCopy(example("aurora/module"));
  for (let at = 0; at < 30; at++)
    writeFileSync(join(module, `src/kitten${at}.utc.json`), readFileSync(join(module, "src/cat.utc.json")));
  await pick(page, module);
  await visit(page, "factions?show=simulator");
  await page.getByLabel("Search for victim").fill("kitten17");
  await press(page, "Add the act");
  expect(await textOf(page, ".timeline")).toContain("kitten17.utc");
});
