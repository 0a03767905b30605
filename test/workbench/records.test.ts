import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { itm } from "../../scripts/examples/infinity/write.ts";
import { groupBy } from "../../src/core/maps.ts";
import { describePath } from "../../src/core/schema/tree.ts";
import { open } from "../../src/node/open.ts";
import { check } from "../../src/operations/check.ts";
import { contents } from "../../src/operations/requests/record/contents.ts";
import { corpus, describeCorpus, example, inMemory, scratch, scratchCopy } from "../support/files.ts";
import {
  download,
  enter,
  follow,
  openExample,
  openServed,
  pageTest,
  pick,
  press,
  seriousViolations,
  settled,
  textOf,
  visit,
} from "./browser.ts";
import { gffJson, harbourWith } from "./modules.ts";
import { AURORA, INFINITY } from "./places.ts";

const GAME = example("aurora/game");
const spoken = (text, fields) => ({ Text: { 0: text }, ...fields });
const TALK = gffJson("DLG", {
  StartingList: [{ Index: 0, Active: "is_rich" }],
  EntryList: [
    spoken("Toll, please.", { RepliesList: [{ Index: 1 }, { Index: 0 }] }),
    spoken("Nobody hears this."),
    spoken("Pass.", { Script: "open_gate" }),
  ],
  ReplyList: [
    spoken("What?", { EntriesList: [{ Index: 0, IsChild: 1 }] }),
    spoken("Here.", { EntriesList: [{ Index: 2 }] }),
  ],
});
const SCRIPT =
  '// "rat" é\nvoid main() {\n  /* é rat */ CreateObject(OBJECT_TYPE_CREATURE, "rat", l); ExecuteScript("no_such", o);\n}\n';

pageTest("a dialogue reads in the order in which it is spoken, and its scripts lead to their source", async (page) => {
  await openServed(page, [GAME, harbourWith({ "toll.dlg.json": TALK, "open_gate.nss": SCRIPT })]);
  await visit(page, "file/toll.dlg");
  const lines = await page.locator(".conversation > li").allInnerTexts();
  expect(lines.map((line) => line.replace(/\s+/g, " "))).toEqual([
    "NPC if is_richmissing Toll, please.",
    "Player Here.",
    "NPC Pass. runs open_gate",
    "Player What?",
    "NPC Go to: Toll, please.",
    "NPC nothing in this file leads here Nobody hears this.",
  ]);
  expect(await seriousViolations(page)).toEqual([]);
  await follow(page, "open_gate");
  expect(await page.locator(".source a").allInnerTexts()).toEqual(["rat", "no_such"]);
  expect(await textOf(page, ".source .missing")).toBe("no_such");
  expect(await seriousViolations(page)).toEqual([]);
  await follow(page, /^rat$/);
  await page.getByRole("radio", { name: "Used by" }).check();
  await follow(page, "open_gate.nss");
  expect(await textOf(page, ".source .wanted")).toContain("CreateObject");
});

test.for([
  ["UTF-8 with a mark", Buffer.from(`\ufeff${SCRIPT}`)],
  ["UTF-16", Buffer.from(`\ufeff${SCRIPT}`, "utf16le")],
  ["Windows line ends", Buffer.from(SCRIPT.replaceAll("\n", "\r\n"), "latin1")],
])("a script's links lie on its names in %s", ([, bytes]) => {
  const { body } = contents(inMemory({ "gate.nss": bytes }, ["."], { game: "nwnee" }), "gate.nss");
  expect(body.lines[2].map(({ text, link }) => (link ? `[${text}]` : text)).join("")).toBe(
    '  /* é rat */ CreateObject(OBJECT_TYPE_CREATURE, "[rat]", l); ExecuteScript("[no_such]", o);',
  );
});

pageTest("a row's number leads to the row, and the row to all that use it", async (page) => {
  await openExample(page, AURORA);
  await visit(page, "file/guard.utc?path=Appearance_Type");
  await page.locator(".wanted a").click();
  await settled(page);
  expect(await textOf(page, "[aria-label=Cells]")).toContain("MODELTYPE P");
  await follow(page, "In Tables");
  expect(await textOf(page, "tr.marked")).toMatch(/^6 Human/);
  await page.locator(".readout").getByRole("link", { name: "Used by" }).click();
  await settled(page);
  expect(await textOf(page, "[aria-label='Used by']")).toContain("guard.utc Appearance_Type");
});

pageTest("a finding in a hidden copy opens that copy, at its field", async (page) => {
  const sound = JSON.parse(readFileSync(example("aurora/module/src/guard.utc.json"), "utf8"));
  const faulty = { ...sound, Conversation: { type: "resref", value: "no_such_talk" } };
  const folders = [faulty, sound].map((guard) => scratch({ "guard.utc.json": JSON.stringify(guard) }));
  await openServed(page, [GAME, ...folders]);
  await visit(page, "findings?all=yes&text=no_such_talk");
  await follow(page, /^guard\.utc/);
  expect(await textOf(page, ".wanted")).toBe("Conversation no_such_talkmissing");
  expect(await textOf(page, ".problem")).toContain("The game does not load this copy.");
  await page.getByRole("radio", { name: "Needs" }).check();
  await settled(page);
  expect(await textOf(page)).toMatch(/does not load this copy.*no_such_talk\.dlg/);
});

pageTest("a finding in the faction file opens at its own entry", async (page) => {
  const module = scratchCopy(example("aurora/module"));
  const factions = JSON.parse(readFileSync(join(module, "src/repute.fac.json"), "utf8"));
  factions.RepList.value[40].FactionRep.value = 250;
  writeFileSync(join(module, "src/repute.fac.json"), JSON.stringify(factions));
  await pick(page, module);
  await visit(page, "findings?text=250");
  await follow(page, /^repute\.fac/);
  expect(await textOf(page, "details details[open]")).toMatch(/^40 .*FactionRep 250/);
});

pageTest("a finding in a table opens at its cell", async (page) => {
  const game = scratchCopy(example("infinity"));
  writeFileSync(
    join(game, "override/kitlist.2da"),
    "2DA V1.0\n*\n ROWNAME ABILITIES\n0 RESERVE *\n1 WRECKER CLABZZ00\n",
  );
  await pick(page, game);
  await visit(page, "findings?all=yes&text=clabzz00");
  await follow(page, /^kitlist/);
  expect(await textOf(page, "#cursor.missing")).toBe("CLABZZ00");
});

pageTest(
  "a finding in an installer opens at its line, and one on a file that it leaves out opens that file",
  async (page) => {
    const mod = scratch({
      "gems/gems.tp2":
        "BACKUP ~gems/backup~\nAUTHOR ~me~\nBEGIN ~Gems~\nCOPY ~gems/ruby.itm~ ~override/a_very_long_name.itm~\n",
      "gems/ruby.itm": itm({ price: 7 }),
      "gems/forgot.itm": itm({ price: 9 }),
    });
    await openServed(page, [example("infinity"), join(mod, "gems")]);
    await visit(page, "findings?all=yes&rule=weidu/long-name");
    await page.getByRole("list", { name: "Findings" }).getByRole("link").click();
    expect(await textOf(page, ".wanted")).toMatch(/^COPY /);
    await visit(page, "findings?all=yes&rule=weidu/never-installed");
    await follow(page, "forgot.itm");
    expect(await textOf(page, "[aria-label=Fields]")).toContain("price 9");
    await page.getByRole("radio", { name: "Used by" }).check();
    await settled(page);
    expect(await textOf(page)).not.toContain("not among the open files");
  },
);

pageTest("a wanted chance sets cells, and comes as a WeiDU mod that patches only those", async (page) => {
  await openExample(page, INFINITY);
  await visit(page, "loot/rndtre01");
  await page.getByLabel("Item", { exact: true }).fill("tidering");
  await page.getByLabel("Chance in %").fill("10");
  await press(page, "Set the cells");
  expect(await textOf(page, "[aria-label='The odds']")).toContain("Ring of the Turning Tide was 0% 10%");
  const { name, bytes } = await download(page);
  const files = unzipSync(bytes);
  const mod = name.replace(/\.zip$/, "");
  expect(Object.keys(files)).toEqual([`${mod}/setup-${mod}.tp2`]);
  expect(strFromU8(Object.values(files)[0])).toMatch(/-> TIDERING.*COPY_EXISTING ~rndtreas\.2da~.*TIDERING/is);

  await enter(page, "Column 20", "AMBER");
  expect((await download(page)).name).not.toBe(name);
  await press(page, "Review and download");
  await enter(page, "The mod's name", "Wreckers");
  expect(await textOf(page, "dialog")).toContain("There is a mod called wreckers already");
});

pageTest("a second wanted chance keeps the first, and the plan says when a later edit breaks one", async (page) => {
  await openExample(page, INFINITY);
  await visit(page, "loot/rndtre01");
  for (const [item, chance] of [
    ["pearl", "25"],
    ["amber", "10"],
  ]) {
    await page.getByLabel("Item", { exact: true }).fill(item);
    await enter(page, "Chance in %", chance);
  }
  expect(await textOf(page, "[aria-label='The odds']")).toMatch(/Grey pearl was \S+ 25%/);
  expect(await textOf(page, "[aria-label='The odds']")).toMatch(/Beach amber (was \S+ )?10%/);
  const cells = await page.locator(".cells input").evaluateAll((all) => all.map((each) => each.value));
  await enter(page, `Column ${cells.indexOf("PEARL") + 2}`, "001");
  await press(page, "Review and download");
  expect(await textOf(page, "dialog [role=alert]")).toMatch(/gives Grey pearl .* not the 25% asked for/);
});

pageTest("an edited cell is put down to the edit, and a spawn group's finding opens at its column", async (page) => {
  await openExample(page, INFINITY);
  await visit(page, "loot/rndtre01");
  await enter(page, "Column 2", "TIDERING");
  await visit(page, "tables/rndtreas?show=cells");
  expect(await textOf(page, ".readout")).toContain("Set by an unsaved edit.");
  await visit(page, "findings?text=wreker");
  await follow(page, /^spawngrp/);
  expect((await textOf(page, "#cursor")).toLowerCase()).toBe("wreker");
  await visit(page, "tables/mastarea");
  await follow(page, "tavern");
  await follow(page, "tavern.are");
  expect(await textOf(page, "h1")).toBe("tavern.are");
});

describeCorpus("with real files", () => {
  test.for([
    ["infinity/bg1", "infinity/mods/DSotSC"],
    ["infinity/bg2ee", "infinity/bg2ee/save/sample"],
    ["aurora/install-ee", "aurora/modules/lodor"],
  ])("each kind of finding in %s with %s opens its own file at its own field", (paths) => {
    const workspace = open(paths.map((path) => corpus(path)));
    const findings = check(workspace, { all: true }).findings.filter(
      ({ path, rule, resource }) => path && rule !== "file/unreadable" && !resource.endsWith(".2da"),
    );
    expect(findings.length).toBeGreaterThan(0);
    const kinds = groupBy(findings, ({ rule, path }) => `${rule} ${path.replace(/\d+/g, "N")}`);
    const astray = [...kinds.values()]
      .flatMap((alike) => [alike[0], alike.at(-1)])
      .filter(({ resource, file, path }) => {
        const { source, body } = contents(workspace, resource, file, path);
        return source.file !== file || describePath(body.at ?? []) !== path;
      });
    expect(astray).toEqual([]);
  });

  pageTest("a Baldur's Gate dialogue and item are drawn from their schemas", async (page) => {
    await openServed(page, [corpus("infinity/bg2ee"), corpus("infinity/loose/ee")]);
    await visit(page, "file/mazzy.dlg");
    expect(await textOf(page, ".conversation > li:first-child")).toMatch(/^NPC if \w+\(/);
    await visit(page, "file/sw1h01.itm");
    expect(await textOf(page, "[aria-label='In short']")).toContain("slashing");
  });
});
