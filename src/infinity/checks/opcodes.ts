import { GAMES } from "../../core/engine.ts";
import type { Fault, Rule } from "../../core/finding.ts";
import type { Resource } from "../../core/layer.ts";
import { describePath, type FieldPath, numberIn, type Struct } from "../../core/schema/tree.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isEnhanced } from "../open/game.ts";
import { beforeInstalling } from "../references.ts";
import { lastOpcodeOf, opcodeIn } from "../schemas/effects/opcodes.ts";

export const UNKNOWN_OPCODE: Rule = {
  id: "effect/unknown-opcode",
  severity: "error",
  summary: "An effect has an opcode that this edition of the game lacks. Checked only where the edition is known.",
};

/** The fields under which effects lie. */
const HOLDERS = new Set(["effects", "abilities", "actors", "own"]);

export function* opcodeFaults(
  workspace: Workspace,
  holder: Resource,
  struct: Struct,
  path: FieldPath = [],
): Iterable<Fault> {
  const { id, basis } = workspace.game;
  if (basis === "assumed") return;
  const opcode = path.length === 0 || path.at(-2) === "effects" ? numberIn(struct, "opcode") : undefined;
  if (opcode !== undefined && opcode > lastOpcodeOf(id)) {
    const name = /^bg|ee$/.test(id) ? opcodeIn("bg2ee", opcode)?.name : undefined;
    const where =
      opcode <= lastOpcodeOf("bg2") ? "Baldur's Gate II and later games have" : "only the Enhanced Editions have";
    const isElsewhere = name && opcode <= lastOpcodeOf("bg2ee");
    // ToBEx and EEex patch the program, and nothing among the game's resources says whether they are there.
    const extender =
      id === "bg2" && opcode === 318 ? "ToBEx" : isEnhanced(id) && opcode >= 400 && opcode < 500 ? "EEex" : undefined;
    yield {
      rule: UNKNOWN_OPCODE,
      ...(extender ? { severity: "warning" } : beforeInstalling(holder)),
      path: describePath([...path, "opcode"]),
      message: `It uses opcode ${opcode}${isElsewhere ? ` (${name}), which ${where}` : ""}. ${GAMES[id].title} has none past ${lastOpcodeOf(id)}, so it does nothing or crashes the game.`,
      hint: `Use another effect${extender ? `, unless ${extender} supplies this one` : ""}.`,
      cause: `opcode ${opcode}`,
    };
  }
  for (const { label, type, value } of struct.fields) {
    if (type === "struct" && HOLDERS.has(label)) yield* opcodeFaults(workspace, holder, value, [...path, label]);
    if (type === "list" && HOLDERS.has(label))
      for (const [at, item] of value.entries()) yield* opcodeFaults(workspace, holder, item, [...path, label, at]);
  }
}
