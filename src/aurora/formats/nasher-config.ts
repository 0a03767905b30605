// nasher.cfg: INI-like, with keys and [target] sections that repeat. The rules are those of nasher 1.1.1.

import { damaged, ModscryError } from "../../core/errors.ts";
import { append } from "../../core/maps.ts";
import { decodeFile } from "../../core/text.ts";

/** One archive that a project can be packed into. */
export interface NasherTarget {
  readonly name: string;
  /** A variable that is not set stays in it as written, since only its ending matters to us. */
  readonly file: string;
  /** The values of a key such as `include` or `modName`, inherited and with their variables filled in. */
  values(key: TargetKey): string[];
  /** Where `unpack` puts a file that has no source yet. The first pattern that fits counts. */
  rules(): { readonly pattern: string; readonly folder: string }[];
}

/** `filter` is for names that are sources, yet left out of the packed file. */
export type TargetKey = "include" | "exclude" | "filter" | "modName" | "modDescription" | "modMinGameVersion";

/** A package's or a target's own settings. Its variables are kept under `$name`, and its rules under `RULES`. */
type Settings = Map<string, string[]>;

/** Patterns and folders in turn. */
const RULES = "[rules]";
const SOURCE_KEY = /^(include|exclude|filter|skipcompile)$/;
const OTHER_KEY =
  /^(default|name|description|file|branch|parent|mod(name|mingameversion|description)|group|flags|version|url|author)$/;
const SECTION = /^((package|target)|((package|target)\.)?(sources|rules|variables))$/;
const TOKEN =
  /\s*(?:[#;].*|\[([^\]\n]*)\]|(?:r?"([^"\n]*)"|([^\s=:]+))[ \t]*[=:][ \t]*(?:"""(?:\r?\n)?([\s\S]*?)"""|(r?)"((?:[^"\\\n]|\\.)*)"|([^#;\r\n]*))|(\S.*))/g;
const VARIABLE = /\$(?:\$|\{([^}]*)\}|([A-Za-z_\x80-\uffff][\w\x80-\uffff]*))/g;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

/** Nim's `parseBool`. */
export const isYes = (value: string): boolean => /^(y|yes|true|1|on)$/i.test(value);

/** Every target, the default one first. */
export function parseNasherConfig(
  bytes: Uint8Array,
  variable: (name: string) => string | undefined,
): [NasherTarget, ...NasherTarget[]] {
  const { root, targets } = readSections(bytes);
  const named = (name: string | undefined): Settings | undefined =>
    targets.find((target) => name !== undefined && target.get("name")?.at(-1) === name);
  const resolved = (target: Settings | undefined): NasherTarget => {
    const lineage = new Set<Settings>();
    for (let next = target; next && !lineage.has(next); next = named(next.get("parent")?.at(-1))) lineage.add(next);
    return targetOf(target?.get("name")?.at(-1) ?? "", [...lineage, root], variable);
  };
  const chosen = named(root.get("default")?.at(-1));
  const first = targets.findLast((each) => each === chosen || isYes(each.get("default")?.at(-1) ?? "")) ?? targets[0];
  if (![root, ...targets].some((each) => each.has("include")))
    throw damaged("It names no sources.", { remedy: 'Add a line such as include = "src/**/*.{nss,json}".' });
  return [resolved(first), ...targets.filter((each) => each !== first).map(resolved)];
}

/** What `nasher config --local` saved. Keys are in lower case, without `-` and `_`. */
export function parseNasherOptions(bytes: Uint8Array): Map<string, string> {
  const pairs = [...entries(bytes)].filter(({ isSection }) => !isSection);
  return new Map(pairs.map(({ key, value }) => [key.toLowerCase().replace(/[-_]/g, ""), value]));
}

function targetOf(
  name: string,
  lineage: readonly Settings[],
  environment: (name: string) => string | undefined,
): NasherTarget {
  const setting = (key: string): string[] => lineage.find((each) => each.has(key))?.get(key) ?? [];
  const constants = new Map(Object.entries({ target: name, ext: "$ext" }));
  const filled = (text: string, unknown: (variable: string, written: string) => string): string =>
    text.replace(VARIABLE, (written, braced?: string, bare?: string) => {
      const key = braced ?? bare;
      if (key === undefined) return "$";
      return constants.get(key) ?? setting(`$${key}`).at(-1) ?? (environment(key) || unknown(key, written));
    });
  const refuse = (variable: string): never => {
    throw new ModscryError("usage", `The variable ${variable} is not set${name && ` for the target ${name}`}.`, {
      remedy: "Set it under [package.variables], or as an environment variable.",
    });
  };
  const asPath = (text: string): string => text.replace(/\\+/g, "/");
  return {
    name,
    file: asPath(filled(setting("file").at(-1) ?? "", (_, written) => written)),
    values(key) {
      const values = setting(key.toLowerCase()).map((value) => filled(value, refuse));
      return SOURCE_KEY.test(key) ? values.map(asPath) : values;
    },
    rules() {
      const words = setting(RULES).map((value) => asPath(filled(value, refuse)));
      return words.flatMap((pattern, at) => (at % 2 ? [] : { pattern, folder: words[at + 1] ?? "" }));
    },
  };
}

function* entries(bytes: Uint8Array): Generator<{ isSection: boolean; key: string; value: string }> {
  const text = decodeFile(bytes, "utf-8").trim();
  for (const [, header, quotedKey, bareKey, long, isRaw, quoted, bare] of text.matchAll(TOKEN)) {
    const key = header?.trim().toLowerCase() ?? quotedKey ?? bareKey;
    // In a path, a single backslash is surely meant as one.
    const isText = !isRaw && /^mod/i.test(key ?? "");
    const unescaped = isText ? quoted?.replace(/\\(.)/g, (_, sign: string) => ESCAPES[sign] ?? sign) : quoted;
    if (key !== undefined)
      yield { isSection: header !== undefined, key, value: long ?? unescaped ?? bare?.trim() ?? "" };
  }
}

function readSections(bytes: Uint8Array): { root: Settings; targets: Settings[] } {
  const root: Settings = new Map();
  const targets: Settings[] = [];
  let section = "";
  for (const { isSection, key, value } of entries(bytes)) {
    if (isSection) {
      if (!SECTION.test(key))
        throw damaged(`nasher has no section [${key}].`, { remedy: "Correct its name, or remove it." });
      section = key;
      if (section === "target") targets.push(new Map());
      continue;
    }
    const settings = section.startsWith("package") ? root : (targets.at(-1) ?? root);
    const name = key.toLowerCase().replace(/^source$/, "include");
    if (section.endsWith("variables")) append(settings, `$${key}`, value);
    else if (section.endsWith("sources") && !SOURCE_KEY.test(name))
      throw damaged(`nasher has no key "${key}" under [${section}].`, { remedy: "Use include, exclude or filter." });
    // nasher takes any key that it does not know for a rule.
    else if (section.endsWith("rules") || !(SOURCE_KEY.test(name) || OTHER_KEY.test(name)))
      for (const word of [key, value]) append(settings, RULES, word);
    else if (value !== "") append(settings, name, value);
  }
  return { root, targets };
}
