import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { parseGff } from "../../src/aurora/formats/gff/read.ts";
import { projectAt } from "../../src/aurora/open/nasher-project.ts";
import { Disk, memoryFiles } from "../../src/core/files.ts";
import { fieldIn, listIn, textIn } from "../../src/core/schema/tree.ts";
import { open } from "../../src/node/open.ts";
import { moduleIfo } from "../support/aurora.ts";
import { answerOf, modscry } from "../support/cli.ts";
import { bytesOf, fixture, inMemory, scratch, scratchCopy } from "../support/files.ts";
import { gff } from "./support.ts";

function project(config) {
  const folder = scratchCopy(fixture("nasher"));
  if (config.endsWith(".cfg")) cpSync(join(folder, config), join(folder, "nasher.cfg"));
  else writeFileSync(join(folder, "nasher.cfg"), config.replaceAll("HERE", folder.replaceAll("\\", "/")));
  return folder;
}
const sources = (...lines) => `[package.sources]\n${lines.join("\n")}\n[target]\nname = "a"\nfile = "a.erf"\n`;

describe("every command takes the sources that nasher does", () => {
  test.for([
    ["a variable with a hyphen", "hyphen.cfg", "keep shared"],
    ["an environment variable", "env.cfg", "keep shared"],
    ["a folder as include", "includedir.cfg", "keep shared"],
    ["a folder as exclude", "excludedir.cfg", "keep"],
    ["braces with one choice", "onebrace.cfg", "keep shared"],
    ["default = True", "defaultyes.cfg", "shared"],
    ["an absolute exclude", sources('include = "src/**/*.json"', 'exclude = "HERE/src/old/*"'), "keep"],
    ["an absolute include", sources('include = "HERE/src/**"', 'exclude = "./lib/../src/old/"'), "keep"],
    [
      "an exclude of a file included by name",
      sources('include = "src"', 'include = "lib/shared.utc.json"', 'exclude = "lib/*"'),
      "keep retired",
    ],
    ["one file by two patterns", sources('include = "src/*"', 'include = "HERE/src/keep.*"'), "keep"],
  ])("with %s", async ([, config, expected]) => {
    vi.stubEnv("MYLIB", "lib");
    onTestFinished(vi.unstubAllEnvs);
    const [cwd, names] = [project(config), expected.split(" ").map((name) => `${name}.utc`)];
    expect((await answerOf("pack", ".", "-o", "out.erf", { cwd })).resources).toEqual(names);
    expect(open(cwd, { host: undefined }).names()).toEqual(names);
    expect((await modscry("diff", ".", "out.erf", { cwd })).code).toBe(0);
  });

  test.for([
    ["unknown.cfg", /nasher\.cfg: The variable NOT_SET is not set/],
    [sources('include = "src"', 'exlude = "src/old"'), /no key "exlude"/],
    ['[pakage.sources]\ninclude = "src"', /no section \[pakage.sources\]/],
  ])("what nasher refuses is an error: %s", async ([config, message]) => {
    const cwd = project(config);
    for (const args of [["pack", ".", "-o", "a.erf"], ["ls"]])
      expect(await modscry(...args, { cwd })).toMatchObject({ code: 2, err: expect.stringMatching(message) });
  });

  test.for([
    ["notes.json", /gives no type: src\/notes.json/],
    ["a.utc.nwnt", /NWNT/],
  ])("a source such as %s stops a pack", async ([name, message]) => {
    const cwd = project(sources('include = "src"'));
    writeFileSync(join(cwd, "src", name), "{}");
    expect(await modscry("pack", ".", "-o", "a.erf", { cwd })).toMatchObject({
      code: 2,
      err: expect.stringMatching(message),
    });
  });

  test("a linked folder is read where a pattern names it, and not where a wildcard meets it", () => {
    const cwd = project(sources('include = "src/**/*.json"'));
    symlinkSync(join(cwd, "lib"), join(cwd, "src/linked"), "junction");
    expect(open(cwd, { host: undefined }).names()).toEqual(["keep.utc", "retired.utc"]);
    writeFileSync(join(cwd, "nasher.cfg"), sources('include = "src/linked/*.json"'));
    expect(open(cwd, { host: undefined }).names()).toEqual(["shared.utc"]);
  });

  test("brackets in a folder's name are no pattern", () => {
    const files = { "nasher.cfg": sources('include = "old (2)/*/a (1).*"'), "old (2)/x/a (1).txt": "" };
    expect(inMemory(files).names()).toEqual(["a (1).txt"]);
  });
});

test("each target has its own sources, and --target picks one", async () => {
  const config = '[target]\nname = "a"\ninclude = "src/*"\n[target]\nname = "b"\ninclude = "lib"\nfilter = "shared.*"';
  const files = { "nasher.cfg": bytesOf(config), "src/a.txt": bytesOf(""), "lib/shared.txt": bytesOf("") };
  const opened = projectAt(new Disk(memoryFiles(files)), ".");
  expect(opened.targets.map((target) => opened.sources(target))).toEqual([["src/a.txt"], ["lib/shared.txt"]]);
  const cwd = project("defaultyes.cfg");
  expect((await answerOf("pack", ".", "-o", "b.erf", "--target", "a", { cwd })).resources).toEqual(["keep.utc"]);
  expect((await modscry("pack", ".", "-o", "c.erf", "--target", "c", { cwd })).err).toMatch(/Choose b or a/);
});

describe("packing a project's module.ifo", () => {
  const module = (entry, settings = "") =>
    scratch({
      "nasher.cfg": `[target]\nname = "m"\nfile = "m.mod"\n${settings}\ninclude = "src"`,
      "src/module.ifo": gff("IFO ", {
        Mod_Entry_Area: ["resref", entry],
        Mod_Name: ["cexolocstring", { strref: 7, strings: [{ id: 2, text: "Port" }] }],
        Mod_Area_list: ["quay", "gone", "Cellar"].map((name) => ({ Area_Name: ["resref", name] })),
      }),
      ...Object.fromEntries(["attic", "cellar", "quay"].map((name) => [`src/${name}.are`, gff("ARE ", {})])),
    });
  async function packed(cwd) {
    const { err } = await modscry("pack", ".", "-o", "m.mod", { cwd });
    const workspace = open(join(cwd, "m.mod"), { host: undefined });
    const { root } = parseGff(workspace.require("module.ifo").read());
    return { err, root, areas: listIn(root, "Mod_Area_list").map((area) => textIn(area, "Area_Name")) };
  }

  test("lists the areas that are there, in the old order, and says what changed", async () => {
    const { areas, err } = await packed(module("quay"));
    expect(areas).toEqual(["quay", "Cellar", "attic"]);
    expect(err).toMatch(/no \.are: gone.*gains attic/s);
  });

  test("keeps the list where nasher is told to", async () => {
    const cwd = module("quay");
    mkdirSync(join(cwd, ".nasher"));
    writeFileSync(join(cwd, ".nasher/user.cfg"), 'removeUnusedAreas = "false"\n');
    expect((await packed(cwd)).areas).toEqual(["quay", "gone", "Cellar"]);
  });

  test("applies the target's name and version", async () => {
    const { root } = await packed(module("quay", 'modName = "The \\"$target\\" quay"\nmodMinGameVersion = 1.88'));
    const strings = [
      { id: 0, text: 'The "m" quay' },
      { id: 2, text: "Port" },
    ];
    expect([fieldIn(root, "Mod_Name").value, textIn(root, "Mod_MinGameVer")]).toEqual([{ strref: 7, strings }, "1.88"]);
  });

  test("stops where the entry area is absent", async () => {
    const result = await modscry("pack", ".", "-o", "m.mod", { cwd: module("gone") });
    expect(result).toMatchObject({ code: 2, err: expect.stringContaining('The entry area "gone"') });
  });
});

test("a listed hak that is not installed comes from the target that makes it", () => {
  const config = '[target]\nfile = "m.mod"\ninclude = "src"\n[target]\nfile = "out/top.hak"\ninclude = "hak"';
  const workspace = inMemory({ "nasher.cfg": config, "src/module.ifo": moduleIfo({ haks: ["top"] }), "hak/a.txt": "" });
  expect([workspace.require("a.txt").layer.name, workspace.unopenedHaks]).toEqual(["top.hak", []]);
});

test("a talk table is read as JSON, by itself and from the target that makes it", async () => {
  const cwd = scratch({
    "nasher.cfg": '[target]\nfile = "m.mod"\ninclude = "src"\n[target]\nfile = "own.tlk"\ninclude = "tlk"',
    "src/module.ifo": moduleIfo({ talk: "own" }),
    "tlk/own.tlk.json": JSON.stringify({ language: 0, entries: [{ id: 1, text: "Ahoy" }] }),
  });
  expect(open(cwd, { host: undefined }).talk.text(0x1000001)).toBe("Ahoy");
  expect((await modscry("cat", "tlk/own.tlk.json", { cwd })).out).toContain("Ahoy");
});
