import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { installFiles } from "../../scripts/examples/aurora/install.ts";
import { assemble } from "../../src/core/output.ts";
import { convert, memoryFiles, mergePaths } from "../../src/index.ts";
import { aurora, factionFile, file, gff, linesOf, textOf } from "../files/support.ts";
import { modscry } from "../support/cli.ts";
import { bytesOf, read, scratch } from "../support/files.ts";
import { area, creature, factionAt, factions, json, placed, plain } from "./support.ts";

/** Each side is the base with its own files laid over it; null removes one. */
function filesOf(base, ours, theirs) {
  const trees = Object.entries({ base, ours: { ...base, ...ours }, theirs: { ...base, ...theirs } });
  return Object.fromEntries(
    trees.flatMap(([tree, files]) =>
      Object.entries(files).flatMap(([name, content]) => (content ? [[`${tree}/${name}`, bytesOf(content)]] : [])),
    ),
  );
}

function merged(base, ours, theirs, options = { moveConflicts: true }) {
  const { outputs, files } = mergePaths(
    memoryFiles(filesOf(base, ours, theirs)),
    "base",
    ["ours", "theirs"],
    "out",
    options,
  );
  const out = outputs && Object.fromEntries(outputs.map((output) => [output.file.slice(4), assemble(output.pieces())]));
  return { out, conflicts: files.flatMap((each) => each.conflicts), warnings: files.flatMap((each) => each.warnings) };
}

const placeables = (...rows) =>
  aurora("Label ModelName", ...rows.map((row) => (row ? `${row} plc_${row}` : "**** ****")));
const blueprint = (Appearance) => gff("UTP ", { Appearance });

describe("numbers are followed", () => {
  test("each side's creature stays in that side's new faction", () => {
    const side = (name) => ({ "repute.fac": factions(name), [`${name}.utc`]: creature(name, 5) });
    const { out } = merged({ "repute.fac": factions() }, side("gulls"), side("crabs"), {});
    expect(["gulls", "crabs"].map((name) => factionAt(out["repute.fac"], plain(out[`${name}.utc`]).FactionID))).toEqual(
      ["gulls", "crabs"],
    );
  });

  test("a new guard follows a faction that the other side's removal moved, and a new rat is a conflict", () => {
    const [base, ours] = [
      { "repute.fac": factions("Rats", "Watch", "Cats") },
      { "repute.fac": factions("Watch", "Cats") },
    ];
    expect(plain(merged(base, ours, { "guard.utc": creature("guard", 6) }).out["guard.utc"]).FactionID).toBe(5);
    expect(merged(base, ours, { "rat.utc": creature("rat", 5) }).conflicts).toMatchObject([{ kind: "reference" }]);
  });

  test("two new homes for a removed faction's member are a conflict, though one has the old id", () => {
    const side = (id) => ({ "repute.fac": factions("Rats", "Cats"), "guard.utc": creature("guard", id, { Gold: id }) });
    const base = { "repute.fac": factions("Rats", "Watch", "Cats"), "guard.utc": creature("guard", 6, { Gold: 5 }) };
    expect(merged(base, side(6), side(5)).conflicts).toMatchObject([{ kind: "reference" }]);
  });

  test("a moved string is followed by tables and blueprints", () => {
    const talk = (...texts) =>
      convert(file("a.tlk.json", JSON.stringify({ language: 0, entries: texts.map((text, id) => ({ id, text })) })));
    const name = (strref) => gff("UTI ", { LocalizedName: ["cexolocstring", { strref, strings: [] }] });
    const { out } = merged(
      { "own.tlk": talk("Rope") },
      { "own.tlk": talk("Rope", "Oar"), "oar.uti": name(16777217) },
      { "own.tlk": talk("Cord", "Net"), "net.uti": name(16777217), "feat.2da": aurora("LABEL FEAT", "Net 16777217") },
    );
    expect(JSON.parse(textOf(convert(file("a.tlk", out["own.tlk"])))).entries.map(({ text }) => text)).toEqual([
      "Cord",
      "Oar",
      "Net",
    ]);
    expect(["oar.uti", "net.uti"].map((each) => plain(out[each]).LocalizedName.strref)).toEqual([16777217, 16777218]);
    expect(linesOf(out["feat.2da"])[1]).toBe("Net 16777218");
  });

  test("a script's constant is pointed out, and a number in models' names stops the merge", () => {
    const feats = (name) => ({ "feat.2da": aurora("LABEL", "Alert", ...(name ? [name] : [])) });
    const script = { "fly.nss": "const int FEAT_FLY = 1;\n" };
    expect(merged(feats(), feats("Swim"), { ...feats("Fly"), ...script }).warnings).toEqual([
      expect.stringMatching(/fly.nss:1: if FEAT_FLY .* to 2/),
    ]);
    const bodies = [[], ["Horse 1"], ["Wings 2"]].map((rows) => ({
      "phenotype.2da": aurora("Label Name", "Normal 0", ...rows),
    }));
    expect(merged(...bodies).conflicts).toMatchObject([{ kind: "reference" }]);
    expect(merged(...bodies, { moveConflicts: true, leaveReferences: true }).out).not.toBeNull();
  });
});

describe("a resource that the other side has come to use", () => {
  const cat = (name) => creature("cat", 1, { TemplateResRef: ["resref", name] });
  const swarm = { "swarm.ute": gff("UTE ", { CreatureList: [{ ResRef: ["resref", "cat"] }] }) };

  test("is followed where it was renamed, with that side's edit to it", () => {
    const edited = creature("cat", 2, { TemplateResRef: ["resref", "cat"] });
    const { out } = merged(
      { "cat.utc": cat("cat") },
      { "cat.utc": null, "kitty.utc": cat("kitty") },
      { ...swarm, "cat.utc": edited },
    );
    expect(Object.keys(out).sort()).toEqual(["kitty.utc", "swarm.ute"]);
    expect([plain(out["swarm.ute"]).CreatureList, plain(out["kitty.utc"])]).toEqual([
      [{ ResRef: "kitty" }],
      { Tag: "cat", FactionID: 2, TemplateResRef: "kitty" },
    ]);
  });

  test("is a conflict where it was deleted", () => {
    expect(merged({ "cat.utc": cat("cat"), "a.nss": "x" }, { "cat.utc": null }, swarm).conflicts).toMatchObject([
      { kind: "reference" },
    ]);
  });
});

test("comments stay with their objects, though both sides' GICs are alike", () => {
  const both = (...objects) => ({
    "a.git": area(...objects.map(([name, X]) => placed(name, X))),
    "a.gic": gff("GIC ", { "Placeable List": objects.map(([, , Comment = ""]) => ({ Comment })) }),
  });
  const [well, cart] = [
    ["well", 1],
    ["cart", 2, "Stolen"],
  ];
  const { out } = merged(both(well, cart), both(["new", 3], well, cart), both(["other", 4], well, cart));
  const comments = plain(out["a.gic"])["Placeable List"].map(({ Comment }) => Comment);
  expect(plain(out["a.git"])["Placeable List"].map(({ Tag }, at) => `${Tag} ${comments[at]}`.trim())).toEqual([
    "new",
    "other",
    "well",
    "cart Stolen",
  ]);
});

test("files are added, removed, moved and merged by line, and a removal of a changed one is a conflict", () => {
  const base = { "a.nss": "one\r\ntwo\r\nthree\r\n", "old.nss": "x", "b.utc": creature("b", 1) };
  const ours = { "a.nss": "ONE\r\ntwo\r\nthree\r\n", "old.nss": null, "b.utc": null, "npc/b.utc": creature("b", 1) };
  const { out } = merged(base, ours, { "a.nss": "one\ntwo\nTHREE\n", "new.nss": "y", "b.utc": creature("b", 2) });
  expect(Object.keys(out).sort()).toEqual(["a.nss", "new.nss", "npc/b.utc"]);
  expect([textOf(out["a.nss"]), plain(out["npc/b.utc"]).FactionID]).toEqual(["ONE\r\ntwo\r\nTHREE\r\n", 2]);
  expect(merged(base, ours, { "old.nss": "z" })).toMatchObject({ out: null, conflicts: [{ kind: "removal" }] });
});

test("archives and JSON sources merge into either", async () => {
  const side = (name, form) => ({ [`repute.fac${form}`]: factions(name), [`${name}.utc${form}`]: creature(name, 5) });
  const sources = Object.fromEntries(
    Object.entries(side("crabs", ".json")).map(([name, bytes]) => [name, json(bytes)]),
  );
  const cwd = scratch(filesOf({ "repute.fac": factions() }, side("gulls", ""), { "repute.fac": null, ...sources }));
  for (const tree of ["base", "ours"]) await modscry("pack", tree, "-o", `${tree}.erf`, { cwd });
  expect((await modscry("merge", "base.erf", "ours.erf", "theirs", "-o", "all.erf", { cwd })).out).toMatch(
    /crabs.utc.json, FactionID: 5 → 6/,
  );
  await modscry("unpack", "all.erf", "-o", "all", { cwd });
  expect(plain(read(join(cwd, "all/crabs.utc"))).FactionID).toBe(6);
  await modscry("merge", "base.erf", "theirs", "ours.erf", "-o", "src", { cwd });
  expect(readdirSync(join(cwd, "src"))).toEqual(["crabs.utc.json", "gulls.utc.json", "repute.fac.json"]);
  expect(JSON.parse(textOf(read(join(cwd, "src/gulls.utc.json")))).FactionID.value).toBe(6);
});

describe("merge --haks", () => {
  async function haksMerged(moduleFiles) {
    const game = installFiles({ base: { "placeables.2da": bytesOf(placeables("barrel")) } });
    const cwd = scratch({
      ...Object.fromEntries(Object.entries(game).map(([path, bytes]) => [`game/${path}`, bytes])),
      ...moduleFiles,
      "module/module.ifo": gff("IFO ", { Mod_HakList: [{ Mod_Hak: "docks" }, { Mod_Hak: "farm" }] }),
      ...{ "docks/placeables.2da": placeables("barrel", "post"), "docks/post.utp": blueprint(1) },
      ...{
        "farm/placeables.2da": placeables("barrel", "hive"),
        "farm/hive.utp": blueprint(1),
        "farm/keg.utp": blueprint(0),
      },
    });
    for (const hak of ["docks", "farm"]) await modscry("pack", hak, "-o", `${hak}.hak`, { cwd });
    const inputs = ["module", "docks.hak", "farm.hak", "game"].flatMap((path) => ["--in", path]);
    const { code, out } = await modscry("merge", "--haks", "--move-conflicts", ...inputs, "-o", "top", { cwd });
    const rows = linesOf(read(join(cwd, "top/placeables.2da"))).map((line) => line.split(" ")[0]);
    const copies = ["post", "hive", "keg"].filter((name) => existsSync(join(cwd, `top/${name}.utp`)));
    return {
      code,
      out,
      rows: rows.slice(1),
      copies: copies.map((name) => [name, plain(read(join(cwd, `top/${name}.utp`))).Appearance]),
    };
  }

  test("writes corrected copies of the moved hak's blueprints, and names their hak", async () => {
    const result = await haksMerged({});
    expect(result).toMatchObject({ code: 0, rows: ["barrel", "post", "hive"], copies: [["hive", 2]] });
    expect(result.out).toMatch(/hive.utp: a corrected copy. From farm.hak/);
  });

  const script = {
    "module/sow.nss": 'void main() { CreateObject(OBJECT_TYPE_PLACEABLE, "hive", GetLocation(OBJECT_SELF)); }',
  };

  test("moves the hak that the module does not use", async () => {
    expect(await haksMerged(script)).toMatchObject({ rows: ["barrel", "hive", "post"], copies: [["post", 2]] });
  });

  test("keeps today's meaning of a number that the module holds", async () => {
    expect((await haksMerged({ ...script, "module/own.utp": blueprint(1) })).rows).toEqual(["barrel", "post", "hive"]);
  });
});

// The oracle knows factions and rows by a secret, and numbers only when it writes a side's files.
test("after random edits, every object has the faction and row that its author gave it, or there is a conflict", () => {
  const kinds = [
    "faction",
    "row",
    "blueprint",
    "place",
    "unplace",
    "reassign",
    "dropFaction",
    "blankRow",
    "renameFaction",
    "renameRow",
  ];
  const edits = fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(99), fc.nat(99), fc.nat(99)), { maxLength: 5 });
  const start = {
    factions: ["Rats", "Watch", "Cats"].map((name, at) => ({ secret: name, name, feeling: 20 + at })),
    rows: ["barrel", "crate", "well"].map((name) => ({ secret: name, name })),
    objects: [0, 1, 2, 3].map((X) => ({
      tag: `old${X}`,
      X,
      isPlaced: X > 0,
      faction: ["Rats", "Watch", "Cats"][X % 3],
      row: ["barrel", "crate"][X % 2],
    })),
  };
  const edited = (steps, side) => {
    const world = structuredClone(start);
    for (const [step, [kind, a, b, c]] of steps.entries()) {
      const [name, rows] = [`${side}${step}`, world.rows.filter(Boolean)];
      const [faction, row, object] = [
        world.factions[a % world.factions.length],
        rows[b % rows.length],
        world.objects[c % world.objects.length],
      ];
      if (kind === "faction") world.factions.push({ secret: name, name, feeling: (side === "o" ? 60 : 70) + step });
      if (kind === "row")
        world.rows[world.rows.includes(null) ? world.rows.indexOf(null) : world.rows.length] = { secret: name, name };
      if (kind === "blueprint" || kind === "place")
        world.objects.push({
          tag: name,
          X: (side === "o" ? 10 : 20) + step,
          isPlaced: kind === "place",
          faction: faction.secret,
          row: row.secret,
        });
      if (kind === "unplace" && world.objects.length > 1)
        world.objects = world.objects.filter((each) => each !== object);
      if (kind === "reassign") Object.assign(object, { faction: faction.secret, row: row.secret });
      if (kind === "renameFaction") faction.name = name;
      if (kind === "renameRow") row.name = name;
      if (kind === "dropFaction" && world.factions.length > 1) {
        world.factions = world.factions.filter((each) => each !== faction);
        for (const each of world.objects) if (each.faction === faction.secret) each.faction = world.factions[0].secret;
      }
      if (kind === "blankRow" && rows.length > 1 && world.objects.every((each) => each.row !== row.secret))
        world.rows[world.rows.indexOf(row)] = null;
    }
    return world;
  };
  const treeOf = ({ factions, rows, objects }) => {
    const numbers = ({ faction, row }) => ({
      Faction: 5 + factions.findIndex(({ secret }) => secret === faction),
      Appearance: rows.findIndex((each) => each?.secret === row),
    });
    return {
      "old0.utp": null,
      "repute.fac": factionFile(
        factions.map(({ name }) => name),
        Object.fromEntries(factions.map(({ name, feeling }) => [`${name}>PC`, feeling])),
      ),
      "placeables.2da": aurora(
        "Label ModelName",
        ...rows.map((row) => (row ? `${row.name} plc_${row.secret}` : "**** ****")),
      ),
      "a.git": area(
        ...objects.filter(({ isPlaced }) => isPlaced).map((each) => placed(each.tag, each.X, numbers(each))),
      ),
      ...Object.fromEntries(
        objects
          .filter(({ isPlaced }) => !isPlaced)
          .map((each) => [`${each.tag}.utp`, gff("UTP ", { Tag: each.tag, ...numbers(each) })]),
      ),
    };
  };

  let [clean, all] = [0, 0];
  fc.assert(
    fc.property(edits, edits, (ourSteps, theirSteps) => {
      const sides = [edited(ourSteps, "o"), edited(theirSteps, "t")];
      const { out } = merged(...[start, ...sides].map(treeOf));
      all++;
      if (!out) return;
      clean++;
      const blueprints = Object.keys(out).filter((name) => name.endsWith(".utp"));
      const found = [...plain(out["a.git"])["Placeable List"], ...blueprints.map((name) => plain(out[name]))];
      const newest = (old, versions) => versions.find((each) => each !== old) ?? old;
      const nameOf = (list, secret) => {
        const [old, ...own] = [start, ...sides].map(
          (world) => world[list].find((each) => each?.secret === secret)?.name,
        );
        return newest(old, own.filter(Boolean));
      };
      const expected = [...new Set(sides.flatMap(({ objects }) => objects.map(({ tag }) => tag)))].flatMap((tag) => {
        const [old, ...own] = [start, ...sides].map(({ objects }) => objects.find((each) => each.tag === tag));
        if (old && own.includes(undefined)) return [];
        const secret = (field) =>
          newest(
            old?.[field],
            own.filter(Boolean).map((each) => each[field]),
          );
        return `${tag} ${nameOf("factions", secret("faction"))} ${nameOf("rows", secret("row"))}`;
      });
      const rows = linesOf(out["placeables.2da"]).slice(1);
      const actual = found.map(
        ({ Tag, Faction, Appearance }) =>
          `${Tag} ${factionAt(out["repute.fac"], Faction)} ${rows[Appearance].split(" ")[0]}`,
      );
      expect(actual.sort()).toEqual(expected.sort());
    }),
    { numRuns: Number(process.env.MODSCRY_FUZZ_RUNS ?? 300) },
  );
  expect(clean / all).toBeGreaterThan(0.6);
});
