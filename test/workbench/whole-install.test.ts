// A generated game with names, and a save in which it has been played.
import { join } from "node:path";
import { expect } from "vitest";
import { are, cre, install, itm, numbered, sav, sto, tlk, twoDa } from "../../scripts/examples/infinity/write.ts";
import { scratch, under } from "../support/files.ts";
import { follow, openServed, pageTest, pick, settled, textOf, visit } from "./browser.ts";

const [DEAD, PILE, BAG] = [0x800, 4, 5];
const CREATURES = 400;
const NAMES = [
  "",
  "Star ruby",
  "Gem bag",
  "Fallen guard",
  "Miser",
  ...Array.from({ length: CREATURES }, (_, at) => `Bandit ${at}`),
];
const named = (name) => NAMES.indexOf(name);

function playedGame() {
  const resources = {
    "ruby.itm": itm({ name: named("Star ruby"), price: 200 }),
    "rndtre01.itm": itm(),
    "rndtreas.2da": twoDa(numbered(2, 20), [`POOR RUBY ${Array(18).fill("300").join(" ")}`]),
    "gembag.sto": sto({ name: named("Gem bag"), type: BAG, stock: ["RUBY"] }),
    "miser.cre": cre({ name: named("Miser"), items: ["RUBY"], slots: {} }),
  };
  for (let at = 0; at < CREATURES; at++)
    resources[`b${at}.cre`] = cre({ name: named(`Bandit ${at}`), items: ["RNDTRE01"] });
  for (let at = 0; at < CREATURES / 20; at++)
    resources[`ar${at}.are`] = are({
      actors: Array.from({ length: 20 }, (_, each) => ({ cre: `b${at * 20 + each}` })),
    });
  const played = are({
    actors: [
      { name: "guard", embedded: cre({ name: named("Fallen guard"), state: DEAD, items: ["RUBY"] }) },
      { name: "miser", embedded: cre({ name: named("Miser"), items: ["RUBY"], slots: {} }) },
    ],
    containers: [
      { name: "WAND12", type: PILE, items: ["RUBY"] },
      { name: "\x1d\x01", type: PILE, items: ["RUBY", "RUBY", "RUBY"] },
    ],
  });
  const game = { ...install(resources), "dialog.tlk": tlk(NAMES), "bgmain.exe": "" };
  const root = scratch({ ...under("game", game), "save/baldur.sav": sav({ "ar0.are": played }) });
  return [join(root, "game"), join(root, "save")];
}

const WAYS = {
  served: openServed,
  async picked(page, paths) {
    for (const path of paths) await pick(page, path);
  },
};

for (const [way, open] of Object.entries(WAYS))
  pageTest(`a played game, ${way}, names its dead, its piles and its bags for what they are`, async (page) => {
    await open(page, playedGame());
    await page.getByRole("combobox", { name: "Search" }).fill("star ruby");
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: "Star ruby" }).waitFor();
    await settled(page);
    expect(await textOf(page, ".lead")).toMatch(/1 table row and 1 bag\.$/);
    expect(await textOf(page, "[aria-label=Bags]")).toContain("Gem bag");
    expect(await textOf(page, "[aria-label='Listed, but never dropped']")).toContain("Miser ar0.are/miser");

    await visit(page, "loot/ar0.are");
    expect(await textOf(page)).toMatch(/These totals leave out 1 dead actor.*Fallen guard actor, .*dead/);
    await page.getByRole("link", { name: "pile", exact: true }).last().click();
    await settled(page);
    expect(await textOf(page, "[aria-label=Drops] tbody")).toBe("Star ruby ruby carried 3 100%");

    await visit(page, "loot/b399.cre");
    expect(await textOf(page, "h1")).toBe("Bandit 399");
    await follow(page, "rndtre01");
    // 300 wraps round at 256, and 2d10 gives a 2 once in a hundred.
    expect(await textOf(page, "[aria-label='The odds']")).toMatch(/44 gold .*300.* 99%/);
    expect(await textOf(page, ".cells > div:first-child")).toBe("2 1%");
  });
