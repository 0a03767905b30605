// Each edit appends to a script, so an entry holds all of a source's work just where it starts with that source.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { erf } from "../support/aurora.ts";
import { modscry } from "../support/cli.ts";
import { scratch, under } from "../support/files.ts";

const NAMES = ["a.nss", "b.nss", "c.nss", "d.nss"];
const CONFIG = '[sources]\ninclude = "src/*.nss"\n[target]\nname = "a"\nfile = "a.erf"';
const [name, archive] = [fc.constantFrom(...NAMES.slice(0, 3)), fc.constantFrom("a.erf", "copy.erf")];
const step = fc.record({ act: fc.constantFrom("edit", "pack", "copy", "toolset", "toolset", "unpack"), name, archive });
/** Longer than a tick of the file system's clock. */
const TICK_MS = 12;

test("no order of edits, packs, copies and saves lets unpack replace work unasked", async () => {
  let replaced = 0;
  const property = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 12 }), async (steps) => {
    const cwd = scratch({ "nasher.cfg": CONFIG, ...under("src", Object.fromEntries(NAMES.map((each) => [each, ""]))) });
    const sources = () => Object.fromEntries(NAMES.map((each) => [each, readFileSync(join(cwd, "src", each), "utf8")]));
    const [held, taken] = [{}, {}];
    const save = (file, entries) => {
      held[file] = entries;
      writeFileSync(join(cwd, file), erf(entries, "a.erf"));
    };
    const first = [
      { act: "pack", archive: "a.erf" },
      { act: "copy", archive: "copy.erf" },
    ];
    const last = ["a.erf", "copy.erf"].map((archive) => ({ act: "unpack", archive }));
    for (const [at, { act, name, archive }] of [...first, ...steps, ...last].entries()) {
      await setTimeout(TICK_MS);
      const before = sources();
      if (act === "edit") writeFileSync(join(cwd, "src", name), `${before[name]}//${at};`);
      if (act === "toolset") save(archive, { ...held[archive], [name]: `${held[archive][name]}//${at};` });
      const other = held[archive === "a.erf" ? "copy.erf" : "a.erf"];
      // Copied over one that was unpacked, another's edit of the same entry looks just like a further save.
      const isRival = (each) => !other[each].startsWith(taken[archive]?.[each] ?? "");
      if (act === "copy" && !NAMES.some(isRival)) save(archive, other);
      if (act === "pack") {
        await modscry("pack", ".", "-o", archive, "--force", { cwd });
        held[archive] = before;
      }
      if (act !== "unpack") continue;
      await modscry("unpack", archive, "-o", ".", "--force", { cwd });
      taken[archive] = held[archive];
      const changed = Object.entries(sources()).filter(([each, text]) => text !== before[each]);
      expect(changed.filter(([each, text]) => !text.startsWith(before[each]))).toEqual([]);
      replaced += changed.length;
    }
  });
  const diverging = [
    { act: "pack", archive: "copy.erf" },
    { act: "toolset", name: "a.nss", archive: "copy.erf" },
    { act: "unpack", archive: "copy.erf" },
    { act: "toolset", name: "a.nss", archive: "a.erf" },
  ];
  await fc.assert(property, { numRuns: 20, examples: [[diverging]] });
  expect(replaced).toBeGreaterThan(0);
});
