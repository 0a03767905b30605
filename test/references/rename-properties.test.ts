import fc from "fast-check";
import { expect, test } from "vitest";
import { sameBytes } from "../../src/core/bytes.ts";
import { attempt } from "../../src/core/errors.ts";
import { check, ModscryError, rename, uses } from "../../src/index.ts";
import { open } from "../../src/node/index.ts";
import { editScope } from "../../src/operations/edits/scope.ts";
import { corpus, describeCorpus, example } from "../support/files.ts";

const newName = fc.stringMatching(/^zq[a-z0-9_]{1,6}$/);
const tally = (workspace) =>
  check(workspace, { all: false })
    .findings.map(({ rule, severity }) => `${rule} ${severity}`)
    .sort();

/** Resources and tags of the user's own that something else names, so that a rename has work to do. */
function targetsIn(workspace) {
  const { index, editable } = editScope(workspace);
  const own = new Set(editable.map(({ name }) => name));
  const mentions = editable.flatMap((resource) => index.readableMentionsOf(resource)).filter(({ certain }) => certain);
  const targets = mentions.flatMap(({ to: { kind, scope, key }, role }) => {
    if (kind === "tag") return role === "defines" && /^\w{1,32}$/.test(key) ? `tag:${key}` : [];
    return kind === "resource" && role !== "defines"
      ? scope
          .split("/")
          .map((type) => `${key}.${type}`)
          .filter((name) => own.has(name))
      : [];
  });
  return [...new Set(targets)];
}

function renamesHold(paths, numRuns) {
  const workspace = open(paths, { host: undefined });
  const [findings, targets] = [tally(workspace), targetsIn(workspace)];
  const kinds = [targets.filter((each) => each.startsWith("tag:")), targets.filter((each) => !each.startsWith("tag:"))];
  const target = fc.oneof(...kinds.filter((kind) => kind.length > 0).map((kind) => fc.constantFrom(...kind)));
  fc.assert(
    fc.property(target, newName, (old, name) => {
      const plan = attempt(() => rename(workspace, old, name));
      fc.pre(plan.code !== "refused");
      if (plan instanceof ModscryError) throw plan;
      const after = workspace.with(plan);
      expect(tally(after)).toEqual(findings);
      expect(uses(after, old).references.filter(({ certain }) => certain)).toEqual([]);
      const [renamed, former] = old.startsWith("tag:") ? [`tag:${name}`, old] : [old.replace(/^[^.]+/, name), old];
      const back = editScope(after.with(rename(after, renamed, former))).editable;
      const original = new Map(editScope(workspace).editable.map((each) => [`${each.file} ${each.name}`, each]));
      expect(back.length).toBe(original.size);
      const isSame = (each, was = original.get(`${each.file} ${each.name}`)) =>
        each === was || (was && sameBytes(each.read(), was.read()));
      expect(back.filter((each) => !isSame(each)).map(({ file }) => file)).toEqual([]);
    }),
    { numRuns },
  );
}

const PROMISE = "a rename adds no finding, leaves no use of the old name, and renaming back restores every byte";

test.for(["aurora/module", "aurora/mill"])(`in the example %s, ${PROMISE}`, (name) => {
  renamesHold([example("aurora/game"), example(name)], 25);
});

describeCorpus("real modules", () => {
  test.for(["lodor", "dungeon-eternal-x", "frozen-north"])(`in %s, ${PROMISE}`, (name) => {
    renamesHold([corpus(`aurora/modules/${name}`)], Number(process.env.MODSCRY_RENAMES ?? 4));
  });
});
