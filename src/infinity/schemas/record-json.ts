// Items, spells, creatures and the other records as JSON that gives back the same bytes.
import { damaged, ModscryError } from "../../core/errors.ts";
import { fileFromJson, fileToJson, objectAt } from "../../core/schema/binary-json.ts";
import { SIGNATURE } from "../../core/schema/binary-read.ts";
import { listed } from "../../core/words.ts";
import { layoutsOf, RECORD_LAYOUTS } from "./records.ts";

/** The first key of the JSON, whose value is the version of this form. */
const MARK = "modscryRecord";
const VERSION = 1;

/**
 * `name` tells the type by its extension.
 *
 * @example
 * JSON.parse(recordToJson("pearl.itm", bytes)).fields.price // 100
 */
export function recordToJson(name: string, bytes: Uint8Array): string {
  const file = layoutsOf(name.toLowerCase());
  if (file) return `${JSON.stringify({ [MARK]: VERSION, ...fileToJson(file, bytes) }, undefined, 2)}\n`;
  throw new ModscryError("unsupported", `${name} is not an Infinity Engine record.`, {
    remedy: `The types are ${listed(Object.keys(RECORD_LAYOUTS))}.`,
  });
}

/** Whether JSON is a record's. Aurora has areas and dialogues too. */
export function isRecordJson(text: string): boolean {
  return text.includes(`"${MARK}"`);
}

export function recordFromJson(text: string): Uint8Array {
  const json = objectAt(parseJson(text), []);
  if (json[MARK] !== VERSION)
    throw new ModscryError("unsupported", `This is not a record's JSON of version ${VERSION}.`, {
      remedy: `It should begin with "${MARK}": ${VERSION}. A higher number needs a newer modscry.`,
    });
  const signature = String(json[SIGNATURE]);
  const file = Object.values(RECORD_LAYOUTS).find(({ versions }) => Object.hasOwn(versions, signature));
  if (!file) throw damaged(`"${signature}" is the signature of no known record.`, { remedy: "Correct it." });
  return fileFromJson(file, json);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ""));
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = /at position (\d+)/.exec(message)?.[1];
    const line = position ? text.slice(0, Number(position)).split("\n").length : undefined;
    throw damaged(`This is not valid JSON: ${message}.`, { line, remedy: "Correct it in a text editor." });
  }
}
