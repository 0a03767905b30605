import { readFileSync } from "node:fs";
import axe from "axe-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { findChromium, launchChromium, NO_CHROMIUM } from "../../scripts/chromium.ts";
import { LAPTOP, PAGE_URL, settled, visit } from "../../scripts/workbench-page.ts";
import { serve } from "../../src/node/serve/server.ts";

export { openExample, settled, visit } from "../../scripts/workbench-page.ts";

let launched: ReturnType<typeof launchChromium> | undefined;
afterAll(async () => (await launched)?.close());

/** A test with a fresh page. It fails on any error in the page, and on any request that leaves the page's own server. */
export function pageTest(name, body, options = {}) {
  test(name, async ({ skip }) => {
    skip(!findChromium() && process.env.CI !== "true", NO_CHROMIUM);
    launched ??= launchChromium();
    const page = await (await launched).newPage({ viewport: LAPTOP, ...options });
    onTestFinished(() => page.close());
    page.setDefaultTimeout(30_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      const isOwn = request.isNavigationRequest() || request.url().startsWith(page.url().split("#")[0]);
      if (!isOwn && !/^(blob|data):/.test(request.url())) faults.push(request.url());
    });
    await body(page);
    expect(faults).toEqual([]);
  });
}

/** Picks a folder, or a list of files, in the page as a file. */
export async function pick(page, paths) {
  if (page.url().startsWith("file:")) await visit(page, "files");
  else await page.goto(PAGE_URL);
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: Array.isArray(paths) ? /(Pick|Add) files/ : /(Pick|Add) a folder/ }).click();
  await (await choosing).setFiles(paths);
  await page.locator(".welcome").waitFor({ state: "detached" });
  await settled(page);
}

export async function openServed(page, paths) {
  const { url, close } = await serve(paths);
  onTestFinished(() => page.close().then(close));
  await page.goto(url);
  await page.getByRole("navigation", { name: "Views" }).waitFor();
  await settled(page);
}

export async function press(page, name) {
  const dialog = page.getByRole("dialog");
  await ((await dialog.count()) > 0 ? dialog : page).getByRole("button", { name, exact: true }).click();
  await settled(page);
}

export async function enter(page, label, text) {
  const input = page.getByLabel(label, { exact: true });
  await input.fill(text);
  await input.press("Enter");
  await settled(page);
}

/** What a part of the page says, with single spaces. */
export async function textOf(page, selector = "main") {
  return (await page.locator(selector).innerText()).replace(/\s+/g, " ").trim();
}

export async function download(page, form) {
  await press(page, "Review and download");
  if (form) await page.getByRole("radio", { name: form }).check();
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

export async function seriousViolations(page) {
  if (!(await page.evaluate("!!window.axe"))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(`axe.run({ resultTypes: ["violations"] })`);
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${page.url().split("#")[1]} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

export async function removeFaction(page, faction, into, { isPartial = false } = {}) {
  await page.getByRole("rowheader", { name: faction, exact: true }).click();
  await settled(page);
  await press(page, "Remove");
  await page.getByLabel("Its members join").selectOption(into);
  await page.getByLabel("Go on even if").setChecked(isPartial);
  await press(page, "Remove");
}

export async function save(page) {
  await press(page, "Review and save");
  await press(page, "Save");
}

/** Does what a user does who comes back from another program and is asked for a changed pick. */
export async function pickAgain(page, paths) {
  await page.evaluate(`dispatchEvent(new Event("focus"))`);
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: /^Pick .* again$/ }).click();
  await (await choosing).setFiles(paths);
  await page.locator(".strip.urgent").waitFor({ state: "detached" });
  await settled(page);
}

export async function follow(page, name) {
  await page.getByRole("link", { name }).first().click();
  await settled(page);
}

export async function drop(page, path) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await browser.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
}

/** Waits for the page to catch up with the disk. */
export const soon = (page, selector) => expect.poll(() => textOf(page, selector), { timeout: 20_000 });
