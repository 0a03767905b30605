import { expect, test } from "vitest";
import { check } from "../../../src/index.ts";
import { inMemory, under } from "../../support/files.ts";
import { gameFiles } from "./support.ts";

const IDS = { "action.ids": "30 SetGlobal(S:Name*,S:Area*,I:Value*)\n", "trigger.ids": "0x401C See(O:Object*)\n" };
const block = (action) => `IF See(LastSeenBy(Myself)) THEN RESPONSE #100\n${action}("a","GLOBAL",1)`;
const reply = (label) => `BEGIN ann IF ~~ first SAY ~Hi~\n++ ~Bye~ + ${label} END`;

function faults(sources, { game = IDS, code = "" } = {}) {
  const compiled = Object.keys(sources).map((name) => `~mod/${name}~`);
  const tp2 = `BACKUP ~mod/backup~ AUTHOR ~~ BEGIN ~Mod~ ${code} COMPILE ${compiled.join(" ")}`;
  const workspace = inMemory({ ...gameFiles(game), ...under("mod", { ...sources, "mod.tp2": tp2 }) }, ["game", "mod"]);
  return check(workspace, { rules: ["script"] }).findings.map(({ rule, line }) => `${rule}:${line}`);
}

test("a script without its last END is found", () => {
  expect(faults({ "a.baf": block("SetGlobal") })).toEqual(["script/no-end:2"]);
  expect(faults({ "a.baf": `${block("setglobal")} END // (done)` })).toEqual([]);
});

test("a mistyped call is found, but only where the game's calls are known and the installer does not add it", () => {
  const sources = { "a.baf": `${block("SetGlobl")} END` };
  expect(faults(sources)).toEqual(["script/unknown-call:2"]);
  expect(faults(sources, { game: {} })).toEqual([]);
  expect(faults(sources, { code: "APPEND ~action.ids~ ~30 SetGlobl(S:Name*,S:Area*,I:Value*)~" })).toEqual([]);
});

test("a reply to a label that no source has is found", () => {
  expect(faults({ "a.d": reply("nosuch") })).toEqual(["script/unknown-label:2"]);
  for (const label of ["first", "12", "%label%"]) expect(faults({ "a.d": reply(label) })).toEqual([]);
  expect(faults({ "a.d": reply("later"), "b.d": "APPEND ann IF ~~ later SAY ~Hi~ IF ~~ EXIT END END" })).toEqual([]);
});
