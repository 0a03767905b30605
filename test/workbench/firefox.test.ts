// The main paths again in Firefox, which Playwright cannot drive unless it is a build of Playwright's own.
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { launch } from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { LAPTOP, PAGE_URL, settled } from "../../scripts/workbench-page.ts";
import { serve } from "../../src/node/serve/server.ts";
import { answerOf } from "../support/cli.ts";
import { example, scratch, scratchCopy, snapshot } from "../support/files.ts";
import { PLACES } from "./places.ts";

const MODULE = example("aurora/module");
const FIREFOX =
  process.env.MODSCRY_FIREFOX ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["firefox-esr", "firefox"].map((name) => join(folder, name)))
    .find(existsSync);

function firefoxTest(name, body) {
  test(name, async ({ skip }) => {
    skip(!FIREFOX && process.env.CI !== "true", "No Firefox was found. Install it, or name it in MODSCRY_FIREFOX.");
    const downloads = scratch();
    const extraPrefsFirefox = { "browser.download.folderList": 2, "browser.download.dir": downloads };
    const browser = await launch({
      browser: "firefox",
      executablePath: FIREFOX,
      defaultViewport: LAPTOP,
      extraPrefsFirefox,
      timeout: 90_000,
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    await body(page, downloads);
    expect(faults).toEqual([]);
  });
}

async function shows(page, selector, text) {
  const read = () =>
    page.evaluate(`document.querySelector(${JSON.stringify(selector)})?.innerText.replace(/\\s+/g, " ")`);
  await expect.poll(read, { timeout: 30_000 }).toContain(text);
  await settled(page);
}

async function press(page, name, within = "") {
  await (await page.waitForSelector(`::-p-xpath(${within}//button[normalize-space()="${name}"])`)).click();
  await settled(page);
}

async function setHostileAboutPlayers(page, value) {
  await shows(page, "#chosen", "0");
  await page.focus("[role=grid]");
  for (const key of ["Enter", ...value, "Enter"]) await page.keyboard.press(key);
  await shows(page, "footer", "1 unsaved edit");
}

firefoxTest("Firefox draws every view of both examples, from the page as a file", async (page) => {
  for (const [game, places] of Object.entries(PLACES)) {
    await page.goto("about:blank");
    await page.goto(PAGE_URL);
    await press(page, "Try the example", `//section[@aria-label="${game}"]`);
    await page.waitForSelector("nav[aria-label=Views]");
    for (const [place, text] of Object.entries(places)) {
      await page.evaluate(`location.hash = ${JSON.stringify(`#/${place}`)}`);
      await shows(page, "main", text);
    }
  }
});

firefoxTest(
  "Firefox downloads an edit of a picked module as the command line would write it",
  async (page, downloads) => {
    const file = join(scratch(), "harbour.mod");
    await answerOf("pack", MODULE, "-o", file);
    await page.goto(PAGE_URL);
    await (await page.waitForSelector("input[type=file][multiple]")).uploadFile(file);
    await setHostileAboutPlayers(page, "60");
    await press(page, "Review and download");
    await press(page, "Download");
    await answerOf("factions", "set", "Hostile", "PC", "60", "--write", "--in", file);
    await expect
      .poll(() => readFileSync(join(downloads, "harbour.mod")), { timeout: 30_000 })
      .toEqual(readFileSync(file));
  },
);

firefoxTest("Firefox saves, undoes and follows the disk under modscry open", async (page) => {
  const module = scratchCopy(MODULE);
  const { url, close } = await serve([module]);
  onTestFinished(close);
  await page.goto(url);
  await setHostileAboutPlayers(page, "60");
  await press(page, "Review and save");
  await press(page, "Save");
  await shows(page, "footer", "Saved.");
  expect(snapshot(module)).not.toEqual(snapshot(MODULE));
  await press(page, "Undo this save");
  expect(snapshot(module)).toEqual(snapshot(MODULE));
  await answerOf("factions", "rename", "Cats", "Mousers", "--write", "--in", module);
  await shows(page, ".matrix", "Mousers");
});
