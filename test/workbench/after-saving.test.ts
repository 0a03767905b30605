import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { extensionOf } from "../../src/core/paths.ts";
import { diskFiles } from "../../src/node/disk-files.ts";
import { open } from "../../src/node/open.ts";
import { FollowedFiles } from "../../src/node/serve/followed-files.ts";
import { afterSaving } from "../../src/operations/after-saving.ts";
import { check } from "../../src/operations/check.ts";
import { indexOf } from "../../src/operations/references/rules.ts";
import { corpus, describeCorpus, example, scratch, scratchCopy } from "../support/files.ts";

const GAME = example("aurora/game");
const findingsOf = (workspace) => check(workspace, { all: true }).findings;

/** Saves files with the contents of others of their type, which changes all that a check could read in them. */
function compareWithFreshRuns(game, source, saves) {
  const inputs = [game, scratchCopy(source)];
  let [workspace, quick] = [open(inputs), 0];
  check(workspace, { all: true });
  for (const [one, other] of fc.sample(fc.tuple(fc.nat(), fc.nat()), saves)) {
    const own = indexOf(workspace).ownResources();
    const resource = own[one % own.length];
    const alike = own.filter(({ name }) => extensionOf(name) === extensionOf(resource.name));
    writeFileSync(resource.file, readFileSync(alike[other % alike.length].file));
    const later = afterSaving(workspace, [resource]);
    quick += Number(later !== undefined);
    workspace = later ?? open(inputs);
    expect(check(workspace, { all: true }), resource.name).toEqual(check(open(inputs), { all: true }));
  }
  expect(quick).toBeGreaterThan(saves / 3);
}

test.for(["aurora/module", "aurora/mill"])("after any save in %s, check finds what a fresh run does", (module) =>
  compareWithFreshRuns(GAME, example(module), 30),
);

describeCorpus("with real files", () => {
  test("after any save, check finds what a fresh run does", () =>
    compareWithFreshRuns(GAME, corpus("aurora/modules/lodor"), 8));
});

async function followed(inputs) {
  let changes = 0;
  const files = new FollowedFiles(
    open(inputs),
    () => open(inputs),
    () => changes++,
  );
  onTestFinished(() => files.stop());
  findingsOf(files.workspace);
  return async (save) => {
    const before = changes;
    save();
    await expect.poll(() => changes, { timeout: 20_000 }).toBeGreaterThan(before);
    return findingsOf(files.workspace).map(({ resource, cause }) => `${resource} ${cause}`);
  };
}

test("a saved include changes the findings of the scripts that take a name from it, and no other is read", async () => {
  const include = (name) => `const string NEXT = "${name}";`;
  const folder = scratch({
    "names.nss": include("other"),
    "main.nss": '#include "names"\nvoid main() { ExecuteScript(NEXT, OBJECT_SELF); }',
    "other.nss": "void main() {}",
  });
  const inputs = [GAME, folder];
  const files = new FollowedFiles(open(inputs), () => open(inputs), vi.fn());
  onTestFinished(() => files.stop());
  const missing = () => check(files.workspace, { rules: ["reference"] }).findings.map(({ cause }) => cause);
  expect(missing()).toEqual([]);
  const read = vi.spyOn(diskFiles, "read");
  onTestFinished(() => read.mockRestore());
  writeFileSync(join(folder, "names.nss.tmp"), include("otter"));
  renameSync(join(folder, "names.nss.tmp"), join(folder, "names.nss"));
  await expect.poll(missing, { timeout: 20_000 }).toEqual(["otter.nss"]);
  expect(read.mock.calls.filter(([file]) => file.endsWith("other.nss"))).toEqual([]);
});

test("a saved blueprint changes the finding on the palette that lists it, and a new file is found", async () => {
  const folder = scratchCopy(example("aurora/module"));
  const after = await followed([GAME, folder]);
  const file = join(folder, "src/guard.utc.json");
  const guard = JSON.parse(readFileSync(file, "utf8"));
  guard.FactionID.value = 1;
  const fresh = () => findingsOf(open([GAME, folder])).map(({ resource, cause }) => `${resource} ${cause}`);
  expect(await after(() => writeFileSync(file, JSON.stringify(guard)))).toEqual(fresh());
  expect(await after(() => writeFileSync(join(folder, "src/cut.utc.json"), "{"))).toContain("cut.utc cut.utc");
});
