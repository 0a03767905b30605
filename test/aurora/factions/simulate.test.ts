import { expect, test } from "vitest";
import { simulateReputation } from "../../../src/index.ts";
import { answerOf, modscry } from "../../support/cli.ts";
import { corpus, describeCorpus, inMemory } from "../../support/files.ts";
import { creature, fac, field, git, HARBOUR, harbour, thing, utc } from "./support.ts";

const stock = () =>
  inMemory({
    "repute.fac": fac([{ name: "Hermits", global: false }]),
    "mayor.utc": utc(2, field("Plot", "byte", 1)),
    "stray.utc": utc(40),
  });
const play = (...events) => simulateReputation(stock(), events);
const after = ({ factions }, name, towards = "the player") =>
  factions.find((each) => each.name === name && each.towards === towards).after;
const personal = (answer) =>
  Object.fromEntries(answer.personal.map(({ who, after, personal }) => [who, [after, personal]]));
const doubts = (answer) => answer.doubts.map(({ basis, text }) => `${basis}: ${text}`).join("\n");

test.for([
  ["attack", [], 45],
  ["attack", ["Merchant"], 40],
  ["attack", ["Defender"], 0],
  ["attack", ["Hostile"], 45],
  ["attack", ["Merchant", "Merchant", "Hostile"], 40],
  ["attack", ["Commoner"], 0],
  ["attack", ["mayor.utc"], 45],
  ["kill", ["Merchant"], 30],
  ["theft", ["Defender", "Merchant"], 40],
])("%s on a commoner, seen by %s, leaves the faction at %i", ([act, seenBy, expected]) => {
  const answer = play({ act, victim: "Commoner", seenBy });
  expect(after(answer, "Commoner")).toBe(expected);
  expect(personal(answer).Commoner).toEqual([0, -100]);
});

test("a friendly witness turns hostile while its faction stays", () => {
  const answer = play({ act: "attack", victim: "Commoner", seenBy: ["Defender"] });
  expect(answer.personal[1]).toMatchObject({
    who: "Defender",
    before: 50,
    after: 0,
    turnsHostile: true,
    causes: [{ column: "WITFRIB", amount: -100 }],
  });
  expect(after(answer, "Defender")).toBe(50);
});

test.for([
  ["plot", { victim: { who: "Commoner", plot: true } }],
  ["plot in its blueprint", { victim: "mayor" }],
  ["the offender's henchman", { victim: { who: "Commoner", bond: "henchman" } }],
  ["attacked by a DM", { victim: "Commoner", by: { who: "PC", dm: true } }],
])("nothing changes where the victim is %s", ([, event]) => {
  const answer = play({ act: "attack", seenBy: ["Defender"], ...event });
  expect([...answer.factions, ...answer.personal].filter(({ before, after }) => before !== after)).toEqual([]);
  expect(answer.steps[0].ignored).toBeTruthy();
  expect(doubts(answer)).toContain("one source");
});

test("eight unseen attacks take a faction from 50 to 10", () => {
  const turns = (answer) => answer.factions.map(({ actsToHostile }) => actsToHostile);
  expect(turns(play({ act: "attack", victim: "Commoner", times: 3 }))).toEqual([0, 8, null, null, null]);
  expect([7, 8].map((times) => play({ act: "attack", victim: "Commoner", times }).factions[1].turnsHostile)).toEqual([
    false,
    true,
  ]);
});

test("a personal feeling fades in 180 seconds, and the faction's does not", () => {
  const answer = play({ act: "attack", victim: "Commoner" }, { wait: 135 }, { wait: 45 }, { wait: 500 });
  expect(answer.steps.map(({ seconds, shifts }) => [seconds, shifts.at(-1).after])).toEqual([
    [0, 0],
    [135, 20],
    [180, 45],
    [680, 45],
  ]);
  expect(doubts(answer)).toContain("fades evenly");
});

test("after a killing, the same name is another creature", () => {
  const answer = play({ act: "kill", victim: "Commoner" }, { act: "help", victim: "Commoner" });
  expect(answer.personal).toMatchObject([{ killed: false, after: 45, personal: 0 }]);
});

test("a faction that is not global stays, and a witness from one is counted with a doubt", () => {
  expect(after(play({ act: "attack", victim: "Hermits" }), "Hermits")).toBe(50);
  const seen = (witness) => play({ act: "attack", victim: "Commoner", seenBy: [witness] });
  expect(after(seen("Hermits"), "Commoner")).toBe(0);
  expect(doubts(seen("Hermits"))).toContain("sources differ");
  expect(doubts(seen("Defender"))).not.toContain("sources differ");
});

test("each player has a private standing, but a creature answers for its whole faction", () => {
  const act = (by) => ({ act: "attack", victim: "Commoner", by });
  const answer = play(
    act("PC"),
    act({ who: "PC", as: "bard" }),
    act({ who: "Merchant", as: "one" }),
    act({ who: "Merchant", as: "two" }),
  );
  expect(["the player", "bard", "one", "two"].map((who) => after(answer, "Commoner", who))).toEqual([45, 45, 40, 40]);
});

test.for([
  ["henchman", 40, undefined, "no source: A henchman"],
  ["summoned", 40, undefined, "no source: A henchman or summoned"],
  ["dominated", 0, [50, 0], "one source: A dominated"],
  ["charmed", 0, [0, -100], "no source: A charmed"],
])("a Defender who sees it as the player's %s", ([bond, faction, own, doubt]) => {
  const answer = play({ act: "attack", victim: "Commoner", seenBy: [{ who: "Defender", bond, as: "witness" }] });
  expect([after(answer, "Commoner"), personal(answer).witness]).toEqual([faction, own]);
  expect(doubts(answer)).toContain(doubt);
});

test("the victim's own associate is a friendly witness, and a dangling id counts as Hostile", () => {
  const hound = { who: "Hostile", bond: "dominated", master: "Commoner" };
  expect(after(play({ act: "attack", victim: "Commoner", seenBy: [hound] }), "Commoner")).toBe(0);
  expect(play({ act: "help", victim: "stray.utc" }).personal[0].faction).toBe("Hostile");
});

test("the module's own table is used, and a witness faction is moved once", () => {
  const answer = simulateReputation(harbour(), [
    { act: "theft", victim: "quay/fishwife", seenBy: ["guard.utc", "Harbour Watch"] },
  ]);
  expect([after(answer, "Commoner"), after(answer, "Harbour Watch")]).toEqual([50 - 2 - 10, 50 - 5]);
  expect(personal(answer)).toEqual({
    "quay/fishwife": [38 - 30, -30],
    "guard.utc": [25, -20],
    "Harbour Watch": [25, -20],
  });
});

test.for([
  [["--victim", "Ratz"], "Did you mean Rats"],
  [["--victim", "gaurd.utc"], "Did you mean guard.utc"],
  [["--victim", "quay/gose"], "Did you mean goose"],
  [["--victim", "Rats", "--times", "0"], "0 times"],
  [["--victim", "Rats", "--times", "10001"], "limit"],
  [["--victim", "Rats", "--seen-by", "hatch.utd"], "no creature"],
])("simulate %s is refused", async ([args, message]) => {
  const { code, err } = await modscry("factions", "simulate", "attack", ...args, "--in", HARBOUR);
  expect([code, err]).toEqual([2, expect.stringContaining(message)]);
});

describeCorpus("the game's own repadjust.2da", () => {
  test.for(["attack", "theft", "kill", "help"])("gives what the built-in values give for %s", async (act) => {
    for (const witness of ["Defender", "Merchant", "Hostile"]) {
      const args = [
        "factions",
        "simulate",
        act,
        "--victim",
        "Commoner",
        "--seen-by",
        witness,
        "--in",
        corpus("aurora/fac/default"),
      ];
      const [builtIn, real] = [
        await answerOf(...args),
        await answerOf(...args, "--in", corpus("aurora/game-2da/repadjust.2da")),
      ];
      expect([real.sources.length, real.factions, real.personal]).toEqual([2, builtIn.factions, builtIn.personal]);
    }
  });
});

test("a tag that unlike creatures share is refused, and one that like creatures share is not", () => {
  const creatures = [creature(2, "twin"), creature(4, "twin"), creature(3, "something"), creature(3, "something")];
  const area = git({ "Door List": [thing(1)], "Creature List": creatures });
  const workspace = inMemory({ "repute.fac": fac(), "quay.git": area });
  const attack = (victim) => simulateReputation(workspace, [{ act: "attack", victim }]);
  expect(() => attack("quay/twin")).toThrow("differ: Commoner and Defender");
  expect(attack("quay/something").personal[0].faction).toBe("Merchant");
});

test("an act may be typed in any case, and a wrong one is told the right ones", async () => {
  const simulate = (act) => modscry("factions", "simulate", act, "--victim", "Commoner", "--in", HARBOUR);
  expect((await simulate("Theft")).out).toContain("The player steals from Commoner");
  expect((await simulate("steal")).err).toContain("Use attack, theft, kill or help.");
});

test("a grudge that has faded by the end is still told", async () => {
  const args = [
    "factions",
    "simulate",
    "theft",
    "--victim",
    "fishwife.utc",
    "--times",
    "2",
    "--wait",
    "90",
    "--in",
    HARBOUR,
  ];
  expect((await modscry(...args)).out).toMatch(/Hostile at\s+first,\s+but\s+no\s+longer:\s+fishwife/);
});
