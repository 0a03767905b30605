// What worked with a release goes on working. Each folder of fixtures/released holds what that release documented and
// stored, with `{folder}` in place of the path where it ran. Never edit one to make a test pass without an upgrade
// step in the changelog.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { describe, expect, test, vi } from "vitest";
import { realPath } from "../src/node/real-paths.ts";
import { answerOf, modscry } from "./support/cli.ts";
import { runExamples } from "./support/doc-examples.ts";
import { fixture, read, scratch, snapshot } from "./support/files.ts";

describe.for(readdirSync(fixture("released")))("release %s", (release) => {
  const sample = (path) => fixture(join("released", release, path));
  const examples = () =>
    scratch(unzipSync(read(sample("examples.zip")), { filter: ({ name }) => !name.endsWith("/") }));
  const pages = readFileSync(sample("docs.md"), "utf8").split(/^## /m).slice(1);

  test.for(pages.map((text) => [text.split("\n")[0], text]))("the commands and programs in its %s work", ([, text]) =>
    runExamples(text, examples()),
  );

  test.for([
    ["aurora", ["--in", "examples/aurora/module"]],
    ["infinity", ["--in", "examples/infinity", "--in", sample("faulty")]],
  ])("its %s baseline still hides every finding that it recorded", async ([engine, inputs]) => {
    const baseline = sample(`baseline-${engine}.json`);
    const { findings } = JSON.parse(readFileSync(baseline, "utf8"));
    expect(findings.length).toBeGreaterThan(0);
    const answer = await answerOf("check", ...inputs, "--baseline", baseline, { cwd: examples() });
    expect(answer.baselined).toBe(findings.flatMap(({ places }) => (places?.length ? places : 1)).length);
  });

  test("its undo store is listed, undone and redone", async () => {
    const [cwd, home] = [examples(), scratch()];
    const original = snapshot(cwd);
    cpSync(sample("written"), cwd, { recursive: true });
    const written = snapshot(cwd);
    cpSync(sample("undo"), join(home, "undo"), { recursive: true });
    for (const entry of readdirSync(join(home, "undo"))) {
      const record = join(home, "undo", entry, "record.json");
      const folder = JSON.stringify(realPath(cwd)).slice(1, -1);
      writeFileSync(record, readFileSync(record, "utf8").replaceAll("{folder}", folder));
    }
    vi.stubEnv("MODSCRY_HOME", home);

    const { writes } = await answerOf("undo", "--list", { cwd });
    expect(writes.map(({ description }) => description)).toEqual([
      "Convert 1 file.",
      "Rename the faction Rats to Vermin.",
    ]);
    for (const _ of writes) await modscry("undo", { cwd });
    expect([snapshot(cwd), existsSync(join(cwd, "sheets"))]).toEqual([original, false]);
    for (const _ of writes) await modscry("redo", { cwd });
    expect(snapshot(cwd)).toEqual(written);
  });
});
