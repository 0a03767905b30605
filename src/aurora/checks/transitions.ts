import type { Check, Fault, Rule } from "../../core/finding.ts";
import { extensionOf, stemOf } from "../../core/paths.ts";
import { faultPlace } from "../../core/references/checks.ts";
import { pointsAt } from "../../core/references/matching.ts";
import type { Mention } from "../../core/references/mentions.ts";
import type { Reference } from "../../core/references/reference.ts";
import { referenceIndex } from "../../core/references/reference-index.ts";
import { didYouMean, listed } from "../../core/words.ts";
import type { Workspace } from "../../core/workspace.ts";
import { moduleAreas } from "../areas/module-areas.ts";
import { type Transition, tagsIn, transitionsOf } from "../areas/transitions.ts";
import { AURORA_RULES } from "../schemas/index.ts";

const NO_TAG: Rule = {
  id: "transition/missing-tag",
  severity: "error",
  summary: "A door or trigger leads to a tag that no placed object has. Milder where a script may make up for it.",
  needsHaks: true,
};
const SHARED_TAG: Rule = {
  id: "transition/shared-tag",
  severity: "warning",
  summary:
    "A door or trigger leads to a tag that several doors or waypoints have, so players may land at the wrong one.",
};
const WRONG_KIND: Rule = {
  id: "transition/wrong-kind",
  severity: "error",
  summary: "A door or trigger leads to a tag that belongs to another kind of object than it is set to.",
  needsHaks: true,
};

type Verdict = Pick<Fault, "rule" | "severity" | "message" | "hint">;

export const transitionCheck: Check = {
  rules: [NO_TAG, SHARED_TAG, WRONG_KIND],
  reads: (name) => extensionOf(name) === "git",
  inspect(resource, workspace) {
    // Read now, while the other checks' parse is still in memory.
    tagsIn(workspace, resource);
    return [];
  },
  *survey(workspace) {
    for (const transition of transitionsOf(workspace) ?? []) {
      const { link, isScripted } = transition;
      const verdict = verdictOn(transition, workspace);
      if (!verdict) continue;
      const isSoftened = isScripted && (verdict.severity ?? verdict.rule.severity) === "error";
      const softer = {
        severity: "warning",
        message: `${verdict.message} Its own OnClick script may see to it.`,
      } as const;
      yield { ...verdict, ...(isSoftened && softer), ...faultPlace(link), resource: link.from, cause: link.to.key };
    }
  },
};

function verdictOn({ link, holders }: Transition, workspace: Workspace): Verdict | undefined {
  const { scope: wanted, key: tag } = link.to;
  // Set to lead nowhere.
  if (wanted.includes("/")) return undefined;
  const what = `The ${link.path?.[0] === "Door List" ? "door" : "trigger"} ${link.owner ?? "without a tag"}`;
  const isDiamond = workspace.game.id === "nwn";
  const landings = holders.filter(
    ({ to }) => /^(door|waypoint)$/.test(to.scope) || (isDiamond && to.scope === "trigger"),
  );
  const [first] = holders;
  if (!first) return missingTag(`${what} leads to ${tag}, which no ${wanted} is`, link, workspace);
  if (landings.length === 0) {
    const history = first.to.scope === "trigger" ? "Diamond allowed that, but in the Enhanced Edition" : "So";
    const message = `${what} is set to lead to a ${wanted}, and ${tag} is a ${first.to.scope}. ${history} nothing happens.`;
    return { rule: WRONG_KIND, message, hint: "Place a waypoint there with a tag of its own, and lead to that." };
  }
  if (landings.length > 1) {
    const places = landings.map(({ to, from }) => `a ${to.scope} in ${stemOf(from.name)}`);
    const message = `${what} leads to ${tag}, which ${landings.length} objects have: ${listed(places, { most: 4 })}. Players land at whichever the game finds first.`;
    return { rule: SHARED_TAG, message, hint: "Give the right one a tag of its own." };
  }
  const kind = landings[0]?.to.scope;
  if (kind === wanted || kind === "trigger") return undefined;
  const message = `${what} is set to lead to a ${wanted}, and ${tag} is a ${kind}. The game is reported to go by the tag alone (Beamdog's tracker, 474).`;
  return { rule: WRONG_KIND, severity: "note", message, hint: "Set the destination's type in the toolset." };
}

function missingTag(lead: string, { to, owner }: Reference, workspace: Workspace): Verdict {
  const areas = [...(moduleAreas(workspace)?.loaded ?? [])].map((area) => `${area}.git`);
  const near = didYouMean(
    to.key,
    workspace.remember(landingTags).filter((tag) => tag !== owner),
  );
  const absent = areas.filter((git) => !workspace.has(git));
  const doubt = absent.length > 0 ? ` It may be in ${listed(absent, { most: 3, joiner: "or" })}, which is absent.` : "";
  const hint = near
    ? `${near} Letter case counts in a tag.`
    : "Give the destination that tag, or set up the transition again.";
  const maker = workspace.remember(tagsMade).find(({ mention }) => pointsAt(mention, { ...to, scope: "" }));
  return maker
    ? { rule: NO_TAG, severity: "note", message: `${lead}, unless ${maker.script} makes it.`, hint }
    : { rule: NO_TAG, message: `${lead}, so players go nowhere.${doubt}`, hint };
}

function landingTags(workspace: Workspace): string[] {
  const gits = [...(moduleAreas(workspace)?.loaded ?? [])].flatMap((area) => workspace.find(`${area}.git`) ?? []);
  const placed = gits.flatMap((git) => tagsIn(workspace, git).tagged);
  return [...new Set(placed.flatMap(({ to }) => (/^(door|waypoint)$/.test(to.scope) ? to.key : [])))];
}

/** The tags that scripts give to objects. */
function tagsMade(workspace: Workspace): { script: string; mention: Mention }[] {
  const index = referenceIndex(workspace, AURORA_RULES);
  return index
    .ownResources()
    .filter(({ name }) => extensionOf(name) === "nss")
    .flatMap((script) =>
      index
        .readableMentionsOf(script)
        .filter(({ to, role }) => to.kind === "tag" && role === "defines")
        .map((mention) => ({ script: script.name, mention })),
    );
}
