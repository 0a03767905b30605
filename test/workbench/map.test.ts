import { expect, test } from "vitest";
import { are, install } from "../../scripts/examples/infinity/write.ts";
import { areaMap } from "../../src/operations/requests/area-map/area-map.ts";
import { inMemory, scratch, under } from "../support/files.ts";
import { follow, pageTest, pick, seriousViolations, textOf, visit } from "./browser.ts";
import { gffJson } from "./modules.ts";

const [TO_DOOR, TO_WAYPOINT] = [1, 2];
const door = (Tag, LinkedTo, LinkedToFlags = TO_DOOR) => ({ Tag, LinkedTo, LinkedToFlags });
const CONTENTS = {
  town: { "Door List": [door("inn_front", "inn_exit"), door("well", "WP_CAVE", TO_WAYPOINT), door("shed", "nowhere")] },
  inn: { "Door List": [door("inn_exit", "inn_front")] },
  cave: { WaypointList: [{ Tag: "WP_CAVE" }] },
  jail: { WaypointList: [{ Tag: "WP_JAIL" }], "Door List": [door("cell", "WP_YARD", TO_WAYPOINT)] },
  yard: { WaypointList: [{ Tag: "WP_YARD" }] },
  attic: { "Door List": [door("hatch", "inn_exit")] },
};
const MODULE = {
  "module.ifo.json": gffJson("IFO", {
    Mod_Entry_Area: "town",
    Mod_Area_list: Object.keys(CONTENTS).map((Area_Name) => ({ Area_Name })),
  }),
  "arrest.nss": 'void main() { JumpToObject(GetWaypointByTag("WP_JAIL")); }',
  ...Object.fromEntries(
    Object.entries(CONTENTS).flatMap(([name, fields]) => [
      [`${name}.are.json`, gffJson("ARE", { Name: { 0: `The ${name}` } })],
      [`${name}.git.json`, gffJson("GIT", fields)],
    ]),
  ),
};
const accessOf = ({ areas }) => Object.fromEntries(areas.map(({ name, access }) => [name, access]));

test("an area is reached on foot, perhaps by a script, or not at all, whatever leads out of it", () => {
  expect(accessOf(areaMap(inMemory(MODULE)))).toEqual({
    town: "start",
    inn: "walk",
    cave: "walk",
    jail: "script",
    yard: "script",
    attic: "none",
  });
});

test("an area that cannot be read is named, since ways to it look dead", () => {
  const { gaps, ways } = areaMap(inMemory({ ...MODULE, "cave.git.json": "{" }));
  expect(gaps).toEqual([expect.stringContaining("cave")]);
  expect(ways.filter(({ to }) => to === null).map(({ name }) => name)).toEqual(["well", "shed"]);
});

test("a Baldur's Gate exit is dead where its area or its entrance is missing", () => {
  const exit = (destination, entrance) => ({ to: destination, entrance });
  const files = {
    ...under("game", install({ "quay.are": are(), "far.are": are() })),
    "game/override/quay.are": are({ travel: [exit("cove", "beach"), exit("reef", "rock"), exit("gone", "door")] }),
    "game/override/cove.are": are({ entrances: ["Beach"] }),
    "game/override/reef.are": are(),
  };
  const map = areaMap(inMemory(files, ["game"]));
  expect(map.ways.map(({ to }) => to)).toEqual(["cove", null, null]);
  expect(accessOf(map)).toEqual({ quay: "start", cove: "walk", reef: "none" });
});

pageTest("the map draws each area apart, marks what is wrong, and leads to a dead door's field", async (page) => {
  await pick(page, scratch(MODULE));
  await visit(page, "map");
  const boxes = await page
    .locator(".regions rect")
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  expect([boxes.length, boxes.filter((a) => boxes.some((b) => overlap(a, b)))]).toEqual([6, []]);
  // The town and the inn lead to each other; the well, the cell and the hatch go one way.
  expect([await page.locator("polyline").count(), await page.locator("polyline[marker-end]").count()]).toEqual([4, 3]);
  expect(await page.locator(".regions .none title").textContent()).toBe("The attic");
  expect(await page.locator(".start .dead").textContent()).toBe("1");
  await follow(page, "The jail");
  expect(await textOf(page, "[aria-label='The jail']")).toContain("arrest.nss names WP_JAIL");
  expect(await seriousViolations(page)).toEqual([]);
  await follow(page, "shed");
  expect(await textOf(page, ".wanted")).toBe("LinkedTo nowheremissing");
});
