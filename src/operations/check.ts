import { AURORA_CHECKS } from "../aurora/checks/index.ts";
import { advice } from "../core/advice.ts";
import { ADDED_ENDING } from "../core/checks/containers.ts";
import { faultIdentities, isSkipped, runChecks, UNREADABLE } from "../core/checks/run-checks.ts";
import type { EngineId, GameId } from "../core/engine.ts";
import { ModscryError } from "../core/errors.ts";
import type { Check, Fault, Finding, Rule, Severity } from "../core/finding.ts";
import { isBareFolder, type Layer, type Resource } from "../core/layer.ts";
import { anyOfPaths, didYouMean, listed } from "../core/words.ts";
import type { Workspace } from "../core/workspace.ts";
import { INFINITY_CHECKS } from "../infinity/checks/index.ts";
import { withMods } from "../infinity/weidu/installed/findings.ts";
import { type Baseline, notInBaseline } from "./baseline.ts";
import { GIT_CHECK } from "./merging/unfollowed-rule.ts";

// Not a table, so that the built command loads Infinity's rules only for an Infinity game.
const checksOf = (engine: EngineId): readonly Check[] =>
  engine === "aurora" ? [...AURORA_CHECKS, GIT_CHECK] : INFINITY_CHECKS;

export interface CheckOptions {
  /** Also notes, the game's own files, and faults that the game's own copy has too. */
  readonly all?: boolean | undefined;
  /** Also notes, on the user's own files only. */
  readonly notes?: boolean | undefined;
  /** Run only these rules, notes too. Each is an id, or the part before its `/`. */
  readonly rules?: readonly string[] | undefined;
  readonly ignore?: readonly string[] | undefined;
  /** Findings to leave out, as `baselineOf` recorded them. */
  readonly baseline?: Baseline | undefined;
  /** Gives the findings that only git can tell. The command passes its own. */
  readonly askGit?: ((workspace: Workspace) => readonly Finding[]) | undefined;
}

export interface CheckReport {
  readonly game: GameId;
  /** By file, and in each by line. */
  readonly findings: readonly Finding[];
  readonly counts: Readonly<Record<Severity, number>>;
  /** How many resources were read. */
  readonly checked: number;
  /** How many findings the baseline held. */
  readonly baselined: number;
  /** Rules that call something missing, which cannot run without the game's index or the module's haks. */
  readonly skipped: readonly string[];
}

export interface ListedRule extends Rule {
  readonly engines: readonly EngineId[];
}

/**
 * What will break in the game. By default it looks at the user's own layers only, and leaves out notes.
 *
 * @example
 * check(workspace).findings.filter(({ severity }) => severity === "error");
 */
export function check(workspace: Workspace, options: CheckOptions = {}): CheckReport {
  const [only, ignored] = [rulesNamed(options.rules), rulesNamed(options.ignore)];
  const isWanted = (id: string): boolean => (only.size === 0 || only.has(id)) && !ignored.has(id);
  const checks = checksOf(workspace.engine.id).filter(
    (each) => only.has(UNREADABLE.id) || each.rules.some(({ id }) => isWanted(id)),
  );
  refuseForeignRules(workspace, only);
  const rules = checks.flatMap((each) => each.rules).filter(({ id }) => isWanted(id));
  const skipped = [...new Set(rules.filter((rule) => isSkipped(rule, workspace)).map(({ id }) => id))].sort();
  refuseSkippedRules(workspace, options.rules ?? [], rules);
  // First, since starting git takes the longer the more memory this process has.
  const fromGit = (checks.includes(GIT_CHECK) && options.askGit?.(workspace)) || [];
  const run = runChecks(workspace, checks, { all: options.all, notes: options.all || options.notes || only.size > 0 });
  if (!run.findings.some(({ rule }) => rule === ADDED_ENDING.id)) refuseEmptyRun(workspace, options, run.findings);

  const readsNothing =
    checks.length === 0 ||
    (only.size > 0 && !only.has(UNREADABLE.id) && run.checked === 0 && checks.some(({ reads }) => reads));
  if (readsNothing && run.findings.length === 0)
    throw new ModscryError("not-found", "No rule that is left applies to these files, so nothing was checked.", {
      remedy: "See --rule and --ignore, and the list that modscry check --rules gives.",
    });
  // A file that could not be checked must not pass in silence for one that was.
  if (!isWanted(UNREADABLE.id) && !ignored.has(UNREADABLE.id))
    for (const { rule, file, resource, message } of run.findings)
      if (rule === UNREADABLE.id)
        workspace.notify({ kind: "left-out", file, resource, message: `${message} It was left out.` });

  const wanted = [...run.findings, ...fromGit].filter(({ rule }) => isWanted(rule)).sort(byPlace);
  const findings = withMods(workspace, options.baseline ? notInBaseline(wanted, options.baseline) : wanted);
  const count = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  return {
    game: workspace.game.id,
    findings,
    counts: { error: count("error"), warning: count("warning"), note: count("note") },
    checked: run.checked,
    baselined: wanted.length - findings.length,
    skipped,
  };
}

/** For an index file: the faults of one of the game's files, which are not held against a copy of it. */
export function faultsToInherit(workspace: Workspace, resource: Resource): readonly string[] {
  return faultIdentities(workspace, resource, readersOf(workspace, resource));
}

/** The errors and warnings of one copy that call something missing. */
export function missingIn(workspace: Workspace, resource: Resource): Fault[] {
  return readersOf(workspace, resource)
    .flatMap((each) => [...(each.inspect?.(resource, workspace) ?? [])])
    .filter(
      ({ rule, severity = rule.severity }) => rule.needsGameIndex && severity !== "note" && !isSkipped(rule, workspace),
    );
}

function readersOf({ engine }: Workspace, { name }: Resource): Check[] {
  return checksOf(engine.id).filter((each) => each.reads?.(name));
}

function refuseForeignRules({ engine }: Workspace, only: ReadonlySet<string>): void {
  if (only.size > 0 && !checksOf(engine.id).some(({ rules }) => rules.some(({ id }) => only.has(id))))
    throw new ModscryError("usage", `None of those rules is for ${engine.title}.`, {
      remedy: "List them with modscry check --rules.",
    });
}

/** A rule that was asked for by name, and cannot run, must not pass for one that found nothing. */
function refuseSkippedRules(workspace: Workspace, names: readonly string[], wanted: readonly Rule[]): void {
  for (const name of names) {
    const ids = rulesNamed([name]);
    const rules = wanted.filter(({ id }) => ids.has(id));
    if (rules.length === 0 || !rules.every((rule) => isSkipped(rule, workspace))) continue;
    const needsGame = !workspace.hasGameIndex && rules.some(({ needsGameIndex }) => needsGameIndex);
    const lack = needsGame ? "the game's own files" : listed(workspace.unopenedHaks, { most: 5 });
    throw new ModscryError("not-found", `${name} cannot be checked without ${lack}.`, {
      remedy: advice(
        `Add ${needsGame ? "the game's folder" : "your hak folder"}, or a file that modscry index made, with`,
        "--in",
      ),
    });
  }
}

/** A run that has seen none of the user's files must not pass for a clean one, whatever the game beside them holds. */
function refuseEmptyRun({ engine, layers, inputs }: Workspace, { all }: CheckOptions, found: readonly Finding[]): void {
  const isRead = (name: string): boolean => checksOf(engine.id).some((each) => each.reads?.(name));
  // An archive is checked as a whole, whatever it holds.
  const hasNothing = (layer: Layer): boolean =>
    layer.indexBytes === undefined && ![...(layer.shipped ?? layer).names()].some(isRead);
  const named = layers.filter(({ role }) => role !== "game" && role !== "override");
  const isFruitless =
    found.length === 0 &&
    (named.length > 0
      ? named.every(hasNothing)
      : !all && layers.every((layer) => layer.role === "game" || hasNothing(layer)));
  if (!isFruitless && (named.length === 0 || !named.every(isBareFolder))) return;
  const places = anyOfPaths(named.length > 0 ? named.map(({ path }) => path) : inputs);
  throw new ModscryError(
    "not-found",
    `There are no ${named.length > 0 ? `files of ${engine.title}` : "files but the game's own"} to check in ${places}.`,
    {
      remedy:
        named.length > 0
          ? advice("Name a game, a module or an unpacked mod with", "--in")
          : advice("Add a module or a mod with", "--in", ", or check the game's own with --all."),
    },
  );
}

/** Every rule, by id. */
export function listRules(): ListedRule[] {
  const rules = new Map<string, ListedRule>();
  for (const engine of ["infinity", "aurora"] as const)
    for (const { id, severity, summary, needsGameIndex = false } of checksOf(engine).flatMap((each) => each.rules)) {
      const engines = [...new Set([...(rules.get(id)?.engines ?? []), engine])];
      rules.set(id, { id, severity, summary, needsGameIndex, engines });
    }
  return [...rules.values()].sort((a, b) => compare(a.id, b.id));
}

function rulesNamed(names: readonly string[] = []): Set<string> {
  const ids = names.length > 0 ? listRules().map(({ id }) => id) : [];
  return new Set(
    names.flatMap((name) => {
      const matching = ids.filter((id) => id === name.toLowerCase() || id.startsWith(`${name.toLowerCase()}/`));
      if (matching.length > 0) return matching;
      const remedy = didYouMean(name, ids) ?? "List them with modscry check --rules.";
      throw new ModscryError("usage", `There is no rule "${name}".`, { remedy });
    }),
  );
}

function byPlace(a: Finding, b: Finding): number {
  return compare(a.file, b.file) || compare(a.resource, b.resource) || (a.line ?? 0) - (b.line ?? 0);
}

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
