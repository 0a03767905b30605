import type { GameId } from "../../../core/engine.ts";
import type { Link } from "../../../core/references/reference.ts";
import type { Format } from "../../../core/schema/format.ts";
import { rewriteText } from "../../../core/schema/text-format.ts";
import { ARGUMENTS, type ArgumentKind, hidesNames, isNumber, nameLinks, numberLinks } from "./arguments.ts";
import { numbersOf, parseScript, stringsOf, type Values } from "./bcs.ts";
import { type Call, type CallType, callsNumbered } from "./calls.ts";

export const COMPILED_SCRIPTS: Format = {
  extensions: ["bcs", "bs"],
  hidesNames,
  links: ({ own, game }) =>
    own(parseScript).flatMap(({ triggers, responses }) => [
      ...triggers.flatMap((trigger) => callLinks(game.id, "trigger", trigger)),
      ...responses.flatMap(({ actions }) => actions.flatMap((action) => callLinks(game.id, "action", action))),
    ]),
  rewrite: rewriteText,
};

const UNKNOWN: Call = { name: "", takes: ["unknown", "unknown"] };

function callLinks(game: GameId, type: CallType, stored: Values): Link[] {
  const { id, integers } = numbersOf(type, stored);
  const spellings = callsNumbered(game, type, id);
  // Spell and SpellRES share a number, as do CreateCreature and CreateCreatureEffect. The strings tell them apart.
  const filled = stored.strings.findLastIndex(({ value }) => value !== "") + 1;
  const call = spellings.find((each) => textsOf(each).length >= filled) ?? spellings[0] ?? UNKNOWN;
  const [texts, owner] = [textsOf(call), call.name || `${type} ${id}`];
  const isScope = texts.map((kind) => kind === "scope");

  const links = stringsOf(stored, isScope).flatMap(({ value, line, offset }, at) => {
    const kind = texts[at];
    const range = { start: offset, end: offset + value.length };
    return kind && kind !== "S" ? nameLinks(ARGUMENTS[kind], value, { line, range, owner }) : [];
  });
  const number = call.takes.find(isNumber) as ArgumentKind | undefined;
  if (number)
    for (const link of numberLinks(number, integers[0] ?? 0, { line: stored.line, owner }))
      links.push({ ...link, isDerived: true });
  return links;
}

function textsOf({ takes }: Call): (ArgumentKind | "S")[] {
  return takes.filter((kind): kind is ArgumentKind | "S" => kind !== "O" && kind !== "P" && !isNumber(kind));
}
