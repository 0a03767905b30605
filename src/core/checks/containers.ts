// What is wrong with the archives, indexes and folders themselves, rather than with a resource in them.
import type { Disk } from "../files.ts";
import type { Check, Fault, Rule } from "../finding.ts";
import type { Layer, LayerInfo, Notice, NoticeKind, ResourcePlace } from "../layer.ts";
import { baseName, parentOf } from "../paths.ts";
import { UNREADABLE } from "./run-checks.ts";

export interface NoticeRule extends Rule {
  readonly hint: string;
}

export type NoticeRules = Readonly<Partial<Record<NoticeKind, NoticeRule>>>;

const SHARED_RULES: NoticeRules = {
  unreadable: { ...UNREADABLE, hint: "Restore it from a backup or its download." },
  "missing-bif": {
    id: "install/missing-bif",
    severity: "warning",
    summary: "The game's index names a BIF that is not there.",
    hint: "Repair or reinstall the game.",
  },
  "bad-index": {
    id: "install/bad-index",
    severity: "error",
    summary: "The game's index points to a BIF that it does not list, that is damaged, or that lacks the entry.",
    hint: "Repair or reinstall the game.",
  },
  "repeated-name": {
    id: "file/repeated-name",
    severity: "warning",
    summary: "One archive or folder holds a name twice, perhaps in different letter case.",
    hint: "Keep the right copy and remove the other.",
  },
  "long-name": {
    id: "file/long-name",
    severity: "warning",
    summary: "A name is longer than the engine's 8 or 16 characters, so the file is never loaded.",
    hint: "Shorten it, and whatever refers to it.",
  },
  "interrupted-write": {
    id: "file/interrupted-write",
    severity: "error",
    summary: "An edit by modscry was cut off half-way.",
    hint: "Run modscry undo.",
  },
};

export const ADDED_ENDING: Rule = {
  id: "file/added-ending",
  severity: "warning",
  summary: "A table is named NAME.2da.txt, as Notepad saves it, so it is never loaded.",
};

/** Turns what opening and listing noticed into findings. `engineRules` adds the kinds that only one engine has. */
export function containerCheck(engineRules: NoticeRules = {}): Check {
  const rules = { ...SHARED_RULES, ...engineRules };
  return {
    rules: [...Object.values(rules), ADDED_ENDING],
    *survey(workspace, { includesGame }) {
      const faultOf = (notice: Notice, layer: LayerInfo): (Fault & { resource: ResourcePlace })[] => {
        const { kind, message, file = layer.path, resource: name = baseName(file).toLowerCase() } = notice;
        const rule = rules[kind];
        const cause = kind === "bad-index" ? baseName(file) : name;
        return rule ? [{ rule, resource: { name, file, layer }, message, hint: rule.hint, cause }] : [];
      };
      for (const notice of workspace.notices.filter(isAboutOpening)) {
        const path = notice.file ?? ".";
        yield* faultOf(notice, { name: baseName(path), role: "loose", path });
      }
      for (const layer of workspace.layers)
        if (includesGame || layer.role !== "game") for (const notice of layer.problems()) yield* faultOf(notice, layer);
      for (const layer of workspace.layers.filter(({ role, path }) => role !== "game" && workspace.disk.isFolder(path)))
        for (const file of filesOf(workspace.disk, layer).filter((each) => /\.2da\.txt$/i.test(each))) {
          const name = baseName(file).toLowerCase();
          const message = "Its name ends in .txt, which Windows may hide, so the game never loads it as a table.";
          const hint = "Rename it to end in .2da, unless it is only a spare copy.";
          yield { rule: ADDED_ENDING, resource: { name, file, layer }, message, hint, cause: name };
        }
    },
  };
}

/** Mods and projects keep their files in sub-folders, where the game's own folders are flat. */
function filesOf(disk: Disk, layer: Layer): string[] {
  const { role, path } = layer;
  const isNested =
    role === "mod" || [...layer.names()].some((name) => parentOf(layer.find(name)[0]?.file ?? "") !== path);
  return isNested ? [...disk.walk(path)] : disk.filesIn(path);
}

/** The rest come from the layers themselves, or from reading a resource, which is reported where it is read. */
function isAboutOpening({ kind, resource }: Notice): boolean {
  return resource === undefined && !["missing-bif", "nameless-entry"].includes(kind);
}
