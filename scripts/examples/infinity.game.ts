// A ferry harbour: a whole install in small, and a mod for it that has some faults.
import { SPAWN_GROUPS, TABLES, TREASURE_ROWS, treasure } from "./infinity/harbour-tables.ts";
import { are, cre, type Itm, install, itm, type Resources, spl, sto, tlk, twoDa } from "./infinity/write.ts";

const strings = ["<NO TEXT>"];
const say = (text: string): number => strings.push(text) - 1;
const item = (name: string, price: number, more?: Itm): Uint8Array => itm({ name: say(name), price, ...more });
const under = (folder: string, held: Resources): Resources =>
  Object.fromEntries(Object.entries(held).map(([name, content]) => [`${folder}/${name}`, content]));

const DUSK_TO_DAWN = 0xfc003f;
const UNDROPPABLE = 8;

const items = {
  "misc07.itm": item("Gold", 1, { type: 33, stack: 9999 }),
  "herring.itm": item("Smoked herring", 2, { type: 13, stack: 10 }),
  "seaglass.itm": item("Sea glass", 10, { type: 34, stack: 20 }),
  "amber.itm": item("Beach amber", 45, { type: 34, stack: 20 }),
  "pearl.itm": item("Grey pearl", 100, { type: 34, stack: 20 }),
  "grog.itm": item("Healing grog", 75, { type: 9, stack: 5 }),
  "harpoon.itm": item("Harpoon dart", 4, { type: 24, stack: 40 }),
  "oar.itm": item("Stout oar", 3, { type: 26 }),
  "boathook.itm": item("Boathook", 12, { type: 29 }),
  "cutlass.itm": item("Cutlass +1", 900, {
    type: 20,
    effects: [{ opcode: 15, target: 1, timing: 2, parameter1: 1 }],
    abilities: [
      {
        damage: [1, 8, 1, 3],
        effects: [{ opcode: 25, parameter1: 1, parameter2: 2, duration: 12, percent: 25, save: 4 }],
      },
    ],
  }),
  "oilskin.itm": item("Oilskin coat", 60, { type: 2 }),
  "waders.itm": item("Leaky waders", 5, { type: 4 }),
  "spyglass.itm": item("Brass spyglass", 500),
  "tidering.itm": item("Ring of the Turning Tide", 4000, { type: 10 }),
  "scfog.itm": item("Scroll of Sea Fog", 100, { type: 11, stack: 5 }),
  "sccalm.itm": item("Scroll of Calm Water", 200, { type: 11, stack: 5 }),
  "scgale.itm": item("Scroll of Gale", 600, { type: 11, stack: 5 }),
  "claw.itm": item("Claw", 0, { type: 28, flags: 0 }),
  ...Object.fromEntries(["rndtre01", "rndtre02", "rndtre03", "flotsam", "gems"].map((name) => [`${name}.itm`, itm()])),
};

const creatures = {
  "rat.cre": cre({ name: say("Wharf rat"), xp: 7, power: 3, items: ["RNDTRE01"] }),
  "crab.cre": cre({ name: say("Giant crab"), xp: 270, power: 30, items: ["CLAW", "GEMS"] }),
  "lookout.cre": cre({
    name: say("Lookout"),
    xp: 35,
    power: 6,
    gold: 2,
    items: [{ item: "HARPOON", count: 6 }, "RNDTRE01"],
  }),
  "smuggler.cre": cre({ name: say("Smuggler"), xp: 65, power: 9, gold: 6, items: ["BOATHOOK", "RNDTRE02"] }),
  "captain.cre": cre({
    name: say("Smuggler captain"),
    xp: 650,
    power: 40,
    gold: 40,
    items: ["CUTLASS", { item: "OILSKIN", flags: UNDROPPABLE }, "RNDTRE02", "RNDTRE03"],
  }),
  "ferryman.cre": cre({ name: say("Ferryman"), xp: 15, power: 2, gold: 3, items: ["OAR"] }),
  "spirgull.cre": cre({ name: say("Spirit gull"), power: 4 }),
  "spirseal.cre": cre({ name: say("Spirit seal"), power: 8 }),
};

const ways = (...areas: string[]) => areas.map((to) => ({ name: `To ${to.toLowerCase()}`, to, entrance: "Door" }));
const entrances = ["Door"];

const areas = {
  "quay.are": are({
    script: "QUAY",
    entrances,
    travel: ways("TAVERN", "CHAPEL", "MARSH"),
    actors: [
      { name: "Ferryman", cre: "FERRYMAN" },
      { name: "Lookout", cre: "LOOKOUT" },
    ],
    containers: [
      { name: "Fish barrel", type: 11, items: [{ item: "HERRING", count: 4 }, "RNDTRE01"] },
      { name: "Lost luggage", items: ["FLOTSAM", "RNDTRE02"] },
    ],
    points: [
      { name: "Under the pier", entries: ["RDRats", "RDSmugg"], difficulty: 2, maximum: 8, day: 20, night: 60 },
      { name: "Slipway", entries: ["CRAB"], difficulty: 3, maximum: 3, day: 50, schedule: DUSK_TO_DAWN },
    ],
    rest: { name: "Night watch", entries: ["RDRats", "RDSmugg"], maximum: 6, day: 2, night: 6 },
  }),
  "tavern.are": are({ script: "TAVERN", entrances, travel: ways("QUAY", "CELLAR") }),
  "cellar.are": are({
    entrances,
    travel: ways("TAVERN"),
    actors: [
      { name: "Captain", cre: "CAPTAIN" },
      { name: "Smuggler", cre: "SMUGGLER" },
      { name: "Smuggler", cre: "SMUGGLER" },
    ],
    containers: [{ name: "Strongbox", items: ["RNDTRE03", "GEMS", "SPYGLASS"] }],
    rest: { entries: ["RDRats"], maximum: 8, day: 10 },
  }),
  "chapel.are": are({ entrances, travel: ways("QUAY") }),
  "marsh.are": are({
    script: "MARSH",
    entrances,
    travel: ways("QUAY", "WRECK"),
    points: [{ name: "Mudflats", entries: ["RDCrabs", "RDRats"], difficulty: 4, day: 75 }],
  }),
  "wreck.are": are({
    entrances,
    travel: ways("MARSH"),
    containers: [{ name: "Hold", type: 12, items: ["FLOTSAM", "FLOTSAM"] }],
  }),
  // The pocket plane. An area of this name is also how Baldur's Gate II: Enhanced Edition is recognised.
  "oh6000.are": are(),
};

const EMPTY_DIALOG = "DLG V1.0".padEnd(0x34, "\0");
const EMPTY_SCRIPT = "SC\nSC\n";

const stores = {
  "anchor.sto": sto({
    name: say("The Dragging Anchor"),
    type: 1,
    flags: 0x40,
    tavernRumours: "GOSSIP",
    drinks: [
      { name: say("Small beer"), price: 1, rumour: 5 },
      { name: say("Ferry stout"), price: 3, rumour: 25 },
      { name: say("Untaxed brandy"), price: 12, rumour: 60 },
    ],
  }),
  "shrine.sto": sto({
    name: say("Chapel of the Tides"),
    type: 3,
    flags: 0x32,
    templeRumours: "GOSSIP",
    stock: ["GROG", "SCCALM"],
    cures: [{ spell: "SEALEGS", price: 50 }],
  }),
  "chandler.sto": sto({
    name: say("Ship's chandler"),
    flags: 3,
    markup: 150,
    stock: ["OAR", "BOATHOOK", "OILSKIN", "SPYGLASS"],
  }),
  "sealegs.spl": spl({ name: say("Sea Legs") }),
  "gossip.dlg": EMPTY_DIALOG,
};

const scripts = { "quay.bcs": EMPTY_SCRIPT, "tavern.bcs": EMPTY_SCRIPT, "marsh.bcs": EMPTY_SCRIPT };

const mod = {
  "setup-wreckers.tp2": [
    "BACKUP ~wreckers/backup~",
    "AUTHOR ~modscry~",
    "",
    "BEGIN ~Wreckers~",
    "COPY ~wreckers/copy~ ~override~",
    "",
  ].join("\r\n"),
  ...under("wreckers/copy", {
    // Faults: RNDMAG3 is a character short, and PERL is a typo for PEARL.
    "rndtreas.2da": treasure(
      TREASURE_ROWS.with(
        1,
        "AVERAGE RNDMAG3 RNDMAG02x2 PEARLx2 020x2 012x2 LANTERN 012x2 AMBERx2 PERL AMBER RNDSCR02x2 RNDMAG02",
      ),
    ),
    // Fault: WREKER is a typo for WRECKER.
    "spawngrp.2da": twoDa(
      "RDRats RDSmugg RDCrabs RDWreck",
      SPAWN_GROUPS.map((row, at) => `${row} ${["45", "WRECKER", "WREKER"][at] ?? "*"}`),
      "0",
    ),
    "lantern.itm": itm({ name: say("False lantern"), price: 30 }),
    // Fault: the treasure is in no slot.
    "wrecker.cre": cre({
      name: say("Wrecker"),
      xp: 120,
      power: 15,
      gold: 9,
      items: ["LANTERN", "RNDTRE03"],
      slots: { 21: 0 },
    }),
    // Faults: the marsh has no such entrance, and there is no group RDGHOST.
    "cove.are": are({
      entrances,
      travel: [{ name: "Cliff path", to: "MARSH", entrance: "Cliff" }],
      actors: [{ name: "Wrecker", cre: "WRECKER" }],
      points: [{ name: "Beacon", entries: ["RDWreck"], difficulty: 3, maximum: 4, day: 10, night: 90 }],
      rest: { entries: ["RDGHOST"], day: 5 },
    }),
  }),
};

export const files: Resources = {
  ...under("infinity", {
    ...install({ ...TABLES, ...items, ...creatures, ...areas, ...stores, ...scripts }),
    "lang/en_US/dialog.tlk": tlk(strings),
    "override/donarumr.2da": twoDa("VALUE", ["RUMORRATE 4"], "0"),
  }),
  ...under("infinity-mod", mod),
};
