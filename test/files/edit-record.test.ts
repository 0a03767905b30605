import { expect, test } from "vitest";
import { editRecord, readRecord } from "../../src/index.ts";
import { open } from "../../src/node/open.ts";
import { example, inMemory } from "../support/files.ts";
import { gff, struct } from "./support.ts";

const name = (text) => ["cexolocstring", { strref: 5, strings: [{ id: 0, text }] }];
const bytes = gff("UTC ", { Gold: 7, FirstName: name("Ann"), ItemList: [{ Res: "a" }, { Res: "b" }], Old: 1 });
const workspace = inMemory({ "guard.utc": bytes, "a.nss": "" });

test("a changed number changes only its bytes", () => {
  const [change] = editRecord(workspace, "guard", (guard) => guard.set("Gold", guard.get("Gold") + 1)).changes;
  expect([...change.bytes].flatMap((byte, at) => (byte === bytes[at] ? [] : [byte]))).toEqual([8]);
  expect(change.details).toEqual(["Gold: 7 → 8"]);
});

test("fields and items are set, added and removed by their paths", () => {
  const plan = editRecord(workspace, "guard.utc", (guard) => {
    guard.set("FirstName", "Bea");
    guard.addItem("ItemList", struct({ Res: "c" }, 0), 0);
    guard.remove("ItemList[1]");
    guard.addField("ItemList[1]", { label: "Dropable", type: "byte", value: 1 });
    guard.remove("Old");
  });
  const ItemList = [{ Res: "c" }, { Res: "b", Dropable: ["byte", 1] }];
  expect(readRecord(workspace.with(plan), "guard.utc").root).toEqual(
    struct({ Gold: 7, FirstName: name("Bea"), ItemList }),
  );
});

test.for([
  [(guard) => guard.set("Gol", 1), "guard.utc, Gol: There is no such field. Did you mean Gold?"],
  [(guard) => guard.set("Gold", "1"), "takes a number"],
  [(guard) => guard.set("Gold", -1), "guard.utc, Gold: -1 does not fit"],
  [(guard) => guard.remove("ItemList[2]"), "no such struct or list item"],
  [(guard) => guard.addField("", { label: "Gold", type: "byte", value: 1 }), "there already"],
  [(guard) => guard.addField("", { label: "A", type: "resref", value: "x".repeat(17) }), "at most 16"],
  [(guard) => guard.addItem("ItemList", struct({ A: ["resref", "x".repeat(17)] })), "ItemList[2].A: "],
])("a wrong edit is an error that names its place: %#", ([edit, message]) => {
  expect(() => editRecord(workspace, "guard.utc", edit)).toThrow(message);
});

test("a dialogue's links follow when a line is removed, and a line that is linked to stays", () => {
  const dialogue = inMemory({
    "a.dlg": gff("DLG ", { EntryList: [{ A: 0 }, { A: 1 }], StartingList: [{ Index: 1 }] }),
  });
  const removing = (path) => editRecord(dialogue, "a.dlg", (record) => record.remove(path));
  const { root } = readRecord(dialogue.with(removing("EntryList[0]")), "a.dlg");
  expect(root.fields[1].value).toEqual([struct({ Index: 0 }, 0)]);
  expect(() => removing("EntryList[1]")).toThrow("StartingList[0] still leads to it");
});

test.for([
  ["aurora/module", "utc", 16],
  ["infinity", "itm", 8],
])("a name in %s may be as long as its engine allows, and no longer", ([folder, type, longest]) => {
  const game = open(example(folder), { host: undefined });
  const resource = game.require(game.names(type)[0]);
  const own = inMemory({ [resource.name]: resource.read() });
  const { label } = readRecord(own, resource.name).root.fields.find((field) => field.type === "resref");
  const naming = (length) => editRecord(own, resource.name, (record) => record.set(label, "x".repeat(length)));
  expect(naming(longest).changes).toHaveLength(1);
  expect(() => naming(longest + 1)).toThrow(`at most ${longest} characters`);
});
