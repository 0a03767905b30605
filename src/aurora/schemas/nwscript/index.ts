import type { Format } from "../../../core/schema/format.ts";
import type { SchemaContext } from "../../../core/schema/schema.ts";
import { rewriteText } from "../../../core/schema/text-format.ts";
import { sourceText } from "../../../core/source-text.ts";
import { parseCompiledLinks } from "./compiled.ts";
import { includesOf } from "./constants.ts";
import { parseScript } from "./outline.ts";
import { readersOf } from "./sharing.ts";
import { mayBuild } from "./skim.ts";
import { linksInSource } from "./source.ts";

export const SCRIPT_FORMATS: readonly Format[] = [
  {
    extensions: ["nss"],
    hidesNames: (_bytes, target, _holds, glance) => glance.text.includes("\0") || mayBuild(target, glance),
    links: linksInSource,
    requireReadable: (context) => void context.own(sourceText),
    readersOf,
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

/** A source such as `open.nss` with all that it includes, or nothing where it has no `main` or `StartingConditional`. */
export function sourcesOfProgram(name: string, context: Pick<SchemaContext, "parse">): string[] {
  const script = context.parse(name, parseScript);
  const sources = new Map(script ? [[name, script], ...includesOf(script, context)] : []);
  return [...sources.values()].some(({ hasEntryPoint }) => hasEntryPoint) ? [...sources.keys()] : [];
}
