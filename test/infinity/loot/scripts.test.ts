// The files in fixtures/scripts/compiled are what WeiDU 249 makes of those in source, with the IDS files in game.
import { readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { itm, spl, tlk, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { describeTarget } from "../../../src/core/references/reference.ts";
import { itemSources, uses } from "../../../src/index.ts";
import { INFINITY_RULES } from "../../../src/infinity/schemas/index.ts";
import { scriptText } from "../../../src/infinity/schemas/scripts/print.ts";
import { indexOf } from "../../../src/operations/references/rules.ts";
import { harmed, harms, RUNS, valueOrOwnError } from "../../damage/harm.ts";
import { bytesOf, fixture, inMemory, read } from "../../support/files.ts";
import { game, gameFiles } from "./support.ts";

const folder = (name) =>
  Object.fromEntries(
    readdirSync(fixture(`scripts/${name}`)).map((file) => [file, read(fixture(`scripts/${name}/${file}`))]),
  );
const [IDS, SOURCES, COMPILED] = ["game", "source", "compiled"].map(folder);
const FILES = { ...SOURCES, ...COMPILED };
const textOf = (bytes) => Buffer.from(bytes).toString("latin1");
const formatOf = (name) => INFINITY_RULES.formats.find(({ extensions }) => extensions.includes(name.split(".")[1]));
const contextOf = (id = "bg2ee") => indexOf(game(IDS, id)).schemaContext();
const CONTEXT = contextOf();

const linksIn = (name, content = FILES[name], context = CONTEXT) =>
  formatOf(name).links({ ...context, name, own: (parse) => parse(bytesOf(content), "windows-1252") });
const targets = (...given) => linksIn(...given).map(({ to, certain }) => describeTarget(to) + (certain ? "" : "?"));
function renamed(name, content, from, key) {
  const edits = linksIn(name, content).flatMap((link) => (link.to.key === from ? { link, key } : []));
  return formatOf(name).rewrite(bytesOf(content), edits, "windows-1252");
}

describe("a script", () => {
  test.each(["ferry.baf", "ferry.bcs"])("%s names the same things", (name) => {
    expect(targets(name).join(" ")).toBe(
      "ar0100.are ticket.itm spwi213.spl ticket.itm gull.cre splash.vef heron.cre spwi213.spl gale.spl strref:2 oar.itm ticket.itm",
    );
  });

  test.each(["ferry.baf", "ferry.bcs", "pilot.d"])("%s changes only in the name that is rewritten", (name) => {
    expect(textOf(renamed(name, FILES[name], "ticket", "pass"))).toBe(
      textOf(FILES[name]).replaceAll('"ticket"', '"pass"'),
    );
  });

  test("cannot have a spell's number rewritten", () => {
    const fixed = linksIn("ferry.bcs").filter(({ isDerived }) => isDerived);
    expect(fixed.map(({ to }) => to.key)).toEqual(["spwi213", "spwi213", "2"]);
  });

  test("prints as the source that it was compiled from", () => {
    expect(scriptText(FILES["ferry.bcs"], "windows-1252", CONTEXT)).toBe(textOf(FILES["ferry.baf"]));
    expect(scriptText(FILES["ferry.bcs"], "windows-1252", indexOf(game({})).schemaContext())).toBeUndefined();
  });

  test("names nothing in a comment, however deep, nor by an object's script name", () => {
    const text = '// CreateItem("a")\n/* /* */ CreateItem("b") */ Kill("c") Dead("d")\ncreateitem ( ~E~ ,1)';
    expect(linksIn("x.baf", text)).toMatchObject([{ to: { key: "e" }, line: 3, owner: "CreateItem" }]);
  });

  test("is doubtful of a name with a variable in it", () => {
    expect(targets("x.baf", 'HasItem("%tutu%SW1H01",Myself) Spell(Myself,%spell%)')).toEqual([
      "*sw1h01.itm?",
      "*.spl?",
    ]);
  });

  test("is read past a bracket that was left open", () => {
    expect(targets("x.baf", 'SetGlobal("a","GLOBAL",1\nCreateItem("oar",0')).toEqual(["oar.itm"]);
  });

  test("does not take another game's call for the one that Baldur's Gate has under its number", () => {
    expect(targets("ferry.bcs", undefined, contextOf("iwd2"))).toContain("heron?");
  });

  test.each([
    ["UTF-8 with a mark", (text) => Buffer.from(`\ufeff// é\r\n${text.replaceAll("\n", "\r\n")}`)],
    ["UTF-16", (text) => Buffer.from(`\ufeff// é\n${text}`, "utf16le")],
  ])("is read and rewritten in %s", (_, save) => {
    const text = textOf(FILES["ferry.baf"]);
    expect(Buffer.from(renamed("x.baf", save(text), "gull", "tern"))).toEqual(save(text.replace("gull", "tern")));
  });

  test("that is cut short, or not compiled, says so", () => {
    expect(() => linksIn("x.bcs", FILES["ferry.bcs"].subarray(0, -4))).toThrow("cut short");
    expect(() => linksIn("x.bcs", FILES["ferry.baf"])).toThrow("not a compiled script");
  });

  test.for(Object.keys(FILES))("damaged, %s gives links or our own error", (name) => {
    const property = fc.property(harms, (steps) =>
      valueOrOwnError(() => {
        const bytes = harmed(FILES[name], steps);
        linksIn(name, bytes);
        if (name.endsWith(".bcs")) scriptText(bytes, "windows-1252", CONTEXT);
      }),
    );
    fc.assert(property, { numRuns: RUNS });
  });

  test("with brackets past the limit is refused", () => {
    expect(() => linksIn("x.baf", "A(".repeat(2000))).toThrow("past the limit");
  });
});

describe("a D source", () => {
  test("names what its compiled dialogue does", () => {
    const items = (name) => targets(name).filter((target) => target.endsWith(".itm"));
    expect(items("pilot.d")).toEqual(["ticket.itm", "oar.itm", "ticket.itm"]);
    expect(items("pilot.dlg").sort()).toEqual(items("pilot.d").sort());
    expect(linksIn("pilot.d").at(-1).line).toBe(6);
  });

  test("tells dialogues from the labels of states", () => {
    const text = `BEGIN ~one~ IF WEIGHT #-1 ~~ BEGIN label SAY @1 [sound] ++ @2 EXTERN two label END
      CHAIN IF ~True()~ THEN three label @1 == IF_FILE_EXISTS four @2 END five label
      REPLACE_TRANS_ACTION six BEGIN 1 END BEGIN END ~CreateItem("oar"~ ~new~
      I_C_T SAFE seven 0 variable == %EIGHT% @3 END BEGIN nine`;
    expect(targets("x.d", text).join(" ")).toBe(
      "one.dlg sound.wav two.dlg three.dlg four.dlg five.dlg six.dlg oar.itm? new? seven.dlg *.dlg? nine.dlg",
    );
    const links = linksIn("x.d", text);
    expect(links.filter(({ role }) => role === "defines").map(({ to }) => to.key)).toEqual(["one", "nine"]);
    expect(links.find(({ to }) => to.key === "four").loss).toBeNull();
  });
});

describe("a table", () => {
  test.each([
    ["mykit.2da", "1 2 3", "ABILITY1 GA_GALE **** AP_FOG", "ABILITY1? gale.spl fog.spl"],
    ["luabbr.2da", "ABBREV", "1 Fi0", "lufi0.2da"],
    [
      "pdialog.2da",
      "POST_DIALOG_FILE DREAM_SCRIPT_FILE 25JOIN_DIALOG_FILE",
      "1 PILOTP PILOTD ***",
      "pilotp.dlg pilotd.bcs",
    ],
    ["rndtreas.2da", "2 3 4", "1 OAR*5 015 *", "oar.itm"],
    ["monsum01.2da", "RESREF", "1 GULL", "gull.cre"],
    ["mylist.2da", "A B", "1 OAR 12", "OAR?"],
  ])("%s names what the engine reads in it", (name, columns, row, expected) => {
    expect(targets(name, twoDa(columns, [row])).join(" ")).toBe(expected);
  });

  test("keeps the rest of a cell whose name is rewritten", () => {
    expect(textOf(renamed("x.2da", twoDa("1", ["1 GA_GALE"]), "gale", "storm"))).toContain("GA_STORM");
  });
});

describe("in a game", () => {
  const files = {
    ...gameFiles({ ...IDS, ...COMPILED, "ticket.itm": itm() }),
    "game/dialog.tlk": tlk(["", "Going over?", "Yes."]),
  };
  const workspace = inMemory(files, ["game"]);

  test("an item's sources have the actions that give it, and not those that test for it or take it", () => {
    expect(itemSources(workspace, "ticket").given).toMatchObject([
      { kind: "dialogue", resource: "pilot.dlg", action: "GiveItemCreate", says: "Going over?", reply: "Yes." },
      { kind: "script", resource: "ferry.bcs", action: "GiveItemCreate" },
    ]);
    expect(itemSources(workspace, "oar").given.map(({ action }) => action)).toEqual(["TakeItemReplace"]);
  });

  test("an item's sources have the spells that create it, and not those that remove it", () => {
    const casting = (opcode) => spl({ effects: [{ opcode, resource: "OAR" }] });
    const { given } = itemSources(
      game({ "oar.itm": itm(), "make.spl": casting(122), "take.spl": casting(123) }),
      "oar",
    );
    expect(given).toMatchObject([{ kind: "spell", resource: "make.spl", action: "create item" }]);
  });

  test("a spell's uses have the scripts that know it only by its number", () => {
    expect(uses(workspace, "spwi213.spl").references.map(({ owner }) => owner)).toEqual(["HaveSpell", "ForceSpell"]);
  });
});

test("a file may be loaded unasked for any reason but that it is new, and of a type that is always named", () => {
  const own = [
    "oar.itm",
    "new.itm",
    "new.sto",
    "lone.sto",
    "spwi999.spl",
    "lone.spl",
    "icon.bam",
    "gull.cre",
    "tern.cre",
  ];
  const override = Object.fromEntries(own.map((name) => [`game/override/${name}`, "x"]));
  const files = { ...gameFiles({ "oar.itm": itm() }), ...override, "game/override/ar1.ini": "cre_file=GULL" };
  const workspace = inMemory(files, ["game"]);
  const unasked = own.filter((name) => !INFINITY_RULES.loadedUnasked(workspace.require(name), workspace));
  expect(unasked).toEqual(["new.itm", "lone.sto", "lone.spl", "tern.cre"]);
});
