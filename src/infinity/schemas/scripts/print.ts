// A compiled script as BAF, with the names of the user's own IDS files.
import { groupBy } from "../../../core/maps.ts";
import type { SchemaContext } from "../../../core/schema/schema.ts";
import { decodeText, encodeText } from "../../../core/text.ts";
import { idsNames, parseIds } from "../ids.ts";
import { numbersOf, parseScript, stringsOf, type Values } from "./bcs.ts";
import type { CallType } from "./calls.ts";

interface Signature {
  readonly id: number;
  readonly name: string;
  /** `I:Spell*Spell` has the type I, the label Spell, and takes its names from spell.ids. */
  readonly parameters: readonly { readonly type: string; readonly label: string; readonly ids: string }[];
}

/** The IDS files that name an object's first numbers, by how many numbers it has. */
const OBJECT_FIELDS: Readonly<Record<number, readonly string[]>> = {
  12: ["ea", "general", "race", "class", "specific", "gender", "align"],
  14: ["ea", "faction", "team", "general", "race", "class", "specific", "gender", "align"],
  15: ["ea", "general", "race", "class", "specific", "gender", "alignmnt", "subrace", "avclass", "classmsk"],
};
/** Such as `LastSeenBy(Myself)`, the innermost first. */
const OBJECT_FUNCTIONS = 5;
/** Set in the number of a trigger that is tested, and not in that of an event. Scripts do not always agree with the IDS. */
const TESTED = 0x4000;

/** Undefined where action.ids or trigger.ids is not loaded. */
export function scriptText(bytes: Uint8Array, encoding: string, context: SchemaContext): string | undefined {
  const blocks = parseScript(bytes);
  const [actions, triggers] = [context.parse("action.ids", signaturesIn), context.parse("trigger.ids", signaturesIn)];
  if (!actions || !triggers) return undefined;
  const lines: string[] = [];
  for (const block of blocks) {
    lines.push("IF");
    let alternatives = 0;
    for (const trigger of block.triggers) {
      const [id = 0, first = 0, flags = 0] = trigger.numbers;
      const text = callText("trigger", trigger, triggers.get(id) ?? triggers.get(id ^ TESTED), context);
      lines.push(`${alternatives > 0 ? "    " : "  "}${flags & 1 ? "!" : ""}${text}`);
      if (/^OR\(/i.test(text)) alternatives = first;
      else if (!/^NextTriggerObject\(/i.test(text)) alternatives--;
    }
    lines.push("THEN");
    for (const response of block.responses) {
      lines.push(`  RESPONSE #${response.weight}`);
      for (const action of response.actions) {
        const text = callText("action", action, actions.get(action.numbers[0] ?? 0), context);
        const actor = objectText(action.objects[0], context);
        lines.push(`    ${actor ? `ActionOverride(${actor},${text})` : text}`);
      }
    }
    lines.push("END", "");
  }
  return decodeText(encodeText(lines.join("\n"), "iso-8859-1"), encoding);
}

function signaturesIn(bytes: Uint8Array): Map<number, Signature[]> {
  const signatures = parseIds(bytes, "iso-8859-1").entries.map(({ value, name: text }): Signature => {
    const [name = "", list = ""] = text.split(/[()]/);
    const parameters = list.split(",").flatMap((parameter) => {
      const [type = "", label = "", ids = ""] = parameter.split(/[:*]/).map((part) => part.trim());
      return type ? { type: type.toUpperCase(), label, ids: ids.toLowerCase() } : [];
    });
    return { id: value, name: name.trim(), parameters };
  });
  return groupBy(signatures, ({ id }) => id);
}

function callText(type: CallType, stored: Values, signatures: Signature[] | undefined, context: SchemaContext): string {
  const { id, integers } = numbersOf(type, stored);
  const objects = stored.objects.slice(type === "action" ? 1 : 0).map((object) => objectText(object, context));
  const point =
    type === "action" ? stored.numbers.slice(2, 4) : (stored.brackets[0]?.match(/-?\d+/g) ?? []).map(Number);
  const held = { S: stored.strings.map(({ value }) => value), I: integers, O: objects, P: [point.some(Boolean)] };

  // Several spellings can share a number. The best shows all that is stored, with the fewest empty strings.
  const mismatch = ({ parameters }: Signature): number =>
    Object.entries(held).reduce((total, [letter, values]) => {
      const spare = parameters.filter((each) => each.type === letter).length - values.findLastIndex(Boolean) - 1;
      return total + (spare < 0 ? 100 : letter === "S" ? spare : 0);
    }, 0);
  const [signature] = signatures?.toSorted((a, b) => mismatch(a) - mismatch(b)) ?? [];
  if (!signature) {
    const values = [...held.S.map((text) => `"${text}"`), ...objects.filter(Boolean), ...integers];
    return `Unknown_${type}_${id}(${values.join(",")})`;
  }

  const texts = signature.parameters.filter((each) => each.type === "S");
  const strings = stringsOf(
    stored,
    texts.map(({ label }, at) => at > 0 && /^(area|scope)\d?$/i.test(label)),
  );
  const words = signature.parameters.map(({ type, ids }) => {
    if (type === "S") return `"${strings.shift()?.value ?? ""}"`;
    if (type === "P") return `[${point[0] ?? 0}.${point[1] ?? 0}]`;
    return type === "I" ? symbol(ids, integers.shift() ?? 0, context) : objects.shift() || "[ANYONE]";
  });
  return `${signature.name}(${words.join(",")})`;
}

/** Empty for no object. */
function objectText(object: Values | undefined, context: SchemaContext): string {
  if (!object) return "";
  const files = OBJECT_FIELDS[object.numbers.length] ?? [];
  const fields = [...object.numbers];
  // Icewind Dale II adds two fields after the functions.
  const functions = fields.splice(fields.length - OBJECT_FUNCTIONS - (fields.length === 15 ? 2 : 0), OBJECT_FUNCTIONS);
  const words = fields
    .slice(0, fields.findLastIndex(Boolean) + 1)
    .map((value, at) => (value === 0 ? "0" : symbol(files[at] ?? "", value, context)));
  const name = object.strings[0]?.value;
  let text = name ? `"${name}"` : words.length > 0 ? `[${words.join(".")}]` : "";
  for (const each of functions.filter(Boolean)) text = `${symbol("object", each, context)}${text && `(${text})`}`;
  const region = object.brackets.find((corners) => /(?<!-)\b\d/.test(corners));
  return text + (region ?? "");
}

function symbol(file: string, value: number, context: SchemaContext): string {
  const names = file ? idsNames(context, file) : undefined;
  const name = names?.get(value) ?? names?.get(value >>> 0);
  return name !== undefined && /^[a-z_][\w#-]*$/i.test(name) ? name : String(value);
}
