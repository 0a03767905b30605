// nasher.cfg: INI-like, with keys and [target] sections that repeat.

import { damaged } from "../../core/errors.ts";
import { append } from "../../core/maps.ts";
import { decodeFile } from "../../core/text.ts";

/** One archive that a project can be packed into. */
export interface NasherTarget {
  readonly file: string;
  readonly include: readonly string[];
  readonly exclude: readonly string[];
  /** Patterns for names that are sources, yet left out of the packed file. */
  readonly filter: readonly string[];
}

/** A package's or a target's own settings. Its variables are kept under `$name`. */
type Settings = Map<string, string[]>;

interface Sections {
  readonly root: Settings;
  readonly targets: readonly Settings[];
}

const TOKEN =
  /\s*(?:[#;].*|\[([^\]\n]*)\]|("[^"\n]*"|[^\s=:]+)[ \t]*[=:][ \t]*(?:"""([\s\S]*?)"""|r?"((?:[^"\\\n]|\\.)*)"|([^#\r\n]*))|(\S.*))/g;

/** Every target, the default one first. */
export function parseNasherConfig(
  bytes: Uint8Array,
  variable: (name: string) => string | undefined,
): [NasherTarget, ...NasherTarget[]] {
  const sections = readSections(decodeFile(bytes, "utf-8"));
  const { root, targets } = sections;
  const first =
    targetNamed(targets, root.get("default")?.[0]) ??
    targets.find((each) => each.get("default")?.[0] === "true") ??
    targets[0];
  const byDefault = resolved(first, sections, variable);
  if (byDefault.include.length === 0)
    throw damaged("It names no sources.", { remedy: 'Add a line such as include = "src/**/*.{nss,json}".' });
  return [byDefault, ...targets.filter((each) => each !== first).map((each) => resolved(each, sections, variable))];
}

function targetNamed(targets: readonly Settings[], name: string | undefined): Settings | undefined {
  return targets.find((target) => name !== undefined && target.get("name")?.[0] === name);
}

function resolved(
  target: Settings | undefined,
  { root, targets }: Sections,
  variable: (name: string) => string | undefined,
): NasherTarget {
  const lineage = new Set<Settings>();
  for (let next = target; next && !lineage.has(next); next = targetNamed(targets, next.get("parent")?.[0]))
    lineage.add(next);
  const setting = (key: string): string[] => [...lineage, root].find((each) => each.has(key))?.get(key) ?? [];
  const expanded = (key: string): string[] =>
    setting(key).map((value) =>
      value.replace(/\$\{(\w+)\}|\$(\w+)/g, (whole, braced?: string, bare?: string) => {
        const name = braced ?? bare ?? "";
        return setting(name === "target" ? "name" : `$${name}`)[0] ?? variable(name) ?? whole;
      }),
    );

  return {
    file: expanded("file")[0] ?? "",
    include: expanded("include"),
    exclude: expanded("exclude"),
    filter: expanded("filter"),
  };
}

function readSections(text: string): Sections {
  const root: Settings = new Map();
  const targets: Settings[] = [];
  let section = "";
  for (const [, header, key, long, quoted, bare] of text.trim().matchAll(TOKEN)) {
    if (header !== undefined) section = header.trim().toLowerCase();
    if (header !== undefined && section === "target") targets.push(new Map());
    if (key === undefined || section.endsWith("rules")) continue;
    const settings = section.startsWith("package") ? root : (targets.at(-1) ?? root);
    const name = section.endsWith("variables") ? `$${key}` : key.toLowerCase().replace(/^source$/, "include");
    const value = (long ?? quoted ?? bare ?? "").trim().replace(/\\+/g, "/");
    append(settings, name, value);
  }
  return { root, targets };
}
