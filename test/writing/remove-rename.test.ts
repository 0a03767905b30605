import { chmodSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { finishEdit } from "../../src/cli/edit.ts";
import { Session } from "../../src/cli/session.ts";
import { assemble, outputOf, removedOutput } from "../../src/core/output.ts";
import { chainPlans, changeOf, creationOf, removalOf, renameOf } from "../../src/core/plan.ts";
import { apply, open, redo, undo, writeFiles } from "../../src/node/index.ts";
import { planOutputs } from "../../src/operations/plan-outputs.ts";
import { compressedErf } from "../support/archives.ts";
import { erf } from "../support/aurora.ts";
import { bytesOf, corpus, describeCorpus, filesUnder, inMemory, read, scratch, snapshot } from "../support/files.ts";

const planOf = (...changes) => ({ description: "Edit.", changes, warnings: [] });
const rename = (workspace, from, to) => {
  const resource = workspace.require(from);
  return planOf(...renameOf(resource, resource.read(), to, resource.read(), []));
};
const remove = (workspace, name) => planOf(removalOf(workspace.require(name), workspace.require(name).read(), []));
const contentsOf = (workspace) =>
  [...workspace.layers[0].names()].map((name) => [name, Buffer.from(workspace.require(name).read()).toString()]);
const hak = (bytes) => inMemory({ "a.hak": bytes }, ["a.hak"]);
const edited = (bytes, edit) => assemble(planOutputs(hak(bytes).disk.files, edit(hak(bytes)))[0].pieces());

test("any chain of edits, renames, removals and creations gives the archive that doing them by hand would", () => {
  const name = fc.constantFrom(..."abcde").map((stem) => `${stem}.txt`);
  const text = fc.stringMatching(/^[a-z]{0,5}$/);
  const steps = fc.array(fc.tuple(fc.constantFrom("set", "remove", "rename", "rename"), name, name, text), {
    size: "medium",
    maxLength: 15,
  });
  fc.assert(
    fc.property(fc.dictionary(name, text, { minKeys: 1 }), steps, (start, steps) => {
      const workspace = hak(erf(start));
      let model = Object.entries(start).map(([name, text]) => ({ name, text, isOld: true }));
      let plan = planOf();
      for (const [verb, name, other, text] of steps) {
        const [view, entry] = [workspace.with(plan), model.find((each) => each.name === name)];
        if (verb === "set" && entry) {
          plan = chainPlans(plan, planOf(changeOf(view.require(name), view.require(name).read(), bytesOf(text), [])));
          entry.text = text;
        } else if (verb === "set") {
          const place = { resource: name, layer: "a.hak", file: "a.hak", inArchive: true };
          plan = chainPlans(plan, planOf(creationOf(place, bytesOf(text), [])));
          model.push({ name, text });
        } else if (verb === "remove" && entry) {
          plan = chainPlans(plan, remove(view, name));
          model = model.filter((each) => each !== entry);
        } else if (entry && !view.has(other)) {
          plan = chainPlans(plan, rename(view, name, other));
          entry.name = other;
        }
      }
      const pairs = (entries) => entries.map(({ name, text }) => [name, text]);
      expect(contentsOf(workspace.with(plan)).sort()).toEqual(pairs(model).sort());
      if (plan.changes.length === 0) return;
      const written = contentsOf(hak(edited(erf(start), () => plan)));
      expect(written.toSorted()).toEqual(pairs(model).sort());
      const old = model.filter(({ isOld }) => isOld);
      expect(written.filter(([name]) => old.some((each) => each.name === name))).toEqual(pairs(old));
    }),
    { numRuns: 1000 },
  );
});

test("removing an entry gives the archive that packing without it would", () => {
  const without = edited(erf({ "a.txt": "one", "b.txt": "two", "c.txt": "three" }), (view) => remove(view, "b.txt"));
  expect(without).toEqual(erf({ "a.txt": "one", "c.txt": "three" }));
});

test.for([
  ["plain", erf({ "a.txt": "one", "guard.txt": "two", "c.txt": "" })],
  ["compressed", compressedErf({ "a.txt": "one", "guard.txt": "two" })],
  ["upper-case", erf({ "GUARD.txt": "two", "c.txt": "" })],
  ["twice-listed", erf({ "guard.txt": "two", "Guard.txt": "hidden" }).map((byte) => (byte === 71 ? 103 : byte))],
])("renaming a %s entry and renaming it back restores every byte", ([, original]) => {
  const renamed = edited(original, (view) => rename(view, "guard.txt", "harbour_sentry01.txt"));
  expect([hak(renamed).has("guard.txt"), hak(renamed).require("harbour_sentry01.txt").read()]).toEqual([
    false,
    bytesOf("two"),
  ]);
  expect(edited(renamed, (view) => rename(view, "harbour_sentry01.txt", "guard.txt"))).toEqual(original);
});

test("a rename never overwrites what has the new name", () => {
  const original = erf({ "a.txt": "one", "b.txt": "two" });
  expect(() => edited(original, (view) => rename(view, "a.txt", "b.txt"))).toThrow("There is a b.txt already");
  const first = rename(hak(original), "a.txt", "c.txt");
  expect(() => chainPlans(first, rename(hak(original).with(first), "b.txt", "c.txt"))).toThrow("c.txt already");
  const folder = scratch({ "a.nss": "one", "B.nss": "two" });
  expect(() => apply(rename(open(folder), "a.nss", "b.nss"))).toThrow("b.nss already");
  expect(() => rename(open(folder), "a.nss", "../b.nss")).toThrow("No file can be called");
});

test("a renamed file keeps its folder, ending, capitals and mode, through undo and redo", () => {
  const cfg = '[package]\n[package.sources]\ninclude = "src/**/*"\n[target]\nname = "a"\nfile = "a.mod"\n';
  const json = '{"__data_type": "UTC "}';
  const folder = scratch({ "nasher.cfg": cfg, "src/utc/GUARD.utc.json": json, "src/nss/a.nss": "a" });
  chmodSync(join(folder, "src/utc/GUARD.utc.json"), 0o640);
  const [workspace, before] = [open(folder), snapshot(folder)];
  const { mode } = statSync(join(folder, "src/utc/GUARD.utc.json"));
  const plan = chainPlans(rename(workspace, "guard.utc", "sentry.utc"), remove(workspace, "a.nss"));
  expect(workspace.with(plan).layers.map((layer) => [...layer.names()])).toEqual([["sentry.utc"]]);
  apply(plan);
  const after = { "nasher.cfg": before["nasher.cfg"], "src/utc/SENTRY.utc.json": btoa(json) };
  expect([snapshot(folder), statSync(join(folder, "src/utc/SENTRY.utc.json")).mode]).toEqual([after, mode]);
  undo(folder);
  expect([snapshot(folder), statSync(join(folder, "src/utc/GUARD.utc.json")).mode]).toEqual([before, mode]);
  redo(folder);
  expect([snapshot(folder), statSync(join(folder, "src/utc/SENTRY.utc.json")).mode]).toEqual([after, mode]);
});

test("a shown plan says what is removed, and shows a rename once", () => {
  const workspace = inMemory({ "a.nss": "a", "b.nss": "b" });
  const out = [];
  const session = new Session({ out: (text) => out.push(text) }, () => ({}));
  finishEdit(session, chainPlans(rename(workspace, "a.nss", "c.nss"), remove(workspace, "b.nss")), {});
  expect(out.join("")).toContain("\n\nc.nss  was a.nss\nb.nss  removed\n\nNothing was written.");
});

test("writeFiles removes a file only where it may replace one", () => {
  const folder = scratch({ "old.txt": "old" });
  const outputs = [outputOf(join(folder, "new.txt"), bytesOf("new")), removedOutput(join(folder, "old.txt"))];
  expect(() => writeFiles("Unpack.", outputs)).toThrow("It would be removed.");
  expect(writeFiles("Unpack.", outputs, { replace: true }).files).toMatchObject([
    { wasNew: true },
    { wasRemoved: true },
  ]);
  expect(readdirSync(folder)).toEqual(["new.txt"]);
  undo(folder);
  expect(snapshot(folder)).toEqual({ "old.txt": btoa("old") });
});

test.skipIf(process.platform === "win32")("removing a link never removes the file that it leads to", () => {
  const [folder, shared] = [scratch(), scratch({ "a.nss": "a" })];
  symlinkSync(join(shared, "a.nss"), join(folder, "a.nss"));
  expect(() => apply(remove(open(folder), "a.nss"))).toThrow("It is a link");
  expect(readdirSync(shared)).toEqual(["a.nss"]);
});

describeCorpus("real archives", () => {
  test("every entry renamed, and then renamed back, gives the original bytes", () => {
    let count = 0;
    for (const file of filesUnder(corpus("aurora/erf")).filter((each) => !each.includes("nwn2"))) {
      const original = read(file);
      // The capital inside the toolset's ExportInfo is the one thing that a new name cannot carry.
      const names = [...hak(original).layers[0].names()].filter((name) => !name.startsWith("exportinfo."));
      const pairs = names.map((name, at) => [name, name.replace(/.*\./, `zz${at}.`)]);
      if (pairs.length === 0) continue;
      const renameAll = (names) => (view) => planOf(...names.flatMap(([from, to]) => rename(view, from, to).changes));
      const back = edited(edited(original, renameAll(pairs)), renameAll(pairs.map((pair) => pair.toReversed())));
      expect(Buffer.compare(back, original), file).toBe(0);
      count += pairs.length;
    }
    expect(count).toBeGreaterThan(100);
  });
});
