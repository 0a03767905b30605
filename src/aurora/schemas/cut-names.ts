// The game reads only so many characters of a name, so a longer one may mean the resource that it starts with.
import { type Link, newLink } from "../../core/references/reference.ts";
import type { Format } from "../../core/schema/format.ts";
import { NAMING } from "../formats/resource-types.ts";

export function withCutNames(format: Format): Format {
  return {
    ...format,
    links(context) {
      const links = format.links(context);
      return links.some(isTooLong) ? links.flatMap((link) => (isTooLong(link) ? [link, cut(link)] : link)) : links;
    },
  };
}

function isTooLong({ to: { kind, key }, role }: Link): boolean {
  if (key.length <= NAMING.longestName || role !== undefined) return false;
  return (kind === "resource" || kind === "name") && key.lastIndexOf("*", NAMING.longestName - 1) < 0;
}

function cut(link: Link): Link {
  const to = {
    kind: "resource",
    scope: link.to.scope,
    key: link.to.key.slice(0, NAMING.longestName).toLowerCase(),
  } as const;
  return newLink(to, { certain: link.certain, loss: null, isDerived: true }, { ...link, spelledIn: undefined });
}
