// Infinity Engine records to JSON and back.
import { signatureOf, sourceOf } from "../../core/bytes.ts";
import { damaged } from "../../core/errors.ts";
import { decodeFile, encodeText } from "../../core/text.ts";
import { isRecordJson, recordFromJson, recordToJson } from "../../infinity/schemas/record-json.ts";
import { layoutsOf, RECORD_LAYOUTS } from "../../infinity/schemas/records.ts";
import { kindOf, type NamedBytes } from "./file-kind.ts";

/** Undefined for any other file. */
export function recordKindOf(file: NamedBytes): "record" | "record-json" | undefined {
  if (signedType(file)) return "record";
  const isJson = /^\s*\{/.test(decodeFile(file.bytes.subarray(0, 64), "utf-8"));
  if (isJson) return isRecordJson(decodeFile(file.bytes, "utf-8")) ? "record-json" : undefined;
  // Its reader then says what is wrong with it.
  return layoutsOf(file.name) && kindOf(file) === "other" ? "record" : undefined;
}

function signedType({ bytes }: NamedBytes): string | undefined {
  const signature = signatureOf(sourceOf(bytes));
  return Object.entries(RECORD_LAYOUTS).find(([, { versions }]) => Object.hasOwn(versions, signature))?.[0];
}

export function recordAsJson(file: NamedBytes): Uint8Array {
  const type = signedType(file);
  return encodeText(recordToJson(type ? `.${type}` : file.name, file.bytes), "utf-8");
}

export function recordAsBinary({ bytes }: NamedBytes): Uint8Array {
  const text = decodeFile(bytes, "utf-8");
  if (text.includes("\ufffd")) throw damaged("This is not UTF-8 text.", { remedy: "Save it as UTF-8." });
  return recordFromJson(text);
}
