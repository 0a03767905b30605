// An effect in a few words: `25%: poison (1 a second) for 12 seconds, save vs. death`.
import type { GameId } from "../../core/engine.ts";
import { counted, listed } from "../../core/words.ts";
import { isEnhanced } from "../open/game.ts";
import { type Opcode, opcodeIn, readsResource } from "../schemas/effects/opcodes.ts";
import { type Fields, fieldText, namedBits, numberOf } from "./fields.ts";

const [DAMAGE, HIT_POINTS, MAXIMUM_HIT_POINTS, REPEAT] = [12, 17, 18, 272];
/** For all others, the two numbers of the dice are the levels of those it touches (IESDP). */
const ROLL_DICE = [DAMAGE, HIT_POINTS, MAXIMUM_HIT_POINTS, 127, 218, 331, 333];

/** The short form of an effect keeps the variable's name in its resource field. */
const SETS_VARIABLE = [187, 265, 309];

export function signed(number: number): string {
  return number < 0 ? String(number) : `+${number}`;
}

/** `1d8+2`, or the bonus alone. */
export function diceWords({ diceThrown, diceSides }: Fields, bonus: number): string {
  return diceThrown && diceSides ? `${diceThrown}d${diceSides}${bonus ? signed(bonus) : ""}` : String(bonus);
}

/** The chance, if it is not certain, and all the rest. */
export function effectWords(effect: Fields, game: GameId): { chance: string; text: string } {
  const number = numberOf(effect.opcode);
  const opcode = opcodeIn(game, number);
  const { parameter1, parameter2, resource, diceThrown, diceSides } = effect;
  const named = SETS_VARIABLE.includes(number)
    ? effect.variable || resource
    : opcode && readsResource(opcode, isEnhanced(game), numberOf(parameter2)) && resource;
  const what = opcode
    ? `${deed(effect, number, opcode)}${named ? ` ${named}` : ""}`
    : `effect ${number} (${[parameter1, parameter2, resource].map(fieldText).filter(Boolean).join(", ")})`;
  const hasLevels = opcode && !ROLL_DICE.includes(number) && (numberOf(diceThrown) > 0 || numberOf(diceSides) > 1);
  const levels = `levels ${Math.max(numberOf(diceSides), 1)} ${diceThrown ? `to ${diceThrown}` : "and up"}`;
  const text = [`${what}${timeWords(effect)}`, hasLevels && levels, saveWords(effect)].filter(Boolean).join(", ");
  // A roll from 0 to 99 must lie between the two numbers, both included (IESDP).
  const percent = Math.max(0, Math.min(numberOf(effect.probability1), 99) - numberOf(effect.probability2) + 1);
  return { chance: percent === 100 ? "" : `${percent}%`, text };
}

function deed(effect: Fields, number: number, { name, parameter1: first, parameter2: second }: Opcode): string {
  const [amount, mode] = [numberOf(effect.parameter1), numberOf(effect.parameter2)];
  const rolled = ROLL_DICE.includes(number) ? diceWords(effect, amount) : String(amount);
  const kind = (effect.parameter2 as Fields | null)?.name;
  if (number === DAMAGE && kind) return `${rolled} ${kind} damage`;
  if (second === "rate" && number !== REPEAT && (mode === 2 || mode === 3))
    return `${name} (${mode === 2 ? `${amount} a second` : `1 every ${counted(amount, "second")}`})`;
  if (second === "change" && kind)
    return `${name} ${[rolled.replace(/^\d/, "+$&"), `set to ${rolled}`, `set to ${rolled}%`][mode]}`;
  if (first === "creature")
    return amount === 0 ? name : `${name} (${fieldText(effect.parameter2)} ${fieldText(effect.parameter1)})`;
  const value1 = ROLL_DICE.includes(number) ? rolled : first === "RGB" ? rgb(amount) : fieldText(effect.parameter1);
  const details = [
    first && value1 && `${first} ${value1}`,
    second && `${second} ${fieldText(effect.parameter2)}`,
  ].filter(Boolean);
  return details.length > 0 ? `${name} (${details.join(", ")})` : name;
}

/** The lowest byte is unused. */
function rgb(stored: number): string {
  return [8, 16, 24].map((shift) => (stored >>> shift) & 0xff).join("/");
}

function timeWords(effect: Fields): string {
  const [timing, duration] = [numberOf(effect.timing), numberOf(effect.duration)];
  const seconds = counted(duration, "second");
  if (timing === 0) return duration > 0 ? ` for ${seconds}` : "";
  if (timing === 3) return ` after ${seconds}, for as long again`;
  if (timing === 4 || timing === 5) return ` after ${seconds}`;
  if (timing === 10) return ` for ${counted(duration, "tick")}`;
  return timing === 0x1000 ? ` until tick ${duration}` : "";
}

function saveWords({ savingThrow, saveBonus }: Fields): string {
  const kinds = namedBits(savingThrow);
  if (kinds.length === 0) return "";
  return `save vs. ${listed(kinds, { joiner: "or" })}${saveBonus ? ` at ${signed(numberOf(saveBonus))}` : ""}`;
}
