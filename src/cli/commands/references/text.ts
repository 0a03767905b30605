import { describePlace } from "../../../core/errors.ts";
import type { Unreadable } from "../../../core/references/reference-index.ts";
import { describeUnreadable } from "../../../core/references/retarget.ts";
import type { ShownReference } from "../../../core/references/shown.ts";
import { folded } from "../../answer-text.ts";
import { columns, dim, type Lines, wrapped, yellow } from "../../text.ts";

export const TARGET_HELP =
  "guard.utc, guard, tag:WP_INN, appearance.2da:12, strref:1234, faction:Rats or journal:QUEST";

const ROLES = { lists: "listed only", loads: "listed", copies: "a placed copy", defines: "" } as const;

export function referenceLines(references: readonly ShownReference[], all: boolean): Lines {
  return folded(references, 30, all, (shown) =>
    columns(
      shown.map(({ resource, line, path, owner = "", role, certain, target }) => [
        describePlace({ file: resource, line }),
        path ?? "",
        owner,
        dim(role ? ROLES[role] : !certain && target.includes("*") ? `builds ${target}` : ""),
      ]),
    ),
  );
}

/** How an answer about references ends: with what it could not see. */
export function unseenLines(
  { unreadable, notSearched }: { readonly unreadable: readonly Unreadable[]; readonly notSearched: readonly string[] },
  all: boolean,
): Lines {
  return [
    unreadable.length + notSearched.length > 0 && "",
    folded(unreadable, 5, all, (shown) =>
      shown.map((each) => wrapped(`${yellow("Not read:")} ${describeUnreadable(each)}: ${each.problem}`)),
    ),
    notSearched.map((sentence) => wrapped(sentence).map(dim)),
  ];
}
