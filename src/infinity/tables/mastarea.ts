import type { Rule } from "../../core/finding.ts";
import type { KnownTable, TableMeaning } from "../../core/known-table.ts";
import type { Source } from "../../core/layer.ts";
import type { Table } from "../../core/tables/table.ts";
import { counted, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isMissing, missingName } from "../references.ts";
import { findArea, forEachArea, leadsSomewhere } from "../spawns/areas.ts";
import { fromTable, THREAD, tableCheck } from "./shared.ts";

export interface MasterAreas {
  /** `subAreas` is an inference, and null where the master cannot be read. An area may lie under several. */
  readonly masters: readonly { readonly area: string; readonly subAreas: readonly string[] | null }[];
  readonly notes: readonly string[];
  readonly source: Source;
}

export interface AreaRoute {
  readonly steps: readonly {
    readonly area: string;
    readonly isMaster: boolean;
    /** The areas sure to be in memory, in the order that their scripts run. */
    readonly inMemory: readonly string[];
    /** One for each of those: empty where it names no script, and null where it cannot be read. */
    readonly scripts: readonly (string | null)[];
    /** The master that this step puts out of memory. */
    readonly dropped: string | null;
  }[];
  readonly source: Source;
}

const mastersIn = ({ rows }: Table): Set<string> => new Set(rows.map(({ label }) => label.toLowerCase()));

/**
 * The master areas, each with the other areas that its travel regions reach without passing another master.
 *
 * @example
 * masterAreas(workspace).masters[0] // { area: "quay", subAreas: ["cellar", "chapel", "tavern"] }
 */
export function masterAreas(workspace: Workspace): MasterAreas {
  return fromTable(workspace, "mastarea", (table) => {
    const masters = mastersIn(table);
    const { areas, notes } = workspace.remember(destinations);
    const subAreasOf = (master: string): string[] => {
      const reached = new Set([master]);
      for (const area of reached)
        for (const next of areas.get(area) ?? [])
          if (!masters.has(next) && !isMissing(workspace, `${next}.are`)) reached.add(next);
      return [...reached].slice(1).sort();
    };
    return {
      masters: [...masters].map((area) => ({ area, subAreas: areas.has(area) ? subAreasOf(area) : null })),
      notes,
    };
  });
}

function destinations(workspace: Workspace): { areas: ReadonlyMap<string, readonly string[]>; notes: string[] } {
  const areas = new Map<string, string[]>();
  const notes = forEachArea(workspace, (name, { regions }) => {
    areas.set(
      name,
      regions.filter(leadsSomewhere).map(({ destination }) => destination),
    );
  });
  return { areas, notes };
}

function areaNamed(workspace: Workspace, masters: ReadonlySet<string>, typed: string): string {
  const area = typed.toLowerCase().replace(/\.are$/, "");
  if (!masters.has(area) && isMissing(workspace, `${area}.are`)) throw workspace.unknownName(typed, ["are"]);
  return area;
}

/**
 * What stays in memory, and whose scripts run, as the party walks through these areas.
 *
 * @example
 * areaRoute(workspace, ["quay", "tavern", "marsh"]).steps[1].inMemory // ["quay", "tavern"]
 */
export function areaRoute(workspace: Workspace, route: readonly string[]): AreaRoute {
  const { masters, source } = fromTable(workspace, "mastarea", (table) => ({ masters: mastersIn(table) }));
  let current: string | null = null;
  const steps = route.map((typed) => {
    const area = areaNamed(workspace, masters, typed);
    const isMaster = masters.has(area);
    const dropped = isMaster && current !== area ? current : null;
    if (isMaster) current = area;
    const inMemory = [...new Set([current ?? area, area])];
    return {
      area,
      isMaster,
      inMemory,
      scripts: inMemory.map((each) => findArea(workspace, workspace.find(`${each}.are`))?.script ?? null),
      dropped,
    };
  });
  return { steps, source };
}

function alongRoute(data: AreaRoute): TableMeaning {
  const rows = data.steps.map(({ area, isMaster, inMemory, scripts, dropped }) => {
    const running = scripts.flatMap((script, at) =>
      script === null ? `that of ${inMemory[at]}` : script ? `${script}.bcs` : [],
    );
    return [
      area,
      isMaster ? "master" : "",
      inMemory.join(", "),
      running.join(", then ") || "none named",
      dropped ?? "",
    ];
  });
  const first = data.steps[0];
  return {
    sentences: [
      "The last master entered stays in memory, and its script runs before that of the area where the party is.",
      ...(first?.isMaster ? [] : [`${first?.area} is no master, so whichever master came before it is in memory too.`]),
      "How long other areas linger once they are left is not known.",
    ],
    grids: [{ title: "Route", columns: ["Party in", "", "In memory", "Scripts", "Put out"], rows }],
    data,
  };
}

function oneArea(workspace: Workspace, typed: string): TableMeaning {
  const { masters, notes, source } = masterAreas(workspace);
  const area = areaNamed(workspace, new Set(masters.map((master) => master.area)), typed);
  const own = masters.find((master) => master.area === area);
  const around = own ? [own] : masters.filter(({ subAreas }) => subAreas?.includes(area));
  const over = listed(
    around.map((master) => master.area),
    { joiner: "or" },
  );
  const inferred = !own
    ? over
      ? `By the travel regions, it is reached from ${over}.`
      : "No master's travel regions were found to lead to it."
    : own.subAreas
      ? `By its travel regions, it has ${counted(own.subAreas.length, "sub-area")}.`
      : "Its file cannot be read, so its sub-areas are unknown.";
  return {
    sentences: [`${area} is ${own ? "a" : "not a"} master area.`, inferred, ...notes],
    groups: groupsOf(around),
    data: { area, isMaster: own !== undefined, masters: around, source },
  };
}

function groupsOf(masters: MasterAreas["masters"]): NonNullable<TableMeaning["groups"]> {
  return masters.map(({ area, subAreas }) => ({
    label: area,
    members: subAreas ?? [],
    ...(!subAreas && { note: "Its file cannot be read." }),
  }));
}

export const table: KnownTable = {
  name: "mastarea",
  summary: "the master areas, whose scripts run on in their sub-areas",
  key: "an area, or a route such as AR0700,AR0704,AR0400",
  claims: [
    {
      text: "An area is a master if a row has its name. The LABEL column is not read, and is no string reference.",
      source: "GemRB, IWD2-RE",
    },
    { text: "One master is kept in memory until another is entered.", source: `IWD2-RE, ${THREAD}` },
    { text: "Its script goes on running in other areas, and runs before theirs.", source: `${THREAD}, GemRB` },
    {
      text: "The table lists no sub-areas. Those here are what travel regions reach without passing a master.",
      source: "inferred",
    },
    {
      text: "SetMasterArea adds masters during play. Nothing was found to tie masters to the caching of BIFs.",
      source: "GemRB",
    },
  ],
  keys: (workspace) => [...mastersIn(workspace.table("mastarea"))],
  meaning(workspace, key) {
    const route = key?.split(/[\s,;>]+/).filter(Boolean) ?? [];
    if (route.length > 1) return alongRoute(areaRoute(workspace, route));
    if (route[0]) return oneArea(workspace, route[0]);
    const data = masterAreas(workspace);
    const point = `The table names ${counted(data.masters.length, "master area")}. Their sub-areas are inferred from travel regions.`;
    return { sentences: [point, ...data.notes], groups: groupsOf(data.masters), data };
  },
};

const RULES = {
  repeated: { id: "mastarea/repeated-area", severity: "note", summary: "An area is listed twice, which does no harm." },
  missing: {
    id: "mastarea/missing-area",
    severity: "note",
    summary: "A listed area does not exist, which does no harm unless another was meant.",
    needsGameIndex: true,
  },
} as const satisfies Record<string, Rule>;

export const check = tableCheck("mastarea", RULES, function* (table, within) {
  for (const row of table.rows) {
    const { label, line } = row;
    if (table.findRow(label) !== row)
      yield {
        rule: RULES.repeated,
        line,
        message: `${label} is listed already.`,
        hint: "Remove this row.",
        cause: label.toLowerCase(),
      };
    else if (isMissing(within.workspace, `${label}.are`))
      yield {
        rule: RULES.missing,
        line,
        message: `There is no area ${label}.`,
        ...missingName(within, label, "are"),
        severity: "note",
      };
  }
});
