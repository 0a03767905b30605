// What a resource may be renamed to.
import { describePlace, ModscryError } from "../../core/errors.ts";
import { locationOf } from "../../core/layer.ts";
import { extensionOf, stemOf, withoutJson } from "../../core/paths.ts";
import { namesOf, type Target } from "../../core/references/reference.ts";
import { placeOf } from "../../core/references/shown.ts";
import { modOf, widestRunOf } from "../../infinity/weidu/mod-layer.ts";
import { describeStep } from "../../infinity/weidu/read/run.ts";
import type { EditScope } from "./scope.ts";

const NAME = { aurora: /^[a-z0-9_-]+$/, infinity: /^[a-z0-9_#!@$-]+$/ } as const;

const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/;
/** The Infinity Engine takes these for no name at all, or for a roll on a treasure table. */
const SPECIAL = /^(none$|rnd(tre|mag|wep|scr|equ)\d)/;

export function newKey({ index: { workspace, rules }, installed }: EditScope, old: Target, typed: string): string {
  const name = withoutJson(typed.trim().toLowerCase());
  const [key, type, types] = [stemOf(name), extensionOf(name), old.scope.split("/")];
  if (type !== "" && !types.includes(type))
    throw new ModscryError("usage", `A rename cannot change the type to .${type}.`, {
      remedy: "Give the new name without one.",
    });
  if (!NAME[workspace.engine.id].test(key))
    throw new ModscryError("usage", `"${typed}" cannot be a resource's name.`, {
      remedy: "Use letters, digits and _.",
    });
  const reader = DEVICE.test(key) ? "Windows" : workspace.engine.id === "infinity" && SPECIAL.test(key) && "the game";
  if (reader)
    throw new ModscryError("refused", `The name ${key} means something else to ${reader}.`, {
      remedy: "Choose another name.",
    });
  if (key.length > rules.longestName)
    throw new ModscryError(
      "refused",
      `${key} is too long: it has ${key.length} characters, and a name at most ${rules.longestName}.`,
    );
  if (key === old.key)
    throw new ModscryError("usage", `It is called ${key} already. Letter case means nothing in a name.`);
  const taken = [workspace, installed].flatMap((view) => types.flatMap((each) => view.copies(`${key}.${each}`)))[0];
  if (!taken) return key;
  const owner =
    taken.layer.role === "game"
      ? "is one of the game's own"
      : `is taken, ${taken.layer.shipped && !workspace.has(taken.name) ? "as the installer makes it" : `by ${locationOf(taken)}`}`;
  throw new ModscryError("refused", `The name ${taken.name} ${owner}.`, { remedy: "Choose another name." });
}

/** A component that was not read, or another game, may make a file of the name. So may a D source. */
export function requireNotMade({ index, editable, installed }: EditScope, target: Target): void {
  const sources = editable.filter(({ name }) => extensionOf(name) === "d");
  const source = index.find(target, sources).references.find(({ role }) => role === "defines");
  const made = installed.layers
    .flatMap((layer) => modOf(layer) ?? [])
    .flatMap((mod) => namesOf(target).flatMap((name) => widestRunOf(mod)?.installation.resources.get(name) ?? []))
    .find(({ content }) => content.shipped !== undefined || content.unknown === undefined);
  const place = source ? describePlace(placeOf(source)) : made && describeStep(made.step);
  if (place !== undefined)
    throw new ModscryError("refused", `The name ${target.key} is taken, as the installer makes it (${place}).`, {
      remedy: "Choose another name.",
    });
}
