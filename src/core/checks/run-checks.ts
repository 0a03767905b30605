import { asAdvice } from "../advice.ts";
import { attempt, ModscryError } from "../errors.ts";
import type { Check, Fault, Finding, Rule } from "../finding.ts";
import { type LayerInfo, layerNameOf, locationOf, type Resource, type ResourcePlace, whyUnknown } from "../layer.ts";
import { cached } from "../maps.ts";
import { baseName, stemOf } from "../paths.ts";
import { isInstallerList } from "../tables/text.ts";
import type { Workspace } from "../workspace.ts";

export const UNREADABLE: Rule = {
  id: "file/unreadable",
  severity: "error",
  summary: "A file is empty, cut short, of another type than its name says, or damaged in some other way.",
};

const RESTORE = "Restore it from a backup.";

export interface RunOptions {
  /** Also notes, the game's own files, and faults that the game's own copy shares. */
  readonly all?: boolean | undefined;
  /** Also notes, but only on the user's own files. */
  readonly notes?: boolean | undefined;
}

export interface Run {
  readonly findings: readonly Finding[];
  /** How many files were read. */
  readonly checked: number;
}

/** Reads each resource once, and gives it to every check that wants it. */
export function runChecks(workspace: Workspace, checks: readonly Check[], options: RunOptions = {}): Run {
  const { all = false, notes = all } = options;
  // A mod that is yet to be installed is judged alone, without what others have put in the game.
  const isForOneMod = workspace.layers.some(({ shipped }) => shipped);
  const isChecked = ({ role }: LayerInfo): boolean => all || (role !== "game" && !(isForOneMod && role === "override"));
  const running = checks.filter(({ rules }) => notes || rules.some(({ severity }) => severity !== "note"));
  const readers = new Map<string, Check[]>();
  const readersOf = (name: string): Check[] =>
    cached(readers, name, () => running.filter((check) => check.reads?.(name)));
  const resources = workspace.layers
    .filter((layer) => isChecked(layer) && !layer.isIndexed)
    .flatMap((layer) => [...layer.names()].flatMap((name) => (readersOf(name).length > 0 ? layer.find(name) : [])));

  const findings: Finding[] = [];
  const report = (resource: ResourcePlace, fault: Fault): void => {
    if (!isChecked(resource.layer) || isSkipped(fault.rule, workspace)) return;
    const finding = findingOf(workspace, resource, fault);
    if (finding && (notes || finding.severity !== "note")) findings.push(finding);
  };

  /** Other files that a check needed and could not read, by their location. */
  const obstacles = new Map<string | undefined, ModscryError>();
  const skip = (failure: ModscryError): void => void obstacles.set(failure.details.file, failure);

  const rulesRun = [all, ...running.flatMap(({ rules }) => rules.map(({ id }) => id))].join();
  const known = cached(workspace.remember(inspections), rulesRun, () => new Map());
  const inspected = workspace.scan("Checking", resources, (resource) =>
    cached(known, resource, () => inspect(workspace, resource, readersOf(resource.name), all)),
  );
  for (const { resource, faults, failures } of inspected) {
    for (const failure of failures) skip(failure);
    for (const fault of faults) report(resource, fault);
  }
  for (const check of running) {
    const failure = attempt(() => {
      for (const fault of check.survey?.(workspace, { includesGame: all }) ?? []) report(fault.resource, fault);
    });
    if (failure instanceof ModscryError) skip(failure);
  }
  for (const [file, { code, problem, details }] of obstacles) {
    const message = `${problem} The checks that need it were skipped.`;
    const isKnown = findings.some(
      (finding) => file === finding.file || file === `${finding.file}(${finding.resource})`,
    );
    if (code !== "damaged" || file === undefined || isKnown)
      workspace.notify({ kind: "left-out", message, ...(file !== undefined && { file }) });
    else {
      // The file is the game's own, but a run that it cut short must not pass for a clean one.
      const name = baseName(file).toLowerCase();
      const fault = { rule: UNREADABLE, message, hint: details.remedy ?? RESTORE, cause: name };
      report({ name, file, layer: { name, role: "loose", path: file } }, { ...fault, severity: "warning" });
    }
  }
  return { findings, checked: resources.length };
}

interface Inspection {
  readonly resource: Resource;
  readonly faults: readonly Fault[];
  /** Of other files that a check needed. */
  readonly failures: readonly ModscryError[];
}

/** By the rules that were run. */
const inspections = (): Map<string, Map<Resource, Inspection>> => new Map();

/** Lets a later workspace over the same files skip the resources whose faults cannot have changed. */
export function keepInspections(earlier: Workspace, later: Workspace, isValid: (resource: Resource) => boolean): void {
  for (const [rulesRun, known] of earlier.remember(inspections))
    later.remember(inspections).set(rulesRun, new Map([...known].filter(([resource]) => isValid(resource))));
}

function inspect(workspace: Workspace, resource: Resource, readers: readonly Check[], all: boolean): Inspection {
  const failures: ModscryError[] = [];
  const skip = (failure: ModscryError): void => void failures.push(failure);
  const faults = faultsOf(workspace, resource, readers, skip);
  const stock = all || faults.length === 0 ? undefined : stockCopy(workspace, resource);
  if (!stock) return { resource, faults, failures };
  const inherited = new Set(faultIdentities(workspace, stock, readers, skip));
  return { resource, faults: faults.filter((fault) => !inherited.has(identityOf(fault))), failures };
}

/** A rule that calls something missing cannot run without all the places where that may be. */
export function isSkipped({ needsGameIndex, needsHaks }: Rule, { hasGameIndex, unopenedHaks }: Workspace): boolean {
  return (needsGameIndex === true && !hasGameIndex) || (needsHaks === true && unopenedHaks.length > 0);
}

function faultsOf(
  workspace: Workspace,
  resource: Resource,
  checks: readonly Check[],
  skip: (failure: ModscryError) => void,
): Fault[] {
  const faults: Fault[] = [];
  for (const check of checks) {
    const failure = attempt(() => {
      for (const fault of check.inspect?.(resource, workspace) ?? []) faults.push(fault);
    });
    if (!(failure instanceof ModscryError)) continue;
    const { file, line, path, remedy = RESTORE } = failure.details;
    if (file !== undefined && file !== locationOf(resource)) skip(failure);
    else if (failure.code === "unavailable") return faults;
    else {
      const place = { ...(line !== undefined && { line }), ...(path && { path }) };
      const mildness = isInstallerList(resource) && { severity: "note" as const };
      return [
        ...faults.filter(({ rule }) => rule !== UNREADABLE),
        { rule: UNREADABLE, ...mildness, ...place, message: failure.problem, hint: remedy, cause: resource.name },
      ];
    }
  }
  return faults;
}

/** The faults of one of the game's own files, in the form by which a copy is known to share them. */
export function faultIdentities(
  workspace: Workspace,
  resource: Resource,
  readers: readonly Check[],
  skip: (failure: ModscryError) => void = () => {},
): readonly string[] {
  return resource.knownFaults ?? faultsOf(workspace, resource, readers, skip).map(identityOf);
}

function stockCopy(workspace: Workspace, resource: Resource): Resource | undefined {
  return resource.built?.base ?? workspace.copies(resource.name).find((copy) => copy.layer.role === "game");
}

function identityOf({ rule, cause }: Fault): string {
  return `${rule.id} ${cause}`;
}

function findingOf(
  workspace: Workspace,
  resource: ResourcePlace & Pick<Resource, "built">,
  fault: Fault,
): Finding | undefined {
  const { layers } = workspace;
  const { rule, path, column, range, target, cause } = fault;
  const { text: hint, action } = asAdvice(fault.hint);
  const severity = fault.rank ? fault.rank(workspace) : (fault.severity ?? rule.severity);
  if (severity === undefined) return undefined;
  const doubt = whyUnknown(layers, resource.name) ?? (target && whyUnknown(layers, target.replace(/:.*/, "")));
  const { file, line } = resource.built?.placeOf(fault.line, stemOf(target ?? cause)) ?? {
    file: resource.file,
    line: fault.line,
  };
  return {
    rule: rule.id,
    severity: doubt ? "note" : severity,
    resource: resource.name,
    file,
    layer: layerNameOf(resource),
    ...(line !== undefined && { line }),
    ...(path !== undefined && { path }),
    ...(column !== undefined && { column }),
    ...(range !== undefined && !resource.built && { range }),
    ...(target !== undefined && { target }),
    message: doubt ? `${fault.message} ${doubt}` : fault.message,
    hint,
    ...(action !== undefined && { action }),
    cause,
  };
}
