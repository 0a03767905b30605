// Strings whose purpose a script does not show.
import { type Link, type LinkPlace, newLink } from "../../../core/references/reference.ts";
import { possibleNames } from "../tables/any-table.ts";

export type ScriptPlace = LinkPlace & Pick<Link, "isDerived">;

/** With less that is known, as in `*_*`, a built name would fit almost anything. */
const BUILT_NAME = /^(?=.*[\w-]{3})[\w*-]{1,64}$/;

/** Most strings are one, and can be nothing more. */
const PLAIN_NAME = /^[a-z][\w-]{0,63}(?<!_)$/i;

/** Doubtful links from a string in which `*` stands for what is built as the game runs. */
export function possibleLinks(text: string, place: ScriptPlace, isPrefix = false): Link[] {
  const linkTo = (key: string): Link =>
    newLink(
      { kind: "name", scope: "", key },
      { certain: false, role: undefined, loss: null, isDerived: key !== text || place.isDerived },
      key !== text && place.spelledIn ? { ...place, spelledIn: undefined } : place,
    );
  return possibleKeys(text, isPrefix).map(linkTo);
}

export function possibleKeys(text: string, isPrefix = false): string[] {
  if (!isPrefix && PLAIN_NAME.test(text)) return [text];
  const start = (isPrefix || text.endsWith("_")) && !text.endsWith("*") ? [`${text}*`] : [];
  const built = [...(text.includes("*") ? [text] : []), ...start].filter((key) => BUILT_NAME.test(key));
  // A string may hold a script, SQL or JSON, with names in quotes of its own.
  const quoted = (/["']/.test(text) && text.match(/(?<=["'])[\w-]{1,64}(?=\\?["'])/g)) || [];
  return [...possibleNames(text), ...quoted, ...built];
}
