import type { Format } from "../../../core/schema/format.ts";
import type { SchemaContext } from "../../../core/schema/schema.ts";
import { rewriteText } from "../../../core/schema/text-format.ts";
import { parseCompiledLinks } from "./compiled.ts";
import { includesOf } from "./constants.ts";
import { parseScript } from "./outline.ts";
import { mayBuild } from "./skim.ts";
import { linksInSource } from "./source.ts";

export const SCRIPT_FORMATS: readonly Format[] = [
  {
    extensions: ["nss"],
    hidesNames: (_bytes, { key }, _holds, glance) => mayBuild(key, glance),
    links: linksInSource,
    rewrite: rewriteText,
  },
  {
    extensions: ["ncs"],
    hidesNames: true,
    links(context) {
      const hasSource = context.parse(context.name.replace(/ncs$/, "nss"), parseScript);
      return hasSource ? [] : context.own(parseCompiledLinks);
    },
  },
];

/** Whether a source such as `open.nss` can be run: it has `main` or `StartingConditional`, or includes one. */
export function hasEntryPoint(name: string, context: Pick<SchemaContext, "parse">): boolean {
  const script = context.parse(name, parseScript);
  if (!script) return false;
  return script.hasEntryPoint || [...includesOf(script, context).values()].some((include) => include.hasEntryPoint);
}
