import { expect, test } from "vitest";
import { parseGff } from "../../../src/aurora/formats/gff/read.ts";
import { factionOverview, showFaction } from "../../../src/index.ts";
import { open } from "../../../src/node/open.ts";
import { erf } from "../../support/aurora.ts";
import { answerOf, modscry } from "../../support/cli.ts";
import { corpus, describeCorpus, fixture, inMemory } from "../../support/files.ts";
import { creature, fac, facOf, git, HARBOUR, harbour, ifo, tableOf, utc } from "./support.ts";

const feeling = ({ standings }, perceiver, subject) =>
  standings.find((each) => each.perceiver === perceiver && each.subject === subject);
const toPlayers = ({ standings, factions }, attitude) =>
  standings
    .filter((each) => each.subject === 0 && each.attitude === attitude)
    .map((each) => factions[each.perceiver].name);
const counts = ({ factions }, key) =>
  Object.fromEntries(factions.filter((each) => each[key]).map((each) => [each.id, each[key]]));
const total = ({ factions }, key) => factions.reduce((sum, each) => sum + each[key], 0);

test("FactionID2 is the one that has the feeling", () => {
  const answer = factionOverview(open(fixture("factions/standard/repute.fac.json")));
  expect(answer.factions.map(({ parent }) => parent)).toEqual([null, null, null, null, null]);
  expect(answer.standings).toHaveLength(20);
  // In this file (FactionID1 4, FactionID2 2) is 100.
  expect([feeling(answer, 2, 4).value, feeling(answer, 4, 2).value, feeling(answer, 1, 0).attitude]).toEqual([
    100,
    50,
    "hostile",
  ]);
});

test("10 is hostile, 11 and 89 are neutral, and 90 is friendly", () => {
  const answer = factionOverview(
    inMemory({
      "repute.fac": fac(
        [],
        [
          [1, 0, 10],
          [2, 0, 11],
          [3, 0, 89],
          [4, 0, 90],
        ],
      ),
    }),
  );
  expect([1, 2, 3, 4].map((id) => feeling(answer, id, 0).attitude)).toEqual([
    "hostile",
    "neutral",
    "neutral",
    "friendly",
  ]);
});

test("a missing pair is shown as 100 and marked as assumed", () => {
  const table = tableOf();
  const answer = factionOverview(
    inMemory({ "repute.fac": facOf({ ...table, reputations: table.reputations.slice(1) }) }),
  );
  expect(feeling(answer, 1, 0)).toMatchObject({ value: 100, assumed: true });
  expect(answer.notes.join()).toContain("lacks 1 pair");
});

test("repute.2da stands in for a missing faction file", () => {
  const table = "2DA V2.0\n\n LABEL COMMONER HOSTILE\n0 Player 77 3\n";
  const answer = factionOverview(inMemory({ "module.ifo": ifo(), "repute.2da": table }));
  expect([feeling(answer, 2, 0).value, feeling(answer, 1, 0).value]).toEqual([77, 3]);
  expect(answer.notes.join()).toContain("no repute.fac");
});

test("one unreadable blueprint is reported and the rest are counted", () => {
  const workspace = inMemory({
    "repute.fac": fac(),
    "a.utc": utc(2).subarray(0, 60),
    "b.utc": utc(2),
    "hero.bic": utc(20),
  });
  expect(factionOverview(workspace)).toMatchObject({ dangling: [], factions: { 2: { blueprints: 1 } } });
  expect(workspace.notices).toMatchObject([{ kind: "unreadable", resource: "a.utc" }]);
});

test("without its module, a blueprint's custom id is not called dangling", () => {
  expect(factionOverview(inMemory({ "a.utc": utc(9) }))).toMatchObject({
    dangling: [],
    notes: { 1: expect.stringContaining("custom") },
  });
  expect(factionOverview(inMemory({ "a.utc": utc(9), "module.ifo": ifo() })).dangling).toHaveLength(1);
});

test("each label leads back to its own faction", () => {
  const workspace = inMemory({ "repute.fac": fac(["Wolf", "Wolf", "Wolf (6)", "", "5"]) });
  expect(factionOverview(workspace).factions.map(({ label }) => showFaction(workspace, label).id)).toEqual([
    ...Array(10).keys(),
  ]);
});

test("a saved game's factions open", () => {
  const save = erf({
    "module.ifo": ifo(),
    "repute.fac": fac(["Gulls"]),
    "quay.git": git({ "Creature List": [creature(5)] }),
  });
  expect(showFaction(inMemory({ "quick.sav": save }, ["quick.sav"]), "gulls").members).toMatchObject([
    { area: "quay" },
  ]);
});

test("show gives both directions, the one-way pairs and each member's area", () => {
  const { relations, members, sentences } = showFaction(harbour(), "cats");
  expect(relations.filter(({ oneWay }) => oneWay)).toMatchObject([
    { label: "Rats", feels: { value: 0 }, isFelt: { value: 40 } },
  ]);
  expect(members.map(({ area, resource }) => [area, resource])).toEqual([
    [null, "cat.utc"],
    ["quay", "quay.git"],
  ]);
  expect(sentences.join(" ")).toMatch(/not global.*copied from Commoner/);
});

test("a repeated name is refused with the ids, and an id or a label works in its place", () => {
  const workspace = inMemory({ "repute.fac": fac(["Wolf", "wolf", "3"]) });
  expect(() => showFaction(workspace, "WOLF")).toThrow("5 or 6");
  expect([6, "6", "Wolf (6)", "3", "3 (7)"].map((name) => showFaction(workspace, name).id)).toEqual([6, 6, 6, 3, 7]);
  expect(() => showFaction(workspace, "Wlof")).toThrow("Did you mean");
  expect(() => showFaction(workspace, 8)).toThrow("from 0 to 7");
});

test("explain repadjust adds the witness column to the base amount", async () => {
  const { out } = await modscry("explain", "repadjust", "theft", "--in", HARBOUR);
  expect(out.replace(/\s+/g, " ")).toContain(
    "by -2 if unseen, -12 if seen by a friend of the victim, -7 if seen by a neutral",
  );
});

describeCorpus("real modules", () => {
  const overview = (path) => answerOf("factions", "--in", corpus(`aurora/${path}`));
  const entries = (path) =>
    parseGff(
      open(corpus(`aurora/${path}`))
        .require("repute.fac")
        .read(),
    ).root;
  const entryCount = (path) => entries(path).fields.find(({ label }) => label === "RepList").value.length;

  test("the default factions equal the game's repute.2da", async () => {
    const answer = await overview("fac/default");
    expect(answer.factions.filter(({ global, parent }) => global && parent === null)).toHaveLength(5);
    expect(answer.standings).toEqual((await overview("game-2da/repute.2da")).standings);
    expect(answer.standings).toEqual(factionOverview(inMemory({ "repute.fac": fac() })).standings);
    expect([feeling(answer, 4, 2).value, feeling(answer, 2, 4).value]).toEqual([100, 50]);
    const { out } = await modscry("explain", "repute", "defender", "--in", corpus("aurora/game-2da"));
    expect(out.replace(/\s+/g, " ")).toContain(
      "Defender attacks Hostile; is neutral to players; is friendly to Commoner, Merchant and",
    );
  });

  test("an install whose repute.2da lies in an absent BIF gives the stock values", async () => {
    expect((await overview("install-ee")).standings).toEqual((await overview("fac/default")).standings);
  });

  test("The Frozen North has 19 dangling objects and eight one-way pairs", async () => {
    const answer = await overview("modules/frozen-north");
    const named = (name) => answer.factions.find((each) => each.name === name);
    expect([answer.factions.length, entryCount("modules/frozen-north"), answer.oneWay.length]).toEqual([25, 623, 8]);
    expect(answer.factions.filter(({ global }) => global).map(({ name }) => name)).toEqual(["PC"]);
    expect([toPlayers(answer, "hostile").length, toPlayers(answer, "friendly")]).toEqual([19, []]);
    expect(answer.oneWay).toContainEqual({ perceiver: 17, subject: named("Boar").id, value: 0, back: 100 });
    expect(["Hostile", "Commoner", "Undead", "Defender", "Bandit"].map((name) => named(name).blueprints)).toEqual([
      95, 54, 29, 24, 22,
    ]);
    expect(["Hostile", "Commoner", "Giant", "Defender", "Merchant"].map((name) => named(name).placed)).toEqual([
      190, 104, 10, 9, 3,
    ]);
    expect([total(answer, "blueprints"), answer.withoutFaction]).toEqual([320, 6]);
    expect(answer.dangling.map(({ id }) => id).sort((a, b) => a - b)).toEqual([
      72,
      ...Array(14).fill(83),
      91,
      104,
      108,
      117,
    ]);
  });

  test("Dungeon Eternal X has two dangling blueprints", async () => {
    const answer = await overview("modules/dungeon-eternal-x");
    expect([toPlayers(answer, "hostile"), toPlayers(answer, "friendly")]).toEqual([["Hostile"], ["PC Ally"]]);
    expect(counts(answer, "blueprints")).toEqual({ 1: 433, 2: 23, 3: 9, 4: 2, 5: 7, 6: 2 });
    expect([counts(answer, "placed"), answer.withoutFaction]).toEqual([{ 1: 249, 3: 12, 5: 1 }, 3]);
    expect(answer.dangling).toMatchObject([
      { id: 65529, resource: "duergarking.utc", path: "FactionID" },
      { id: 65529, resource: "x_yauntiboss.utc" },
    ]);
  });

  test("Lodor's 80 factions have nothing dangling, and fit in 100 columns", async () => {
    const answer = await overview("modules/lodor");
    expect([answer.factions.length, answer.oneWay.length, total(answer, "blueprints"), answer.dangling]).toEqual([
      80,
      63,
      782,
      [],
    ]);
    expect([toPlayers(answer, "hostile").length, toPlayers(answer, "friendly")]).toEqual([74, ["Adventurer"]]);
    expect([counts(answer, "placed"), answer.withoutFaction]).toEqual([{ 1: 1305, 7: 1, 14: 10, 18: 2, 40: 1 }, 25]);
    const { out } = await modscry("factions", "--in", corpus("aurora/modules/lodor"));
    expect(out.split("\n").filter((line) => line.length > 100)).toEqual([]);
  });
});

test("a folder of packed modules is not taken for a module with the stock factions", () => {
  const workspace = inMemory({ "ferry.mod": "not opened", "readme.txt": "Hello" });
  expect(() => factionOverview(workspace)).toThrow("Name a module with --in, such as ferry.mod.");
});

test("the text says first of all where the stock factions stand in", async () => {
  const { out } = await modscry("factions", "--in", fixture("factions/delete-one/rat.utc"));
  expect(out).toMatch(/^There is no repute.fac.*Add a\s+module/s);
});
