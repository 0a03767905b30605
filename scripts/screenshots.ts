// Takes the README's pictures of the example games.
import { fileURLToPath } from "node:url";
import { launchChromium } from "./chromium.ts";
import { LAPTOP, openExample, visit } from "./workbench-page.ts";

const SHOTS = [
  { name: "loot", game: "Baldur's Gate", place: "loot/rndtre02", colorScheme: "light" },
  {
    name: "factions",
    game: "Neverwinter Nights",
    place: "factions?faction=Harbour Watch&about=Smugglers",
    colorScheme: "dark",
  },
] as const;

const browser = await launchChromium();
for (const { name, game, place, colorScheme } of SHOTS) {
  const page = await browser.newPage({ viewport: LAPTOP, colorScheme });
  await openExample(page, game);
  await visit(page, place);
  await page.screenshot({ path: fileURLToPath(new URL(`../docs/images/${name}.png`, import.meta.url)) });
}
await browser.close();
