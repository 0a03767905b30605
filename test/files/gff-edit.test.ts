import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { editGff } from "../../src/aurora/formats/gff/edit.ts";
import { ROOT_ID } from "../../src/aurora/formats/gff/gff.ts";
import { spellingFor } from "../../src/aurora/formats/gff/json-spelling.ts";
import { jsonGffBytes } from "../../src/aurora/formats/gff/json-write.ts";
import { parseGff } from "../../src/aurora/formats/gff/read.ts";
import { writeBinaryGff } from "../../src/aurora/formats/gff/write.ts";
import { isGffName } from "../../src/aurora/formats/resource-types.ts";
import { joinBytes, sameBytes } from "../../src/core/bytes.ts";
import { withValues } from "../../src/core/schema/tree-edit.ts";
import { kindOf } from "../../src/operations/files/file-kind.ts";
import { bytesOf, corpus, describeCorpus, filesUnder, read } from "../support/files.ts";
import { struct, textOf } from "./support.ts";

const text = fc.string({ unit: fc.constantFrom(...'ab é\x81"\\\n{['), maxLength: 4 });
const typed = (type, value) => fc.record({ type: fc.constant(type), value });
const { anyStruct } = fc.letrec((tie) => ({
  anyStruct: fc.record({
    id: fc.nat(2),
    fields: fc
      .dictionary(fc.constantFrom(..."ABcD"), tie("anyField"), { maxKeys: 4 })
      .map((fields) => Object.entries(fields).map(([label, field]) => ({ label, ...field }))),
  }),
  anyField: fc.oneof(
    { maxDepth: 2 },
    typed("word", fc.nat(3)),
    typed("float", fc.constantFrom(0.5, -2)),
    typed("cexostring", text),
    typed("resref", text),
    typed("void", fc.uint8Array({ maxLength: 2 })),
    typed("int64", fc.bigInt(0n, 2n)),
    typed(
      "cexolocstring",
      fc.record({
        strref: fc.constantFrom(ROOT_ID, 1, 2),
        strings: fc.tuple(fc.subarray([0, 2]), text).map(([ids, text]) => ids.map((id) => ({ id, text }))),
      }),
    ),
    typed("struct", tie("anyStruct")),
    { weight: 4, arbitrary: typed("list", fc.array(tie("anyStruct"), { maxLength: 3 })) },
  ),
}));
const anyGff = anyStruct.map(({ fields }) => ({ type: "GFF ", root: { id: ROOT_ID, fields } }));
const END = bytesOf("written by another tool");

test("any binary GFF is edited into any other, and what lies outside its sections stays", () => {
  fc.assert(
    fc.property(anyGff, anyGff, (before, after) => {
      const edited = editGff(joinBytes([writeBinaryGff(before), END]), before, after);
      expect(parseGff(edited)).toEqual(after);
      expect(edited.subarray(-END.length)).toEqual(END);
      expect(edited.length).toBe(writeBinaryGff(after).length + END.length);
    }),
    { numRuns: 400 },
  );
});

test.for([
  ["as nwn_gff does", (json) => json],
  ["with tabs and CRLF", (json) => json.replace(/\n( *)/g, (_, blanks) => `\r\n${"\t".repeat(blanks.length / 2)}`)],
])("JSON laid out %s is edited into any other GFF in that layout", ([, styled]) => {
  const json = (gff) =>
    Buffer.from(styled(Buffer.from(jsonGffBytes(gff, spellingFor("windows-1252"))).toString("latin1")), "latin1");
  fc.assert(
    fc.property(anyGff, anyGff, (before, after) => {
      const edited = Buffer.from(editGff(json(before), parseGff(json(before)), after));
      expect(edited.toString("latin1")).toBe(json(after).toString("latin1"));
    }),
    { numRuns: 300 },
  );
});

describe("in JSON", () => {
  const edited = (json, change) => {
    const before = parseGff(bytesOf(json));
    return textOf(
      editGff(bytesOf(json), before, { ...before, root: { ...before.root, fields: change(before.root.fields) } }),
    );
  };
  const file = (members) => `{"__data_type":"UTI ",${members}}`;
  const item = (id, x) => `{"__struct_id":${id},"X":{"type":"float","value":${x}}}`;
  const list = (...items) => file(`"L":{"type":"list","value":[${items}]}`);

  test("items keep their own spelling when one before them goes and they are numbered anew", () => {
    const change = ([{ value, ...field }]) => [
      { ...field, value: value.slice(1).map((each, id) => ({ ...each, id })) },
    ];
    expect(edited(list(item(0, "1.50"), item(1, "2.50"), item(2, "3.5e0")), change)).toBe(
      list(item(0, "2.50"), item(1, "3.5e0")),
    );
  });

  test.for([
    ["rounded", "0.9239", "9.7"],
    ["rounded by nasher 1.1.1", "0.9239000000000001", "9.699999999999999"],
    ["exact", "0.9239000082015991", "9.699999809265137"],
  ])("a new float follows floats that are %s", ([, existing, expected]) => {
    const change = ([field]) => [{ ...field, value: [struct({ X: ["float", 9.7] }, 1), ...field.value] }];
    expect(edited(list(item(0, existing)), change)).toBe(list(item(1, expected), item(0, existing)));
  });

  test("a new strref goes beside the type where the file keeps them there", () => {
    const name = (label, id) => `"${label}":{${id}"type":"cexolocstring","value":{}}`;
    const change = ([a, b]) => [a, { ...b, value: { strref: 9, strings: [] } }];
    const [old, other] = [name("A", '"id":5,'), (id) => name("B", id)];
    expect(edited(file(`${old},${other("")}`), change)).toBe(file(`${old},${other('"id":9,')}`));
  });

  test("a value that the game's form cannot hold is refused", () => {
    const json = file('"A":{"type":"byte","value":1}');
    expect(() => edited(json, ([field]) => [{ ...field, value: 256 }])).toThrow("does not fit");
    expect(() => edited(json, ([field]) => [{ ...field, type: "cexostring", value: "ł" }])).toThrow("windows-1252");
  });
});

function* everyField({ fields }, path = []) {
  for (const field of fields) {
    yield { ...field, path: [...path, field.label] };
    if (field.type === "list")
      for (const [at, item] of field.value.entries()) yield* everyField(item, [...path, field.label, at]);
  }
}

describeCorpus("real files", () => {
  test("get every byte back when names, strings and lists are changed and changed back", { timeout: 120_000 }, () => {
    const changes = {
      resref: (name) => `${name.slice(0, 8)}_other`,
      cexolocstring: ({ strings }) => ({ strref: 77, strings: [...strings, { id: 9, text: "Neu" }] }),
      list: (items) => items.toSpliced(items.length >> 1, 0, struct({ New: 1, Items: [{ Name: "x" }] }, 3)),
    };
    const names = filesUnder(corpus("aurora")).filter((name) => isGffName(name.replace(/\.json$/, "")));
    const failed = [];
    for (const name of names) {
      const bytes = read(name);
      if (kindOf({ name, bytes }) === "other") continue;
      const before = parseGff(bytes);
      const fields = [...everyField(before.root)];
      for (const [type, change] of Object.entries(changes)) {
        const { path, value } = fields.findLast((field) => field.type === type) ?? {};
        if (!path) continue;
        const changed = editGff(bytes, before, withValues(before, [{ path, value: change(value) }]));
        if (sameBytes(changed, bytes) || !sameBytes(editGff(changed, parseGff(changed), before), bytes))
          failed.push(`${name} ${type}`);
      }
    }
    expect([names.length > 1500, failed]).toEqual([true, []]);
  });
});

test("a large file, whose equal numbers share one field, is read and edited like a small one", () => {
  const items = Array.from({ length: 30_000 }, (_, at) => ({
    A: at % 3,
    B: ["char", (at % 3) - 1],
    C: ["word", at % 3],
  }));
  const gff = { type: "GFF ", root: struct({ List: items }) };
  const [bytes, after] = [writeBinaryGff(gff), withValues(gff, [{ path: ["List", 4, "A"], value: 9 }])];
  const read = parseGff(bytes);
  expect([bytes.length > 2 ** 20, sameBytes(writeBinaryGff(read), bytes)]).toEqual([true, true]);
  const edited = editGff(bytes, read, withValues(read, [{ path: ["List", 4, "A"], value: 9 }]));
  expect(sameBytes(edited, writeBinaryGff(after))).toBe(true);
});
