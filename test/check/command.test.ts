import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { check } from "../../src/index.ts";
import { eeInstall, moduleIfo } from "../support/aurora.ts";
import { answerOf, modscry } from "../support/cli.ts";
import { inMemory, ROOT, scratch } from "../support/files.ts";

const table = (...rows) => `2DA V2.0\n\n A\n${rows.join("\n")}\n`;
const LONG = table("0 a surplus");
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

test("errors exit with 1, and warnings only with --strict", async () => {
  const codeOf = async (files, ...options) => (await modscry("check", scratch(files), ...options)).code;
  expect([await codeOf({ "t.2da": LONG }), await codeOf({ "t.2da": LONG }, "--strict")]).toEqual([0, 1]);
  expect([await codeOf({ "a.utc": "" }), await codeOf({ "a.utc": "" }, "--ignore", "file/unreadable")]).toEqual([1, 0]);
});

test("an unreadable file is one finding, and the rest is still checked", async () => {
  const folder = scratch({ "a.utc": "UTC V3.2", "t.2da": LONG });
  expect(rulesOf(await answerOf("check", folder))).toEqual(["file/unreadable", "table/long-row"]);
  expect(rulesOf(await answerOf("check", folder, "--rule", "table"))).toEqual(["table/long-row"]);
  expect((await modscry("check", folder, "--rule", "table/long-rwo")).err).toContain("Did you mean table/long-row?");
});

test("the game's own faults, and those that a copy inherits from it, show only with --all", () => {
  const workspace = inMemory({ ...eeInstall({ "t.2da": LONG }), "mine/t.2da": table("0 a surplus", "1 b more") }, [
    "game",
    "mine",
  ]);
  const places = (options) => check(workspace, options).findings.map(({ layer, line }) => `${layer}:${line}`);
  expect(places()).toEqual(["mine:5"]);
  expect(places({ all: true })).toEqual(["data/base.bif:4", "mine:4", "mine:5"]);
});

test("without the game's index nothing is called missing, and the report says what was skipped", () => {
  const report = check(inMemory({ "module.ifo": moduleIfo({ haks: ["absent"] }) }));
  expect([report.findings, report.skipped]).toEqual([[], expect.arrayContaining(["module/missing-hak"])]);
});

test("a mod's installer-only lists and variables are no faults", () => {
  const files = {
    "a.cre.txt": "",
    "list.2da": "one line",
    "b.2da": "a b c\nd\ne\nf g h",
    "t.2da": "2DA V1.0\n*\n A\nX %item%",
  };
  expect(check(inMemory(files)).findings).toEqual([]);
});

test("repeats of one cause are one entry in the text", async () => {
  const { out } = await modscry("check", { cwd: scratch({ "t.2da": table("0 a", "", "1 a", "", "2 a") }) });
  expect(out.match(/table\/blank-line/g)).toHaveLength(1);
  expect(out).toMatch(/^t\.2da\n {2}warning {2}line 5 .*Also in 1 more place: line 7\..*2 warnings in 1 resource/s);
});

test("a baseline passes known findings wherever they move, and fails on new ones", async () => {
  const cwd = scratch({ "t.2da": LONG });
  expect((await modscry("check", "--record", "known.json", { cwd })).code).toBe(0);
  writeFileSync(join(cwd, "t.2da"), LONG.replace("\n\n", "\n\n\n"));
  expect(await answerOf("check", "--baseline", "known.json", { cwd })).toMatchObject({ baselined: 1, findings: [] });
  writeFileSync(join(cwd, "t.2da"), table("0 a surplus", "1 b more"));
  expect(await answerOf("check", "--baseline", "known.json", { cwd })).toMatchObject({
    baselined: 1,
    findings: [{ line: 5 }],
  });
});

test("a baseline of format 1 is read, and recording never replaces another kind of file", async () => {
  const entry = { rule: "table/long-row", resource: "t.2da", cause: "t.2da row 0", places: ["4"] };
  const cwd = scratch({
    "t.2da": LONG,
    "known.json": JSON.stringify({ format: "modscry-baseline", version: 1, findings: [entry] }),
  });
  expect(await answerOf("check", "--baseline", "known.json", { cwd })).toMatchObject({ baselined: 1, findings: [] });
  expect((await modscry("check", "--record", "t.2da", { cwd })).code).toBe(2);
  expect(readFileSync(join(cwd, "t.2da"), "utf8")).toBe(LONG);
});

test("GitHub annotations keep a file's name and text from becoming commands", async () => {
  const { out } = await modscry("check", "--format", "github", {
    cwd: scratch({ "a,b.2da": table("0 a 5%0A::stop") }),
  });
  expect(out.split("\n")[0]).toMatch(/^::warning file=a%2Cb\.2da,line=4,title=table\/long-row::.*5%250A/);
});

test("--watch checks again after a save", async () => {
  const cwd = scratch({ "t.2da": table("0 a") });
  const child = spawn(process.execPath, [join(ROOT, "dist/cli/main.js"), "check", "--watch"], { cwd });
  onTestFinished(() => child.kill());
  let out = "";
  child.stdout.on("data", (chunk) => {
    out += chunk;
  });
  await new Promise((resolve) => child.stderr.once("data", resolve));
  writeFileSync(join(cwd, "t.2da"), LONG);
  await expect.poll(() => out, { timeout: 60_000 }).toMatch(/Nothing found.*table\/long-row/s);
});
