// What a modder first wants to know of a record, in words.
import type { GameId } from "../../core/engine.ts";
import { groupBy } from "../../core/maps.ts";
import { counted } from "../../core/words.ts";
import { diceWords, effectWords, signed } from "./effect-words.ts";
import { type Field, type Fields, fieldText, namedBits, numberOf, recordsIn } from "./fields.ts";
import { each, joined, line, type SummaryLine, values } from "./summary-lines.ts";

type Summary = (fields: Fields, game: GameId) => SummaryLine[];

function effectText(effect: Fields, game: GameId, when = ""): string {
  const { chance, text } = effectWords(effect, game);
  const target = [2, 0].includes(numberOf(effect.target)) || !when ? "" : `on ${fieldText(effect.target)}`;
  const start = [when, target, chance].filter(Boolean).join(", ");
  return start ? `${start}: ${text}` : text;
}

function abilities(
  fields: Fields,
  game: GameId,
  describe: (ability: Fields) => [string, string, string],
): SummaryLine[] {
  return recordsIn(fields.abilities).flatMap((ability, at) => {
    const [[label, text, when], path] = [describe(ability), `abilities[${at}]`];
    return [
      { label, text, path },
      ...each(ability, "effects", "", (effect) => effectText(effect, game, when), `${path}.`),
    ];
  });
}

function itemAbility(ability: Fields): [string, string, string] {
  const { type, damageType, damageBonus, thac0Bonus } = ability;
  if (type !== "melee" && type !== "ranged" && type !== "launcher")
    return [String(type), values(ability, "target range charges") || "no target", "on use"];
  const damage = `${diceWords(ability, numberOf(damageBonus))} ${damageType === "none" ? "damage" : damageType}`;
  const toHit = thac0Bonus !== 0 && `${signed(numberOf(thac0Bonus))} to hit`;
  return [type, joined(damage, toHit, values(ability, "speed range charges")), "on hit"];
}

const held = ({ item, quantity }: Fields): string => `${item}${numberOf(quantity) > 1 ? ` × ${quantity}` : ""}`;
const at = ({ name, x, y }: Fields): string => `${name} at ${x}, ${y}`.trim();

function spellList(spells: readonly Fields[]): string {
  const alike = [...groupBy(spells, ({ spell }) => spell)];
  return alike.map(([spell, { length }]) => (length > 1 ? `${spell} × ${length}` : spell)).join(", ");
}

const TRUE_CLASS = 0x40000000;
const hasKit = ({ kit }: Fields): boolean => numberOf(kit) !== TRUE_CLASS;

const SCRIPTS = "override class race general default team combat movement".replace(/\w+/g, "$&Script");

const SUMMARIES: Readonly<Record<string, Summary>> = {
  itm: (item, game) => [
    ...line("name", item.name ?? item.unidentifiedName),
    ...line("item", joined(String(item.type), values(item, "price weight enchantment lore stackSize"))),
    ...line("flags", namedBits(item.flags)),
    ...line(
      "needs",
      values(
        item,
        "minLevel minStrength minDexterity minConstitution minIntelligence minWisdom minCharisma proficiency",
      ).replaceAll("min ", ""),
    ),
    ...each(item, "effects", "equipped", (effect) => effectText(effect, game)),
    ...abilities(item, game, itemAbility),
  ],
  spl: (spell, game) => [
    ...line("name", spell.name),
    ...line("spell", `${spell.type}, level ${spell.level}`),
    ...line("flags", namedBits(spell.flags)),
    ...each(spell, "effects", "on casting", (effect) => effectText(effect, game)),
    ...abilities(spell, game, (ability) => [
      `from level ${ability.minLevel}`,
      values(ability, "target range castingTime projectile") || "no target",
      "cast",
    ]),
  ],
  eff: (effect, game) => line("effect", effectText(effect, game)),
  cre: (creature, game) => [
    ...line("name", creature.name ?? creature.tooltip),
    ...line(
      "creature",
      values(creature, `race class ${hasKit(creature) ? "kit " : ""}gender alignment allegiance dead`),
    ),
    ...line(
      "levels",
      [creature.level1, creature.level2, creature.level3, creature.totalLevels].filter(Boolean).join("/"),
    ),
    ...line(
      "combat",
      `${creature.hitPoints} of ${counted(numberOf(creature.maxHitPoints), "hit point")}, armour class ${creature.armourClass}${creature.thac0 === undefined ? "" : `, THAC0 ${creature.thac0}`}`,
    ),
    ...line(
      "abilities",
      values(creature, "strength exceptionalStrength dexterity constitution intelligence wisdom charisma"),
    ),
    ...line("worth", values(creature, "xp gold powerLevel")),
    ...line(
      "scripts",
      values(creature, `${SCRIPTS} specialScript1 specialScript2 specialScript3`).replaceAll(" script", ""),
    ),
    ...line("dialogue", creature.dialogue),
    ...line("script name", /^none$/i.test(String(creature.scriptName)) ? "" : creature.scriptName),
    ...line("knows", spellList(recordsIn(creature.knownSpells))),
    ...line("memorized", spellList(recordsIn(creature.memorization).flatMap(({ spells }) => recordsIn(spells)))),
    ...each(creature, "items", "items", (item) =>
      joined(held(item), fieldText(item.slots) || "in no slot", fieldText(item.flags)),
    ),
    ...each(creature, "effects", "effects", (effect) => effectText(effect, game)),
  ],
  sto: (store) => [
    ...line("name", store.name),
    ...line(String(store.type), `sells at ${store.sellsAt}% of the price, and buys at ${store.buysAt}%`),
    ...line("offers", namedBits(store.flags)),
    ...line(
      "buys",
      recordsIn(store.buys).map(({ type }) => type ?? null),
    ),
    ...line("rumours", values(store, "tavernRumours templeRumours").replaceAll(" rumours", "")),
    ...each(
      store,
      "stock",
      "stock",
      (offer) => `${held(offer)}, ${offer.endless ? "endless" : `${offer.amount} in stock`}`,
    ),
    ...each(store, "drinks", "drinks", ({ name, price }) => `${fieldText(name)} for ${price}`),
    ...each(store, "cures", "cures", ({ spell, price }) => `${spell} for ${price}`),
  ],
  are: (area) => [
    ...line("area", values(area, "wed script")),
    ...each(area, "actors", "actors", (actor) => joined(at(actor), values(actor, "creature embedded dialogue"))),
    ...each(area, "regions", "regions", (region) =>
      joined(
        `${region.name} (${region.type})`,
        values(region, region.type === "travel" ? "destination entrance script" : "script"),
      ),
    ),
    ...each(area, "entrances", "entrances", at),
    ...each(area, "doors", "doors", (door) =>
      joined(String(door.name), fieldText(namedBits(door.flags)), values(door, "key script")),
    ),
    ...each(area, "containers", "containers", (box) =>
      joined(`${at(box)} (${box.type})`, values(box, "locked trapped key"), fieldText(box.items)),
    ),
    ...each(area, "spawnPoints", "spawn points", (point) =>
      joined(at(point), fieldText(point.entries), values(point, "hours")),
    ),
    ...line("rest ambush", recordsIn(area.rest)[0]?.entries),
  ],
  dlg: ({ states, stateTriggers }) =>
    recordsIn(states).flatMap((state, number) => {
      const trigger = recordsIn(stateTriggers)[numberOf(state.trigger)];
      const path = `states[${number}]`;
      const said = { label: `state ${number}`, text: joined(scriptText("if", trigger), fieldText(state.text)), path };
      return [said, ...each(state, "transitions", "", transitionText, `${path}.`)];
    }),
  wmp: ({ maps }) =>
    recordsIn(maps).flatMap((map, number) => [
      { label: `map ${number}`, text: values(map, "name background width height"), path: `maps[${number}]` },
      ...each(map, "areas", "", (place) => placeText(place, recordsIn(map.areas)), `maps[${number}].`),
    ]),
  pro: (projectile) => [
    ...line("projectile", joined(fieldText(projectile.type), values(projectile, "speed animation"))),
    ...line("sounds", values(projectile, "fireSound impactSound").replaceAll(" sound", "")),
    ...line(
      "explosion",
      numberOf(projectile.type) === 3
        ? values(projectile, "triggerRadius explosionRadius repetitions explosionAnimation explosionSound")
        : "",
    ),
  ],
  vvc: (effect) => [
    ...line("plays", values(effect, "animation frameRate duration")),
    ...line("flags", [effect.displayFlags, effect.sequenceFlags].map(namedBits)),
    ...line("sounds", values(effect, "startSound middleSound endSound").replaceAll(" sound", "")),
  ],
};

function scriptText(word: string, script: Field | undefined): string {
  const text = fieldText(script).replace(/\s+/g, " ").trim();
  return text && `${word} ${text}`;
}

function transitionText({ flags, text, trigger, action, journal, nextDialogue, nextState }: Fields): string {
  const has = (flag: string): boolean => (flags as readonly string[]).includes(flag);
  return `→ ${joined(
    scriptText("if", trigger),
    has("hasText") && `reply ${fieldText(text)}`,
    scriptText("do", action),
    has("hasJournal") && `journal ${fieldText(journal)}`,
    has("ends") ? "end" : `${nextDialogue} state ${nextState}`,
  )}`;
}

function placeText(place: Fields, places: readonly Fields[]): string {
  const links = ["north", "east", "south", "west"].flatMap((edge) => recordsIn(place[`${edge}Links`]));
  const reached = new Set(links.map(({ destination }) => places[numberOf(destination)]?.area ?? `area ${destination}`));
  return joined(
    `${place.area} ${fieldText(place.name)}`.trim(),
    reached.size > 0 && `leads to ${[...reached].join(", ")}`,
  );
}

export function summaryOf(format: string, fields: Fields, game: GameId): SummaryLine[] {
  return SUMMARIES[format]?.(fields, game) ?? [];
}
