import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt, ModscryError } from "../../src/core/errors.ts";
import { convert, diffFiles, merge } from "../../src/index.ts";
import { markedConflicts } from "../../src/operations/files/merge.ts";
import { factionFile, file, sample } from "./support.ts";

const [table, oldTable, talk] = [
  "2da/ragged-rows.2da",
  "2da/surplus-and-trailing-space.2da",
  "tlk/mixed-encodings-v3.tlk",
].map(sample);
const factions = file("repute.fac", factionFile(["Gulls"]));
const other = (name, source) => file(name, convert(source));
const SAMPLES = [
  table,
  oldTable,
  talk,
  factions,
  other("a.csv", table),
  other("i.csv", oldTable),
  other("a.tlk.json", talk),
  other("a.fac.json", factions),
];

test.for(SAMPLES)("damage to $name gives a result that can be read, or our own error", (sound) => {
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from(' "\r\n\t,;*019')));
  const damaged = fc
    .tuple(
      fc.array(fc.tuple(fc.nat(sound.bytes.length - 1), byte), { maxLength: 4 }),
      fc.option(fc.nat(sound.bytes.length), { freq: 2 }),
    )
    .map(([changes, length]) => {
      const bytes = sound.bytes.slice(0, length ?? undefined);
      for (const [at, value] of changes) bytes[at] = value;
      return { ...sound, bytes };
    });
  fc.assert(
    fc.property(damaged, damaged, (ours, theirs) => {
      attempt(() => convert(ours));
      attempt(() => diffFiles(ours, theirs));
      const result = attempt(() => merge(sound, [ours, theirs], { moveConflicts: true }));
      if (result instanceof ModscryError) return;
      if (result.bytes) expect(() => diffFiles(sound, { ...sound, bytes: result.bytes })).not.toThrow();
      else attempt(() => markedConflicts(sound, [ours, theirs], {}));
    }),
    { numRuns: Number(process.env.MODSCRY_FUZZ_RUNS ?? 200) },
  );
});
