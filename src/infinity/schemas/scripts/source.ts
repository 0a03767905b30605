import type { Link } from "../../../core/references/reference.ts";
import type { Format } from "../../../core/schema/format.ts";
import type { FieldSchema, SchemaContext } from "../../../core/schema/schema.ts";
import { rewriteText } from "../../../core/schema/text-format.ts";
import { sourceText } from "../../../core/source-text.ts";
import { hidesNames } from "./arguments.ts";
import { linksInScript } from "./baf.ts";
import { linksInDialogue } from "./d.ts";

/** A dialogue's field that holds triggers or actions. No name belongs to both. */
export const scriptField: FieldSchema = { linksIn: (text, context) => linksInScript(text, context) };

/** Lines and ranges count from the start of the text, which may be inlined in an installer. */
export function linksInSource(text: string, type: "baf" | "d", context: SchemaContext): Link[] {
  return type === "d" ? linksInDialogue(text, context) : linksInScript(text, context);
}

/** A byte-order mark is punctuation to the tokens, so it does no harm. */
export const SCRIPT_SOURCES: Format = {
  extensions: ["baf", "d"],
  hidesNames: (bytes, target, holds) => bytes.includes(0) || hidesNames(bytes, target, holds),
  links: (context) => linksInSource(context.own(sourceText).units, context.name.endsWith(".d") ? "d" : "baf", context),
  rewrite: rewriteText,
};
