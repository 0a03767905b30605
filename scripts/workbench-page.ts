// Drives the built page, for its tests and its screenshots.
import type { Page } from "playwright-core";

export const PAGE_URL = new URL("../dist/modscry.html", import.meta.url).href;
export const LAPTOP = { width: 1366, height: 768 };

/** Waits until the page has asked all that it means to. */
export async function settled(page: Page): Promise<void> {
  await page.evaluate(`(async () => {
    for (let calm = 0; calm < 3; calm = document.querySelector(".progress, [aria-busy=true]") ? 0 : calm + 1)
      await new Promise(requestAnimationFrame);
  })()`);
}

export async function openExample(page: Page, game: string): Promise<void> {
  await page.goto(PAGE_URL);
  await page.getByRole("region", { name: game }).getByRole("button", { name: "Try the example" }).click();
  await page.getByRole("navigation", { name: "Views" }).waitFor();
  await settled(page);
}

/** `place` is what follows `#/` in the address. */
export async function visit(page: Page, place: string): Promise<void> {
  await page.goto(`${page.url().split("#")[0]}#/${place}`);
  await settled(page);
}
