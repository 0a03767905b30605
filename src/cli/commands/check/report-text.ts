import { describePlace } from "../../../core/errors.ts";
import type { Finding } from "../../../core/finding.ts";
import { append } from "../../../core/maps.ts";
import { baseName } from "../../../core/paths.ts";
import { counted, grouped, listed } from "../../../core/words.ts";
import type { CheckReport } from "../../../operations/check.ts";
import { foldFindings } from "../../../operations/fold-findings.ts";
import { bold, cyan, dim, green, type Lines, red, wrapped, yellow } from "../../text.ts";

/** Past these, a rule's further entries are only counted. */
const ENTRIES_OF_A_RULE = { inAFile: 3, inAll: 12 } as const;
const SEVERITY_STYLES = { error: red, warning: yellow, note: cyan } as const;

/** One cause, and every place where it shows. */
type Entry = [Finding, ...Finding[]];

export function reportLines(report: CheckReport, { unfolded }: { unfolded: boolean }): Lines {
  const byFile = new Map<string, Lines[]>();
  const [shown, unshown] = [new Map<string, number>(), new Map<string, number>()];
  const tally = (counts: Map<string, number>, key: string, add = 1): number =>
    counts.set(key, (counts.get(key) ?? 0) + add).get(key) ?? 0;

  for (const entry of foldFindings(report.findings)) {
    const [{ rule, severity }] = entry;
    const file = heading(entry[0]);
    const fits =
      tally(shown, `${file} ${rule} ${severity}`) <= ENTRIES_OF_A_RULE.inAFile &&
      tally(shown, `${rule} ${severity}`) <= ENTRIES_OF_A_RULE.inAll * (severity === "error" ? 3 : 1);
    if (!fits && !unfolded) tally(unshown, rule, entry.length);
    else append(byFile, file, entryLines(entry, unfolded));
  }
  return [
    [...byFile].map(([file, entries]) => [bold(file), entries, ""]),
    [...unshown].map(([rule, count]) => dim(`${grouped(count)} more of ${rule}: add --rule ${rule} to see them.`)),
    unshown.size > 0 && "",
    summaryLines(report),
  ];
}

export function summaryLines({ counts, checked, baselined, skipped }: CheckReport): string[] {
  const found = Object.entries(counts).flatMap(([severity, count]) => (count > 0 ? counted(count, severity) : []));
  const files = counted(checked, "resource");
  const known = baselined > 0 ? ` The baseline holds ${grouped(baselined)} more.` : "";
  const unchecked = `Without the game's own files and the module's haks, these rules were skipped: ${listed(skipped)}. Add them, or a file that modscry index made, with --in.`;
  return [
    (found.length > 0 ? bold(`${listed(found)} in ${files}.`) : green(`Nothing found in ${files}.`)) + known,
    ...(skipped.length > 0 ? wrapped(unchecked).map(dim) : []),
  ];
}

function heading({ file, resource }: Finding): string {
  return baseName(file).toLowerCase().startsWith(resource) ? file : `${file}(${resource})`;
}

function placeOf({ line, path }: Finding): string {
  return describePlace({ line, path });
}

function entryLines([first, ...others]: Entry, unfolded: boolean): Lines {
  // One call can name a quest and its entry.
  const repeats = others.filter(
    (each) => each.line === undefined || heading(each) + placeOf(each) !== heading(first) + placeOf(first),
  );
  const { severity, rule, hint, mod } = first;
  const message = mod ? `${first.message} ${mod}` : first.message;
  const elsewhere = repeats.map((each) =>
    [heading(each) !== heading(first) && each.resource, placeOf(each)].filter(Boolean).join(" "),
  );
  const places = listed([...new Set(elsewhere)].filter(Boolean), { most: unfolded ? Infinity : 3 });
  return [
    `  ${[SEVERITY_STYLES[severity](severity), placeOf(first), dim(rule)].filter(Boolean).join("  ")}`,
    wrapped(message, { indent: 4 }),
    repeats.length > 0 &&
      wrapped(`Also in ${counted(repeats.length, "more place")}${places && `: ${places}`}.`, { indent: 4 }),
    wrapped(hint, { indent: 4 }).map(dim),
  ];
}
