import { describe, expect, test } from "vitest";
import { listResources, memoryFiles, openWorkspace, which } from "../../src/index.ts";
import { compressedErf } from "../support/archives.ts";
import { eeInstall, erf, keyAndBif, marked, moduleIfo, talkTable } from "../support/aurora.ts";
import { inMemory } from "../support/files.ts";

const orderOf = (workspace) => workspace.copies("t.2da").map((copy) => workspace.tableOf(copy).cell(0, "From"));
const holding = (mark) => erf({ "t.2da": marked(mark) });
const host = (variables = {}, installs = []) => ({
  documentFolders: ["docs"],
  nwnInstalls: () => installs,
  variable: (name) => variables[name],
});

const enhanced = {
  ...eeInstall({ "t.2da": marked("base") }),
  ...keyAndBif("game", "data/nwn_retail.key", "retail", { "t.2da": marked("retail") }),
  "game/ovr/t.2da": marked("ovr"),
  "game/data/hk/shipped.hak": holding("shipped"),
  "game/lang/en/data/dialog.tlk": talkTable(["Ferry"]),
  "game/lang/pl/data/dialog.tlk": talkTable(["\xa3\xf3d\x9f"], 5),
  "user/userpatch.ini": "[Patch]\r\nPatchFile000=low\r\nPatchFile001=high\r\n",
  "user/patch/low.hak": holding("low"),
  "user/patch/high.hak": holding("high"),
  "user/Override/T.2DA": marked("override"),
  "user/development/t.2da": marked("development"),
  "user/hak/First.HAK": holding("first"),
  "user/hak/second.hak": holding("second"),
  "user/tlk/own.tlk": talkTable(["", "Oar"]),
  "user/modules/ferry.mod": erf(
    { "module.ifo": moduleIfo({ haks: ["shipped", "first", "second"], talk: "Own" }), "t.2da": marked("module") },
    "ferry.mod",
  ),
  "loose/t.2da": marked("loose"),
};
const ENGINE_ORDER = "development first second shipped module high low override ovr retail base".split(" ");

describe("the Enhanced Edition", () => {
  test("layers take the engine's priorities, in whatever order they are named", () => {
    const inputs = ["loose", "user/modules/ferry.mod", "user", "game"];
    expect(orderOf(inMemory(enhanced, inputs))).toEqual(["loose", ...ENGINE_ORDER]);
    expect(orderOf(inMemory(enhanced, inputs.toReversed()))).toEqual(["loose", ...ENGINE_ORDER]);
  });

  test("a module finds its user folder and the install, and says which", () => {
    const workspace = inMemory(enhanced, ["USER\\Modules\\Ferry.mod"], { host: host({}, ["nowhere", "game"]) });
    expect(orderOf(workspace)).toEqual(ENGINE_ORDER);
    expect(workspace.game).toMatchObject({ id: "nwnee", basis: "detected" });
    expect(workspace.notices.map(({ message }) => message)).toEqual([
      "Using the install game.",
      "Using the user folder user.",
    ]);
  });

  test("NWN_HOME names the user folder, and nwn.ini moves its parts", () => {
    const files = {
      ...enhanced,
      "user/nwn.ini": "[Alias]\nOVERRIDE=..\\nowhere\nDEVELOPMENT=moved",
      "user/moved/t.2da": marked("moved"),
    };
    const workspace = inMemory(files, ["game"], { host: host({ NWN_HOME: "user" }) });
    expect(orderOf(workspace)).toEqual(["moved", "high", "low", "override", "ovr", "retail", "base"]);
  });

  test("strings come from the language's talk table in its own code page, and from the module's above 16777216", () => {
    const open = (language) => inMemory(enhanced, ["game", "user/modules/ferry.mod"], { language }).talk;
    expect([open().text(0), open("pl").text(0), open().text(16777217)]).toEqual(["Ferry", "Łódź", "Oar"]);
    expect([0, 1, 16777217, 16777218, 0xffffffff].map(open().isPastEnd)).toEqual([false, true, false, true, false]);
    expect(() => open("de")).toThrow("Choose en or pl.");
  });

  test("a hak that is named keeps the place that the module gives it", () => {
    const files = { "m/module.ifo": moduleIfo({ haks: ["a", "b"] }), "a.hak": holding("a"), "b.hak": holding("b") };
    expect(orderOf(inMemory(files, ["m", "a.hak", "b.hak"]))).toEqual(["a", "b"]);
    expect(orderOf(inMemory(files, ["a.hak", "b.hak"]))).toEqual(["b", "a"]);
  });

  test("a module's haks and talk table are found in any folder that is named", () => {
    const files = {
      "m/module.ifo": moduleIfo({ haks: ["a"], talk: "own" }),
      "x/a.hak": holding("a"),
      "x/own.tlk": talkTable(["Oar"]),
    };
    const workspace = inMemory(files, ["m", "x"]);
    expect([orderOf(workspace), workspace.talk.text(16777216), workspace.notices]).toEqual([["a"], "Oar", []]);
  });

  test("an old module's single hak counts only where it has no list", () => {
    const wanted = (ifo) => inMemory({ "m/module.ifo": moduleIfo(ifo) }, ["m"]).notices[0].message;
    expect(wanted({ oldHak: "old" })).toContain("1 hak cannot be found: old.hak");
    expect(wanted({ oldHak: "old", haks: ["new"] })).toContain("1 hak cannot be found: new.hak");
  });

  test("a missing or damaged hak, talk table or BIF is one warning and spoils nothing else", () => {
    const { "user/hak/First.HAK": _, "user/tlk/own.tlk": __, "game/data/base.bif": ___, ...rest } = enhanced;
    const workspace = inMemory({ ...rest, "user/hak/second.hak": holding("x").subarray(0, 200) }, [
      "game",
      "user",
      "user/modules/ferry.mod",
    ]);
    expect(which(workspace, "t.2da").hidden.map(({ size }) => size !== null)).toEqual([
      true,
      true,
      true,
      true,
      true,
      true,
      true,
      false,
    ]);
    expect(workspace.notices.map(({ kind }) => kind).sort()).toEqual([
      "missing-bif",
      "missing-custom-talk-table",
      "missing-hak",
      "unreadable",
    ]);
  });

  test("a saved game lies over its module, as a file or as its folder", () => {
    const files = { "slot/ferry.sav": erf({ "t.2da": marked("save") }, "ferry.sav"), "m.mod": holding("module") };
    expect(orderOf(inMemory(files, ["slot", "m.mod"]))).toEqual(["save", "module"]);
    expect(orderOf(inMemory(files, ["slot/ferry.sav"]))).toEqual(["save"]);
  });

  test("compressed archives are read, in zlib and in zstd", () => {
    const workspace = inMemory({ "e.hak": compressedErf({ "a.2da": marked("zlib"), "b.2da": marked("zstd") }) }, [
      "e.hak",
    ]);
    expect(["a", "b"].map((name) => workspace.table(name).cell(0, 0))).toEqual(["zlib", "zstd"]);
  });
});

test("Diamond keeps everything in its install, and later keys beat earlier ones", () => {
  const files = {
    ...keyAndBif("nwn", "chitin.key", "a", { "t.2da": marked("chitin") }),
    ...keyAndBif("nwn", "xp2.key", "b", { "t.2da": marked("xp2") }),
    "nwn/dialog.tlk": talkTable(["Ferry"]),
    "nwn/texturepacks/tiles.erf": holding("pack"),
    "nwn/override/t.2da": marked("override"),
    "nwn/development/t.2da": marked("never"),
    "nwn/nwnpatch.ini": "[Patch]\nPatchFile000=fix",
    "nwn/patch/fix.hak": holding("patch"),
    "nwn/hak/a.hak": holding("hak"),
    "nwn/modules/m.mod": erf({ "module.ifo": moduleIfo({ haks: ["a"] }), "t.2da": marked("module") }),
  };
  const workspace = inMemory(files, ["nwn/modules/m.mod"]);
  expect([workspace.game.id, workspace.talk.text(0)]).toEqual(["nwn", "Ferry"]);
  expect(orderOf(workspace)).toEqual(["hak", "module", "patch", "override", "pack", "xp2", "chitin"]);
});

describe("a nasher project", () => {
  const sources = Object.fromEntries(
    ["src/a/one.2da", "src/Two.UTC.json", "src/old/three.2da", "src/four.nss", "hak/five.2da", "six.2da"].map(
      (path) => [`p/${path}`, "x"],
    ),
  );
  const open = (config) => inMemory({ ...sources, "p/nasher.cfg": config }, ["p"]);

  test("holds what its globs include, less what they exclude or filter", () => {
    const config =
      '[package]\nname = "p" # ours\ndescription = """\n[target]\n"""\n[package.sources]\ninclude = "src/**/*.{2da,json,nss}"\nexclude = "**/old/*"\nfilter = "*.nss"\n[target]\nfile = "p.mod"';
    // A script whose source is filtered out still reaches the game, compiled.
    expect(open(config).names()).toEqual(["four.nss", "one.2da", "two.utc"]);
    expect(open(config.replace("*.nss", "*.{nss,ncs}")).names()).toEqual(["one.2da", "two.utc"]);
    expect(open(`\ufeff${config.replaceAll("\n", "\r\n")}`).layers[0].role).toBe("module");
  });

  test("uses its default target, with what that inherits and its variables", () => {
    const config =
      '[Sources]\ninclude = "src/*"\n[target]\nname = "main"\n[target]\nname = "base"\n[target.sources]\ninclude = "$target/*.$kind"\n[target.variables]\nkind = "2da"\n[target]\nname = "hak"\nparent = "base"\ndefault = true\nfile = "p.hak"';
    expect([open(config).names(), open(config).layers[0].role]).toEqual([["five.2da"], "hak"]);
  });

  test("says so where its sources are in the NWNT form", () => {
    const workspace = inMemory({ "p/nasher.cfg": '[sources]\ninclude = "*.nwnt"', "p/a.utc.nwnt": "x" }, ["p"]);
    expect(workspace.notices).toMatchObject([{ message: expect.stringContaining("NWNT") }]);
  });
});

test("a large hak is listed from its index alone", () => {
  const files = memoryFiles({ "big.hak": erf({ "a.mdl": new Uint8Array(1_000_000) }) });
  let bytesRead = 0;
  const read = (file, offset, length) => {
    bytesRead += length;
    return files.read(file, offset, length);
  };
  expect(listResources(openWorkspace({ ...files, read }, ["big.hak"])).resources).toEqual([
    { name: "a.mdl", size: 1_000_000, layer: "big.hak" },
  ]);
  expect(bytesRead).toBeLessThan(1000);
});
