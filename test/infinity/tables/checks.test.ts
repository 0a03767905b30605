import { expect, test } from "vitest";
import { cre, itm, numbered, sto, twoDa } from "../../../scripts/examples/infinity/write.ts";
import { CLASSES } from "../../../src/infinity/tables/classes.ts";
import { KNOWN_TABLE_CHECKS } from "../../../src/infinity/tables/index.ts";
import { open } from "../../../src/node/open.ts";
import { findingsOf, rulesFired } from "../../support/faults.ts";
import { corpus, describeCorpus, example } from "../../support/files.ts";
import { gameWith } from "../spawns/game.ts";

const rows = (count, first, others) => Array.from({ length: count }, (_, at) => `R${at} ${at === 0 ? first : others}`);
const gear = (cells, count = 20) => ({
  "25stweap.2da": twoDa("ID MAGE THIEF DEFAULT", rows(count, `7 ${cells}`, "7 * * *")),
});
const gold = (mage, classes = CLASSES) => ({
  "strtgold.2da": twoDa(
    "SIDES ROLLS MODIFIER MULTIPLIER",
    classes.map((name) => `${name} ${name === "MAGE" ? mage : "4 1 0 10"}`),
    "0",
  ),
});
const wild = (columns, cell = "-1") => ({ "lvlmodwm.2da": twoDa(numbered(1, columns), [`1 ${cell}`], "0") });
const sparks = (colour, count = 12) => ({
  "sprklclr.2da": twoDa("A B C D E", rows(count, `${colour} `.repeat(5), "RGB(1,2,3) ".repeat(5))),
});
const plane = (place, count = 6) => ({ "pplane.2da": twoDa("AREA X Y", rows(count, place, "OH6000 1 1")) });
const list = (name, column, ...lines) => ({ [`${name}.2da`]: twoDa(column, lines) });
const store = (fields) => ({ "s.sto": sto(fields) });
const drinks = [{ price: 1, rumour: 5 }];

const CASES = [
  ["25stweap/missing-item", gear("GONE GONE *"), gear("oar %item% *")],
  ["25stweap/bad-count", gear("OAR*5 * *"), gear("OAR,5 * *")],
  ["25stweap/bad-count", gear("OAR,five * *"), gear("OAR,%count% * *")],
  ["25stweap/row-count", gear("* * *", 19), gear("* * *")],
  ["25stweap/short-row", gear("OAR"), gear("OAR OAR")],
  ["strtgold/no-sides", gold("0 1 0 10"), gold("0 0 5 10")],
  ["strtgold/odd-sum", gold("4 1 -2 10"), gold("4 1 -1 10")],
  ["strtgold/odd-sum", gold("4 99999 0 10"), gold("4 %rolls% -2 10")],
  ["strtgold/missing-class", gold("4 1 0 10", CLASSES.slice(1)), gold("4 1 0 10", CLASSES.slice(0, -1))],
  ["table/not-a-number", gold("4 1 0 ten"), gold("4 1 -1 010")],
  ["table/not-a-number", wild(20, "1.5"), wild(20, "+1")],
  ["table/not-a-number", plane("OH6000 left 1"), plane("OH6000 %x% 1")],
  ["lvlmodwm/column-count", wild(19), wild(20)],
  ["sprklclr/bad-colour", sparks("RGB(256,0,0)"), sparks("RGB(255,0,0)")],
  ["sprklclr/bad-colour", sparks("RGB(1, 2, 3)"), sparks("rgb(1,2,3)")],
  ["sprklclr/row-count", sparks("RGB(0,0,0)", 13), sparks("RGB(0,0,0)")],
  ["pplane/missing-area", plane("GONE 1 1"), plane("oh6000 1 1")],
  ["pplane/row-count", plane("OH6000 1 1", 5), plane("OH6000 1 1")],
  ["spirsumm/missing-creature", list("spirsumm", "RESREF", "1 GONE"), list("spirsumm", "RESREF", "1 RAT")],
  ["mastarea/repeated-area", list("mastarea", "L", "OH6000 v", "oh6000 v"), list("mastarea", "L", "OH6000 v")],
  ["mastarea/missing-area", list("mastarea", "L", "GONE v"), list("mastarea", "L", "%area% v")],
  ["donarumr/no-rumours", list("donarumr", "VALUE", "RUMORRATE 0"), list("donarumr", "VALUE", "RUMORRATE 1")],
  ["store/no-rumours", store({ flags: 0x40, drinks }), store({ drinks })],
  ["store/no-rumours", store({ type: 3, templeRumours: "GONE" }), store({ type: 3, templeRumours: "TALK" })],
  ["store/no-drinks", store({ flags: 0x40 }), store({ flags: 0x40, drinks, tavernRumours: "TALK" })],
];

test.for(CASES)("%s fires on its fault, and not on a near miss", ([rule, faulty, sound]) => {
  const fired = (resources) =>
    rulesFired(gameWith({ "rat.cre": cre(), "oar.itm": itm(), "talk.dlg": "DLG", ...resources }), KNOWN_TABLE_CHECKS);
  expect([fired(faulty), fired(sound)]).toEqual([[rule], []]);
});

test("every rule has such a case", () => {
  expect(new Set(CASES.map(([rule]) => rule))).toEqual(
    new Set(KNOWN_TABLE_CHECKS.flatMap(({ rules }) => rules.map(({ id }) => id))),
  );
});

test("a mod's stub tables and its dialogues, which its installer fills in, are no faults", () => {
  const mod = { ...plane("", 0), ...store({ type: 3, templeRumours: "LATER" }) };
  expect(rulesFired(gameWith({}, { mod }), KNOWN_TABLE_CHECKS)).toEqual([]);
});

test("the example game is sound", () => {
  expect(rulesFired(open([example("infinity")]), KNOWN_TABLE_CHECKS)).toEqual([]);
});

test("a class without starting gold is only a note where the table may be unused", () => {
  const severities = (game) =>
    findingsOf(gameWith(gold("4 1 0 10", CLASSES.slice(1)), { game }), KNOWN_TABLE_CHECKS).map(
      ({ severity }) => severity,
    );
  expect([severities("bg1"), severities("bg2")]).toEqual([["warning"], ["note"]]);
});

describeCorpus("the stock tables", () => {
  const findings = (game) => findingsOf(open([corpus(`infinity/${game}`)]), KNOWN_TABLE_CHECKS);

  test("of Throne of Bhaal misspell one item and lack two classes", () => {
    expect(findings("bg2")).toMatchObject([
      {
        cause: "leath14.itm",
        severity: "error",
        hint: "Did you mean leat14?",
        message: expect.stringContaining("BLADE, JESTER and SKALD"),
      },
      { cause: "SORCERER" },
      { cause: "MONK" },
    ]);
  });

  test("of BG2:EE repeat 3 master areas and list 13 that are not there", () => {
    const rules = findings("bg2ee").map(({ rule }) => rule);
    expect(rules.sort()).toEqual([
      ...Array(13).fill("mastarea/missing-area"),
      ...Array(3).fill("mastarea/repeated-area"),
    ]);
  });
});
