import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { thisComputer } from "../../src/node/host.ts";
import { eeInstall, erf, marked, moduleIfo, talkTable } from "../support/aurora.ts";
import { inMemory, scratch, under } from "../support/files.ts";

const from = (workspace) => workspace.copies("t.2da").map((copy) => workspace.tableOf(copy).rows[0].written[0]);
const table = (mark) => ({ "t.2da": marked(mark) });

test("a module's hak and talk table are found in a Steam Workshop item", () => {
  const files = {
    ...under("steamapps/common", eeInstall(table("key"))),
    "steamapps/workshop/content/704450/1/hak/w.hak": erf(table("workshop")),
    "steamapps/workshop/content/704450/2/tlk/w.tlk": talkTable(["Ahoy"]),
    "m/module.ifo": moduleIfo({ haks: ["w"], talk: "w" }),
  };
  const workspace = inMemory(files, ["steamapps/common/game", "m"]);
  expect([from(workspace), workspace.talk.text(0x1000000)]).toEqual([["workshop", "key"], "Ahoy"]);
});

test("the language's own ovr lies above the shared one", () => {
  const files = {
    ...eeInstall(table("key")),
    ...under("game/ovr", table("ovr")),
    ...under("game/lang/de/data/ovr", table("de")),
    ...under("game/lang/en/data/ovr", table("en")),
  };
  expect(from(inMemory(files, ["game"], { language: "de" }))).toEqual(["de", "ovr", "key"]);
});

test("a patch hak may be listed with its ending", () => {
  const files = { "user/userpatch.ini": "[Patch]\nPatchFile000=p.HAK", "user/patch/p.hak": erf(table("patch")) };
  expect(from(inMemory(files, ["user"]))).toEqual(["patch"]);
});

test.for(["latin1", "utf8"])("an alias with an accent is followed from an nwn.ini in %s", (encoding) => {
  const files = {
    "user/nwn.ini": Buffer.from("[Alias]\nOVERRIDE=Jörg", encoding),
    ...under("user/Jörg", table("moved")),
  };
  expect(from(inMemory(files, ["user"]))).toEqual(["moved"]);
});

test("the Beamdog Client's installs are found through its settings", () => {
  const library = scratch({ "00785/data/a": "", "00829/data/a": "" });
  vi.stubEnv("APPDATA", scratch({ "Beamdog Client/settings.json": JSON.stringify({ folders: [library] }) }));
  onTestFinished(vi.unstubAllEnvs);
  const expected = ["00829", "00785"].map((release) => join(library, release).replaceAll("\\", "/"));
  expect(thisComputer().nwnInstalls()).toEqual(expect.arrayContaining(expected));
});
