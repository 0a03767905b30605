import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { factionOverview } from "../../src/aurora/factions/api.ts";
import { open } from "../../src/node/open.ts";
import { EditSession } from "../../src/operations/requests/edit-session.ts";
import { PickedFiles } from "../../src/workbench/link/picked-files.ts";
import { example } from "../support/files.ts";

test("any range of a picked file is those very bytes, across blocks and past the end", () => {
  const content = Buffer.from(Uint32Array.from({ length: 150_000 }, (_, at) => at).buffer);
  const blobOf = (bytes) => ({ bytes, size: bytes.length, slice: (start, end) => blobOf(bytes.subarray(start, end)) });
  vi.stubGlobal(
    "FileReaderSync",
    class {
      readAsArrayBuffer = ({ bytes }) => new Uint8Array(bytes).buffer;
    },
  );
  const files = new PickedFiles(new Map([["big.hak", blobOf(content)]]), expect.unreachable);
  const amount = fc.oneof(fc.nat(700_000), fc.nat(9), fc.integer({ min: 2 ** 18 - 9, max: 2 ** 18 + 9 }));
  fc.assert(
    fc.property(amount, amount, (offset, length) =>
      content.subarray(offset, offset + length).equals(files.read("big.hak", offset, length)),
    ),
  );
});

test("edits, undos and reopening the files in any order leave the last value that was kept", () => {
  const step = fc.oneof(fc.nat(100), fc.constantFrom("takeBack", "filesChanged"));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 6 }), (steps) => {
      const session = new EditSession({ open: () => open(example("aurora/module")), versionOf: () => "" });
      const kept = [0];
      for (const each of steps) {
        if (typeof each === "string") session[each](Infinity);
        else session.edit({ kind: "setStandings", given: [[{ perceiver: "Hostile", subject: "PC", value: each }]] });
        if (each === "takeBack" && kept.length > 1) kept.pop();
        if (typeof each === "number" && each !== kept.at(-1)) kept.push(each);
        if (each === kept[0]) kept.length = 1;
      }
      const { standings } = factionOverview(session.edited);
      expect(standings.find(({ perceiver, subject }) => perceiver === 1 && subject === 0).value).toBe(kept.at(-1));
      expect(session.state().edits).toHaveLength(kept.length - 1);
    }),
    { numRuns: 25 },
  );
});
