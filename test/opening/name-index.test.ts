import fc from "fast-check";
import { expect, test } from "vitest";
import { Bytes } from "../../src/core/bytes.ts";
import { NameIndex, ResourceTypes } from "../../src/core/layers/name-index.ts";
import { padded, u16 } from "../support/archives.ts";

const LAYOUT = { size: 6, nameLength: 4, type: 4 };
const NUMBERS = { itm: 1, spl: 2 };
const stem = fc.string({ unit: fc.constantFrom(..."aAb_É."), maxLength: 5 });
const type = fc.constantFrom("itm", "spl");

test("a name is found in any letter case, at all its positions, however many were looked up before", () => {
  const entry = fc.record({ stem, type, junk: fc.constantFrom("", "\0x") });
  fc.assert(
    fc.property(
      fc.array(entry, { size: "medium" }),
      fc.array(fc.tuple(stem, type), { minLength: 150 }),
      (entries, asked) => {
        const table = Buffer.concat(
          entries.flatMap((each) => [padded(each.stem + each.junk, 4), u16(NUMBERS[each.type])]),
        );
        const index = new NameIndex(new Bytes(table), LAYOUT, new ResourceTypes(NUMBERS));
        const names = entries.map((each) => each.stem && `${each.stem.slice(0, 4).toLowerCase()}.${each.type}`);
        for (const name of [...asked.map((parts) => parts.join(".").toLowerCase()), ...names.filter(Boolean)])
          expect(index.positions(name)).toEqual([...names.keys()].filter((at) => names[at] === name));
      },
    ),
  );
});
