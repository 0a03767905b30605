export const [INFINITY, AURORA] = ["Baldur's Gate", "Neverwinter Nights"];
const THEFT = JSON.stringify([{ act: "theft", victim: "fishwife.utc", seenBy: ["guard.utc"] }, { wait: 90 }]);

/** Each address, with something that it must show. */
export const PLACES = {
  [INFINITY]: {
    "loot/rndtre02": "Beach amber 17%",
    "loot/cellar.are": "Containers and actors",
    "loot/pearl.itm": "Giant crab",
    "loot/nobody": "There is no nobody",
    "spawns/quay.are": "Rest ambush",
    "spawns/rdrats": "Wharf rat",
    "tables/strtgold": "mean 35",
    "tables/sprklclr": "4 gold",
    "tables/mastarea": "quay cellar chapel tavern",
    "tables/rndtreas?line=5": "It hides the copy in data/base.bif",
    map: "dead link",
    "file/captain.cre": "In short",
    "file/pearl.itm?show=uses": "rndtres.2da row 1",
    findings: "RNDMAG3",
    files: "mod, not installed",
  },
  [AURORA]: {
    factions: "10 factions, 2 hostile to players",
    [`factions?show=simulator&story=${THEFT}`]: "90 seconds pass",
    bodies: "robe003",
    "bodies/ferryman.utc?phenotype=3": "will not show properly: robe",
    "bodies/pmh0_chest002.plt": "cloth1",
    "file/quay.git?path=Creature List[0].FactionID": "FactionID 5 Ferrymen",
    "file/guard.utc?show=needs": "faction:8 Harbour Watch",
    unused: "Unused",
    "map?area=quay": "Play starts here",
  },
};
