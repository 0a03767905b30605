import { appendFileSync, cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { answerOf } from "../support/cli.ts";
import { example, scratch } from "../support/files.ts";
import { openServed, pageTest, pick, settled, soon, textOf, visit } from "./browser.ts";

const table = (...cells) => `2DA V2.0\n\n Label\n${cells.map((cell, row) => `${row} ${cell}\n`).join("")}`;

pageTest("a development folder that appears after the start is followed", async (page) => {
  const user = scratch({ "nwn.ini": "[Alias]\n", "override/cargo.2da": table("rope") });
  mkdirSync(join(user, "modules"));
  await answerOf("pack", example("aurora/module"), "-o", join(user, "modules/harbour.mod"));
  await openServed(page, [join(user, "modules/harbour.mod")]);
  await visit(page, "tables/cargo");
  mkdirSync(join(user, "development"));
  writeFileSync(join(user, "development/cargo.2da"), table("herring"));
  await soon(page, "tbody").toBe("0 herring");
  writeFileSync(join(user, "development/cargo.2da"), table("salt"));
  await soon(page, "tbody").toBe("0 salt");
});

pageTest("a listed hak that appears after the start is followed", async (page) => {
  const user = scratch({ "nwn.ini": "[Alias]\n" });
  const ifo = {
    __data_type: "IFO ",
    Mod_HakList: { type: "list", value: [{ __struct_id: 8, Mod_Hak: { type: "cexostring", value: "cargo" } }] },
  };
  mkdirSync(join(user, "modules"));
  await answerOf("pack", scratch({ "module.ifo.json": JSON.stringify(ifo) }), "-o", join(user, "modules/harbour.mod"));
  await openServed(page, [join(user, "modules/harbour.mod")]);
  await visit(page, "tables/cargo");
  mkdirSync(join(user, "hak"));
  await answerOf("pack", scratch({ "cargo.2da": table("herring") }), "-o", join(user, "hak/cargo.hak"));
  await soon(page, "main").toContain("0 herring");
});

pageTest("a file behind a symbolic link is followed", async (page) => {
  const [elsewhere, folder] = [scratch({ "real.2da": table("rope") }), scratch()];
  symlinkSync(join(elsewhere, "real.2da"), join(folder, "cargo.2da"));
  await openServed(page, [folder]);
  await visit(page, "tables/cargo");
  writeFileSync(join(elsewhere, "real.2da"), table("herring"));
  await soon(page, "tbody").toBe("0 herring");
});

pageTest("an input whose parent folder is deleted and made again is followed", async (page) => {
  const root = scratch({ "build/out/cargo.2da": table("rope") });
  await openServed(page, [join(root, "build/out/cargo.2da")]);
  await visit(page, "tables/cargo");
  rmSync(join(root, "build"), { recursive: true });
  await soon(page, "main").toContain("There is no such file");
  cpSync(scratch({ "out/cargo.2da": table("herring") }), join(root, "build"), { recursive: true });
  await soon(page, "main").toContain("0 herring");
});

pageTest("a picked table that changed before its first viewing is not passed off as current", async (page) => {
  const folder = scratch({ "barrels.2da": table("ale"), "cargo.2da": table("rope") });
  await pick(page, folder);
  writeFileSync(join(folder, "cargo.2da"), table("herring"));
  await visit(page, "tables/cargo");
  await soon(page, ".strip.urgent").toContain("cargo.2da has changed on disk");
});

pageTest("a row appended on disk leaves the grid where it was", async (page) => {
  const folder = scratch({ "cargo.2da": table(...Array.from({ length: 300 }, (_, row) => `crate_${row}`)) });
  await openServed(page, [folder]);
  await visit(page, "tables/cargo");
  await page.getByRole("grid").press("Control+End");
  appendFileSync(join(folder, "cargo.2da"), "300 barrel\n");
  await soon(page, "main [role=status]").toContain("301 rows");
  await settled(page);
  expect(await textOf(page, "#cursor")).toBe("crate_299");
});
