// The structure of items, spells, creatures, areas, dialogues and the other records.
import { UNREADABLE } from "../../core/checks/run-checks.ts";
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Check, Fault, Rule } from "../../core/finding.ts";
import type { Resource } from "../../core/layer.ts";
import { cached } from "../../core/maps.ts";
import { extensionOf } from "../../core/paths.ts";
import { overlapsIn, slicesPastEnd } from "../../core/schema/binary-faults.ts";
import { sectionsOf } from "../../core/schema/binary-format.ts";
import type { ReadFile } from "../../core/schema/binary-read.ts";
import { describePath, type FieldPath, listIn, numberIn, type Struct, textIn } from "../../core/schema/tree.ts";
import { counted } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { beforeInstalling } from "../references.ts";
import { parseDialogue, TRANSITION_FLAG } from "../schemas/dlg.ts";
import { EFFECT } from "../schemas/eff.ts";
import { RECORD_FORMATS } from "../schemas/records.ts";
import { opcodeFaults, UNKNOWN_OPCODE } from "./opcodes.ts";

const RULES = {
  overlap: {
    id: "record/overlapping-sections",
    severity: "error",
    summary: "Two sections of a record lie in the same bytes, so one is read as the other.",
  },
  effects: {
    id: "record/shared-effects",
    severity: "warning",
    summary: "Two abilities of an item or spell claim the same effects.",
  },
  index: {
    id: "record/bad-index",
    severity: "error",
    summary: "A record points past the end of one of its own lists, such as its spells, vertices or triggers.",
  },
  state: {
    id: "dialogue/missing-state",
    severity: "error",
    summary: "A reply leads to a state that its dialogue does not have.",
  },
} as const satisfies Record<string, Rule>;

const PARSERS = new Map(RECORD_FORMATS.map(({ extensions, record }) => [extensions[0], record?.parse]));

export const recordStructure: Check = {
  rules: [UNREADABLE, ...Object.values(RULES), UNKNOWN_OPCODE],
  reads: (name) => PARSERS.has(extensionOf(name)),
  *inspect(resource, workspace) {
    const parse = PARSERS.get(extensionOf(resource.name));
    const tree = parse && workspace.parse(resource, parse);
    if (!tree) return;
    yield* sectionFaults(resource, sectionsOf(tree));
    yield* opcodeFaults(workspace, resource, tree.root);
    yield* dialogueFaults(workspace, resource, tree.root);
    yield* mapFaults(resource, tree.root);
  },
};

function* sectionFaults({ name }: Resource, read: ReadFile): Iterable<Fault> {
  for (const space of read.spaces) {
    // Tools share vertices, replies and triggers on purpose, and containers have a rule of their own.
    if (space.pool && space.pool.part.layouts[0] !== EFFECT) continue;
    for (const { section, other } of overlapsIn(read, space)) {
      const [path, earlier] = [describePath(section.path), other ? describePath(other.path) : "the header"];
      const [message, hint] = space.pool
        ? [
            `Some of these effects are also ${earlier}, so both apply them.`,
            "Correct the first effect and the count of each ability.",
          ]
        : [
            `This section begins inside ${earlier}, so the game reads one as the other.`,
            "Correct its offset and the counts, or restore the file.",
          ];
      yield {
        rule: space.pool ? RULES.effects : RULES.overlap,
        path,
        message,
        hint,
        cause: `${name} ${section.path.at(-1)}`,
      };
    }
  }
  for (const { path, start, claimed } of slicesPastEnd(read))
    if (path.at(-1) !== "items")
      yield badIndex(
        name,
        path,
        `It claims ${counted(claimed, "record")} from number ${start}, past the end of their list.`,
      );
}

function badIndex(name: string, path: FieldPath, problem: string): Fault {
  const message = `${problem} The game may crash on it.`;
  return {
    rule: RULES.index,
    path: describePath(path),
    message,
    hint: "Correct the number.",
    cause: `${name} ${path.at(-1)}`,
  };
}

const stateCounts = (): Map<Resource, number | undefined> => new Map();

/** A mod may ship several copies, and any of them will do. Undefined where none can be read. */
function statesIn(workspace: Workspace, name: string): number | undefined {
  const counts = workspace.copies(name).flatMap((copy, _, [first]) => {
    if (copy.layer !== first?.layer) return [];
    const count = cached(workspace.remember(stateCounts), copy, () => {
      const dialogue = attempt(() => workspace.parse(copy, parseDialogue));
      return dialogue instanceof ModscryError ? undefined : dialogue.states.length;
    });
    return count ?? [];
  });
  return counts.length > 0 ? Math.max(...counts) : undefined;
}

function* dialogueFaults(workspace: Workspace, holder: Resource, root: Struct): Iterable<Fault> {
  const [states, triggers] = [listIn(root, "states"), listIn(root, "stateTriggers").length];
  for (const [at, state] of states.entries()) {
    const trigger = numberIn(state, "trigger") ?? -1;
    if (trigger >= triggers)
      yield badIndex(
        holder.name,
        ["states", at, "trigger"],
        `It is trigger ${trigger}, but there are ${triggers}, counted from 0.`,
      );
    for (const [index, transition] of listIn(state, "transitions").entries()) {
      if ((numberIn(transition, "flags") ?? 0) & TRANSITION_FLAG.ends) continue;
      const [name, next] = [
        `${textIn(transition, "nextDialogue")}.dlg`.toLowerCase(),
        numberIn(transition, "nextState") ?? 0,
      ];
      const count = name === holder.name ? states.length : statesIn(workspace, name);
      if (count === undefined || next < count) continue;
      yield {
        rule: RULES.state,
        ...beforeInstalling(holder),
        path: describePath(["states", at, "transitions", index, "nextState"]),
        message: `It leads to state ${next} of ${name}, which has ${counted(count, "state")}, counted from 0, so the conversation breaks off.`,
        hint: "Correct the number, or install the mod that adds that state.",
        cause: `${name} ${next}`,
      };
    }
  }
}

function* mapFaults({ name }: Resource, root: Struct): Iterable<Fault> {
  for (const [map, areas] of listIn(root, "maps")
    .map((each) => listIn(each, "areas"))
    .entries())
    for (const [at, area] of areas.entries())
      for (const { label } of area.fields)
        for (const [index, link] of listIn(area, label).entries()) {
          const to = numberIn(link, "destination") ?? 0;
          const path = ["maps", map, "areas", at, label, index, "destination"];
          if (to >= areas.length)
            yield badIndex(name, path, `It leads to area ${to}, but the map has ${areas.length}, counted from 0.`);
        }
}
