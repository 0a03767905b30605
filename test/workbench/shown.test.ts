import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { example, scratchCopy } from "../support/files.ts";
import { enter, follow, openExample, pageTest, pick, settled, textOf, visit } from "./browser.ts";
import { AURORA, INFINITY } from "./places.ts";

async function searchFor(page, text) {
  await page.getByRole("combobox", { name: "Search" }).fill(text);
  await settled(page);
  return page.getByRole("option").allInnerTexts();
}

pageTest("a placed creature has its own entry in Bodies, apart from its blueprint's", async (page) => {
  const module = scratchCopy(example("aurora/module"));
  const read = (name) => JSON.parse(readFileSync(join(module, `src/${name}.json`), "utf8"));
  const [area, guard] = [read("quay.git"), read("guard.utc")];
  const headless = {
    __struct_id: 4,
    Tag: { type: "cexostring", value: "headless" },
    Appearance_Head: { type: "byte", value: 99 },
  };
  area["Creature List"].value.push({ ...guard, __data_type: undefined, ...headless });
  writeFileSync(join(module, "src/quay.git.json"), JSON.stringify(area));
  await pick(page, example("aurora/game"));
  await pick(page, module);
  await visit(page, "bodies");
  await follow(page, "quay/headless");
  expect(await textOf(page, ".lead")).toContain("not show properly: head");
  expect((await searchFor(page, "headless")).join()).toContain("Placed creature");
});

pageTest("search finds spawn groups and an area's actors", async (page) => {
  await openExample(page, INFINITY);
  expect((await searchFor(page, "rdrats")).join()).toContain("Spawn group");
  expect((await searchFor(page, "cellar.are")).join()).toContain("Placed creature");
});

pageTest("the simulator's end lists creatures that stay hostile where their faction does not follow", async (page) => {
  await openExample(page, AURORA);
  await visit(page, "factions?faction=Commoner");
  await page.getByRole("checkbox", { name: "Global" }).click();
  await settled(page);
  await visit(page, `factions?show=simulator&story=${JSON.stringify([{ act: "attack", victim: "Commoner" }])}`);
  expect(await textOf(page, "[aria-label='In the end']")).toMatch(
    /never: it is not global .*That member of Commoner, about the player \d+ → \d+ hostile/,
  );
});

pageTest("a spawn point's chance by day says in which hours it holds", async (page) => {
  await openExample(page, INFINITY);
  await visit(page, "spawns/quay.are");
  expect(await textOf(page, "[aria-label=Slipway] .figures")).toMatch(
    /^By day, from 18:00 to 21:00 50% By night, from 21:00 to 6:00/,
  );
});

pageTest("a master area whose file cannot be read says so", async (page) => {
  const game = scratchCopy(example("infinity"));
  writeFileSync(join(game, "override/quay.are"), "AREA");
  await pick(page, game);
  await visit(page, "tables/mastarea");
  expect(await textOf(page, ".holder:first-child")).toMatch(/^quay .*cannot be read/);
});

pageTest("a doubt about a source is told once", async (page) => {
  const module = scratchCopy(example("aurora/module"));
  cpSync(join(module, "src/repute.fac.json"), join(module, "src/old/repute.fac.json"));
  await pick(page, module);
  await visit(page, "factions");
  expect((await textOf(page)).match(/repute\.fac is also in/g)).toHaveLength(1);
});

pageTest("advice that names a command leads to the page's own control", async (page) => {
  await openExample(page, AURORA);
  await visit(page, "findings?all=yes");
  expect(await textOf(page)).not.toMatch(/modscry (factions|parts|phenotypes gaps|which)/);
  await follow(page, "Bodies › Gaps");
  expect(await page.getByLabel("Part, such as").inputValue()).toBe("robe003");
});

pageTest("the areas where an item is found are links", async (page) => {
  await openExample(page, INFINITY);
  await visit(page, "loot/pearl.itm");
  await page.getByRole("cell").getByRole("link", { name: "quay", exact: true }).first().click();
  await page.getByRole("heading", { name: "quay.are" }).waitFor();
});

pageTest("a filter that matches no part does not blame a missing game", async (page) => {
  await openExample(page, AURORA);
  await visit(page, "bodies?part=robe200");
  expect(await textOf(page, ".page")).not.toContain("game's folder");
  await visit(page, "bodies?only=aurora/module");
  expect(await textOf(page, ".empty")).toContain("No part matches");
});

pageTest("a histogram's labels do not collide", async (page) => {
  const game = scratchCopy(example("infinity"));
  writeFileSync(
    join(game, "override/strtgold.2da"),
    "2DA V1.0\n0\n SIDES ROLLS MODIFIER MULTIPLIER\nMAGE 4 7 0 10000\n",
  );
  await pick(page, game);
  await visit(page, "tables/strtgold?key=MAGE");
  const boxes = await page
    .locator(".chart text")
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  expect(boxes.length).toBeGreaterThan(5);
  expect(boxes.filter((a) => boxes.some((b) => overlap(a, b)))).toEqual([]);
});

pageTest("the edit strip and the spawn chances fit a narrow window", async (page) => {
  await openExample(page, INFINITY);
  await enter(page, "Column 11", "TIDERING");
  await page.setViewportSize({ width: 360, height: 700 });
  await visit(page, "spawns/quay.are");
  const ends = await page
    .locator("footer button, .chance")
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().right));
  expect(ends.length).toBeGreaterThan(3);
  expect(Math.max(...ends)).toBeLessThanOrEqual(360);
});
