// What scripts and dialogues hand out.
import type { Resource } from "../../core/layer.ts";
import { extensionOf } from "../../core/paths.ts";
import type { Reference } from "../../core/references/reference.ts";
import { type Found, referenceIndex } from "../../core/references/reference-index.ts";
import { shownReference } from "../../core/references/shown.ts";
import { numberIn, structAt } from "../../core/schema/tree.ts";
import type { Workspace } from "../../core/workspace.ts";
import { parseDialogue, TRANSITION_FLAG } from "../schemas/dlg.ts";
import { opcodeIn } from "../schemas/effects/opcodes.ts";
import { INFINITY_RULES } from "../schemas/index.ts";
import { givesItem } from "../schemas/scripts/arguments.ts";
import { firstText } from "./items.ts";

/** An action or effect that makes an item or hands it over, or a patch that adds it to a creature or a store. */
export interface Gift {
  readonly kind: "script" | "dialogue" | "spell" | "effect" | "installer";
  readonly resource: string;
  readonly file: string;
  readonly line?: number;
  /** In a compiled dialogue: `states[3].transitions[0].action.text`. */
  readonly path?: string;
  /** `GiveItemCreate`, or an effect's name. */
  readonly action: string;
  /** False where a variable of the installer is part of the name. */
  readonly certain: boolean;
  /** In a compiled dialogue, the speaker's line and the player's reply, from the talk table. */
  readonly says?: string;
  readonly reply?: string;
}

/** The scripts that an installer holds are read where it compiles them. */
const ADDS_ITEM = /^(ADD|REPLACE)_(CRE|STORE)_ITEM$/;

const KINDS: Readonly<Record<string, Gift["kind"]>> = { dlg: "dialogue", d: "dialogue", spl: "spell", eff: "effect" };

export const SCRIPT_TYPES = ["dlg", "d", "bcs", "bs", "baf"];

/** The copies that the game loads. */
export function resourcesOf(workspace: Workspace, types: readonly string[]): Resource[] {
  return types.flatMap((type) => workspace.names(type).map((name) => workspace.require(name)));
}

/** Scripts, dialogues, spells, and the installers of mods that are yet to be installed. */
export function giversIn(workspace: Workspace): Resource[] {
  const installers = workspace.layers.flatMap(({ shipped }) =>
    shipped ? [...shipped.names()].filter(isInstaller).flatMap((name) => shipped.find(name)) : [],
  );
  return [...resourcesOf(workspace, [...SCRIPT_TYPES, "spl", "eff"]), ...installers];
}

function isInstaller(name: string): boolean {
  return extensionOf(name).startsWith("tp");
}

export function linksToItem(workspace: Workspace, item: string, resources: readonly Resource[]): Found {
  const found = referenceIndex(workspace, INFINITY_RULES).find(
    { kind: "resource", scope: "itm", key: item },
    resources,
  );
  for (const { resource, file, problem } of found.unreadable)
    workspace.notify({ kind: "unreadable", file, resource, message: `${problem} It was left out.` });
  return found;
}

export function giftsIn(workspace: Workspace, { references }: Found): Gift[] {
  return references.flatMap((reference) => {
    const { resource, file, line, path, certain } = shownReference(reference);
    const kind = KINDS[extensionOf(resource)] ?? (isInstaller(resource) ? "installer" : "script");
    // A name that is all variable could be any item at all.
    const action = reference.to.key === "*" ? undefined : givingAction(workspace, kind, reference);
    const place = { ...(line !== undefined && { line }), ...(path !== undefined && { path }) };
    return action ? { kind, resource, file, ...place, action, certain, ...wordsAt(workspace, reference) } : [];
  });
}

/** Undefined where the reference only tests for the item, or takes it. */
function givingAction(workspace: Workspace, kind: Gift["kind"], reference: Reference): string | undefined {
  const { from, to, owner = "", path = [] } = reference;
  if (kind === "installer") return to.scope === "itm" && ADDS_ITEM.test(owner) ? owner : undefined;
  if (kind === "script" || kind === "dialogue") return givesItem(reference) ? owner : undefined;
  const record = referenceIndex(workspace, INFINITY_RULES).formatOf(from.name)?.record;
  const effect = record && structAt(workspace.parse(from, record.parse).root, path.slice(0, -1));
  const name = effect && opcodeIn(workspace.game.id, numberIn(effect, "opcode") ?? -1)?.name;
  return name?.startsWith("create") ? name : undefined;
}

function wordsAt(workspace: Workspace, { from, path = [] }: Reference): Pick<Gift, "says" | "reply"> {
  if (path[0] !== "states") return {};
  const state = workspace.parse(from, parseDialogue).states[Number(path[1])];
  const transition = state?.transitions[Number(path[3])];
  const says = firstText(workspace, state?.text ?? null);
  const reply = transition && transition.flags & TRANSITION_FLAG.hasText ? firstText(workspace, transition.text) : "";
  return { ...(says && { says }), ...(reply && { reply }) };
}
