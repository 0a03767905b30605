// The names in text that has no grammar of its own: an installer's strings, a list, or rows for a table.
import type { Link } from "../../core/references/reference.ts";
import { RESREF_LENGTH } from "../formats/resource-types.ts";

const WORD = /(?:[\w#!-]|%[\w#-]+%)+/g;
/** A kit's table gives a spell so. */
const ABILITY = /^(?:ap|ga)_(?=.)/i;

/** In lower case, with `*` for what WeiDU fills in. */
export function keyOf(name: string): string {
  return name.toLowerCase().replace(/(%[^%]*%)+/g, "*");
}

const isName = (key: string): boolean => /[a-z]/.test(key) && key.replaceAll("*", "").length <= RESREF_LENGTH;

/** Any word may be a name. Lines and ranges count from `place`. */
export function linksInWords(text: string, place: { line: number; start: number; owner?: string }): Link[] {
  const links: Link[] = [];
  let { line, start: offset } = place;
  for (const each of text.split("\n")) {
    for (const { 0: word, index } of each.matchAll(WORD)) {
      const [start, end] = [offset + index, offset + index + word.length];
      const shared = { loss: null, line, owner: place.owner };
      const [key, lead] = [keyOf(word), ABILITY.exec(word)?.[0].length];
      if (isName(key))
        links.push({ ...shared, to: { kind: "name", scope: "", key }, certain: false, range: { start, end } });
      if (lead === undefined || !isName(key.slice(lead))) continue;
      // In a pattern, more of the name may follow.
      const certain = !key.includes("*") && /^\s?$/.test(each.charAt(index + word.length));
      const to = { kind: "resource", scope: "spl", key: key.slice(lead) } as const;
      links.push({ ...shared, to, certain, range: { start: start + lead, end } });
    }
    [line, offset] = [line + 1, offset + each.length + 1];
  }
  return links;
}
