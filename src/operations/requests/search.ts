import { loadFactions } from "../../aurora/factions/loaded.ts";
import { displayText } from "../../aurora/formats/gff/gff.ts";
import { parseGff } from "../../aurora/formats/gff/read.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Resource } from "../../core/layer.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import type { Parser, Workspace } from "../../core/workspace.ts";
import { placeholders } from "../../infinity/loot/summaries.ts";
import { parseCreature } from "../../infinity/schemas/cre.ts";
import { parseItem } from "../../infinity/schemas/itm.ts";
import { parseStore } from "../../infinity/schemas/sto.ts";
import { spawnNames } from "../../infinity/spawns/api.ts";
import { placedCreatures } from "./placed.ts";

export interface Named {
  readonly name: string;
  /** What the player sees it called. */
  readonly title?: string | undefined;
}

export interface Hit extends Named {
  readonly kind: "resource" | "faction" | "placeholder" | "group" | "placed" | "actor";
}

const HITS_SHOWN = 30;

type TitleReader = (workspace: Workspace, resource: Resource) => string | undefined;

const fromTalk =
  (parser: Parser<{ readonly name: number | null }>): TitleReader =>
  (workspace, resource) => {
    const { name } = workspace.parse(resource, parser);
    return name === null ? undefined : workspace.talk.text(name);
  };

const fromFields =
  (...labels: readonly string[]): TitleReader =>
  (workspace, resource) => {
    const { root } = workspace.parse(resource, parseGff);
    return labels.flatMap((label) => displayText(root, label, workspace) || []).join(" ") || undefined;
  };

const TITLES: Readonly<Record<string, Readonly<Record<string, TitleReader>>>> = {
  infinity: { cre: fromTalk(parseCreature), itm: fromTalk(parseItem), sto: fromTalk(parseStore) },
  aurora: {
    utc: fromFields("FirstName", "LastName"),
    bic: fromFields("FirstName", "LastName"),
    uti: fromFields("LocalizedName"),
    ute: fromFields("LocalizedName"),
    utt: fromFields("LocalizedName"),
    utp: fromFields("LocName"),
    utd: fromFields("LocName"),
    utm: fromFields("LocName"),
    are: fromFields("Name"),
  },
};

/** What the player sees it called, where it has such a name and can be read. */
export function shownName(workspace: Workspace, resource: Resource): string | undefined {
  const name = attempt(() => TITLES[workspace.engine.id]?.[extensionOf(resource.name)]?.(workspace, resource));
  return name instanceof ModscryError ? undefined : name;
}

const namedByType = (): Map<string, Named[]> => new Map();

/** Every resource of one type, with its in-game name where it has one. */
export function namedOfType(workspace: Workspace, extension: string): Named[] {
  const known = workspace.remember(namedByType);
  if (!known.has(extension)) {
    const [names, titleOf] = [workspace.names(extension), TITLES[workspace.engine.id]?.[extension]];
    const resources = titleOf ? names.map((name) => workspace.require(name)) : [];
    const titles = new Map(
      workspace.scan(
        "Reading names",
        resources,
        (resource) => [resource.name, titleOf?.(workspace, resource)] as const,
      ),
    );
    known.set(
      extension,
      names.map((name) => ({ name, title: titles.get(name) })),
    );
  }
  return known.get(extension) ?? [];
}

/** What has every word in its file name or in-game name, the closest first. */
export function search(workspace: Workspace, text: string): { hits: Hit[]; total: number } {
  const wanted = folded(text.trim());
  if (wanted === "") return { hits: [], total: 0 };
  const words = wanted.split(/\s+/);
  const found = workspace.remember(searchIndex).filter(({ key }) => words.every((word) => key.includes(word)));
  const closeness = ({ hit: { name, title = "" } }: (typeof found)[number]): number => {
    const forms = [name, stemOf(name), title].map(folded);
    return forms.includes(wanted) ? 2 : Number(forms.some((form) => form.startsWith(wanted)));
  };
  const ranked = found.map((each) => ({ ...each, rank: closeness(each) })).sort((a, b) => b.rank - a.rank);
  return { hits: ranked.slice(0, HITS_SHOWN).map(({ hit }) => hit), total: found.length };
}

function searchIndex(workspace: Workspace): { hit: Hit; key: string }[] {
  const titled = Object.keys(TITLES[workspace.engine.id] ?? {});
  const others = workspace.names().filter((name) => !titled.includes(extensionOf(name)));
  const resources = [...titled.flatMap((type) => namedOfType(workspace, type)), ...others.map((name) => ({ name }))];
  const as = (kind: Hit["kind"], all: readonly Named[]): Hit[] => all.map((each) => ({ ...each, kind }));
  const placed = as(workspace.engine.id === "aurora" ? "placed" : "actor", placedCreatures(workspace));
  const hits = [...ownNames(workspace), ...as("resource", resources), ...placed];
  return hits.map((hit) => ({ hit, key: folded(`${hit.name} ${hit.title ?? ""}`) }));
}

/** Things that have a name but no file. A table that cannot be read says so in its own view. */
function ownNames(workspace: Workspace): Hit[] {
  const hits = attempt((): Hit[] => {
    if (workspace.engine.id === "infinity")
      return [
        ...placeholders(workspace).map((name): Hit => ({ kind: "placeholder", name })),
        ...spawnNames(workspace).groups.map((name): Hit => ({ kind: "group", name })),
      ];
    const { factions } = loadFactions(workspace);
    return factions.table.factions.map((_, id) => ({ kind: "faction", name: factions.label(id) }));
  });
  return hits instanceof ModscryError ? [] : hits;
}

/** Without case or accents. */
function folded(text: string): string {
  return text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
}
