import { createHash } from "node:crypto";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { parseKey as parseAuroraKey } from "../../src/aurora/formats/key.ts";
import { sourceOf } from "../../src/core/bytes.ts";
import { cat, listResources } from "../../src/index.ts";
import { parseKey } from "../../src/infinity/formats/key.ts";
import { open } from "../../src/node/index.ts";
import { corpus, describeCorpus, filesUnder, read } from "../support/files.ts";

const digest = (kind, workspace, name) =>
  createHash(kind)
    .update(workspace.read(workspace.require(name)))
    .digest("hex");

describeCorpus("real installs", () => {
  test.for([
    ["bg1", "bg1", "Baldur's Gate + Tales of the Sword Coast", 159, 16694],
    ["bg2", "bg2", "Baldur's Gate II + Throne of Bhaal", 182, 41793],
    ["bgee", "bgee", "Baldur's Gate: Enhanced Edition", 82, 37341],
    ["bg2ee", "bg2ee", "Baldur's Gate II: Enhanced Edition", 191, 62570],
    ["iwd", "iwd", "Icewind Dale + Heart of Winter + Trials of the Luremaster", 268, 19992],
  ])("%s is detected, and its KEY is read whole", ([folder, id, title, bifs, entries]) => {
    const workspace = open(corpus(`infinity/${folder}`));
    expect(workspace.game).toEqual({ id, title, basis: "detected" });
    const key = parseKey(sourceOf(read(workspace.layers.at(-1).path)));
    expect([key.bifs.length, key.index.count]).toEqual([bifs, entries]);
  });

  test.for([
    ["bg1", "AR3802.WED", 1742, "d5d08e658bf7c014"],
    ["bg2", "AR0714.WED", 4084, "6c641492c0624de1"],
    ["bg2ee", "AR5013.WED", 37964, "134fe517e6122d00"],
    ["iwd", "AR3603.WED", 3850, "6a993189b42652ba"],
  ])("%s gives %s through its BIF", ([folder, name, size, hash]) => {
    const workspace = open(corpus(`infinity/${folder}`));
    expect([workspace.require(name).size(), digest("sha256", workspace, name).slice(0, 16)]).toEqual([size, hash]);
  });

  test("an unknown game is assumed, and its talk table read", () => {
    const { game, talk } = open(corpus("infinity/gemrb-demo"));
    expect([game.basis, talk.text(109), talk.isPastEnd(114), talk.isPastEnd(115)]).toEqual([
      "assumed",
      "Rabbit",
      false,
      true,
    ]);
  });

  test("a dedicated server's install lists what it does not hold", () => {
    const workspace = open(corpus("aurora/install-ee"));
    const key = parseAuroraKey(sourceOf(read(corpus("aurora/install-ee/data/nwn_base.key"))));
    expect([
      key.bifs.length,
      key.index.count,
      ...["mdl", "plt", "2da"].map((type) => workspace.names(type).length),
    ]).toEqual([20, 99856, 32832, 1565, 600]);
    expect(digest("sha1", workspace, "phenotype.2da")).toBe("53b8e1ab9a446d0ffe14a563218c2a67d86145f3");
    const { resources } = listResources(workspace);
    expect(resources.find(({ name }) => name === "appearance.2da")).toMatchObject({
      size: null,
      layer: "data/pkg0.bif",
    });
    expect(resources.filter(({ layer, size }) => layer === "data/pkg7.bif" && size === 0)).toHaveLength(4993);
    expect(workspace.notices).toHaveLength(1);
  });

  test.for([
    ["DockerDemo.mod", 14],
    ["test_module.mod", 23],
    ["acn.hak", 18],
    ["Grim3blueprints.hak", 110],
    ["erf_test.erf", 4],
    ["grim3_empty.hak", 0],
  ])("%s has %i entries", ([name, count]) => {
    expect(open(corpus(`aurora/erf/${name}`)).names()).toHaveLength(count);
  });

  test("a hak's class is named by its own talk table", () => {
    const workspace = open([corpus("aurora/erf/__morninglord.hak"), corpus("aurora/tlk/morninglord.tlk")]);
    const classes = workspace.table("classes");
    expect(workspace.talk.text(classes.integer(classes.row("39"), "Name"))).toBe("Morninglord of Lathander");
    expect(cat(workspace, "morninglord.tlk").entries).toHaveLength(29);
  });

  test("every file opens, with all that it holds, apart from the empty ones and three that are not what they seem", () => {
    const isData = (name) => /\.(2da|tlk|cre|are|itm|sto|json|ut.|git|gic|itp|ifo|fac|bic|dlg|jrl)$/i.test(name);
    const refused = [];
    let opened = 0;
    for (const file of filesUnder(corpus()).filter((each) => isData(each) || /\.(key|sav|mod|hak|erf)$/i.test(each)))
      try {
        // Some of the mods' tables have no signature to tell their game by.
        const workspace = open(file, { engine: file.includes("mods") ? "infinity" : undefined });
        for (const name of workspace.names()) {
          const resource = workspace.require(name);
          if ((resource.storage === "entry" && !resource.size()) || resource.layer.role === "override") continue;
          if (isData(name)) cat(workspace, name);
          else workspace.read(resource);
          opened++;
        }
      } catch (error) {
        expect(error.name, error.stack).toBe("ModscryError");
        refused.push(read(file).length === 0 ? "empty" : basename(file));
      }
    expect(refused).toEqual(["nwn2_v11.hak", "iprp_spells past.2da", ...Array(6).fill("empty"), "dualfc.2da"]);
    expect(opened).toBeGreaterThan(4000);
  });
});
