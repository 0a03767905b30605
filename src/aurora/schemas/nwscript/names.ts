// Strings whose purpose a script does not show.
import type { Link } from "../../../core/references/reference.ts";
import { possibleNames } from "../tables/any-table.ts";

/** With less that is known, as in `*_*`, a built name would fit almost anything. */
const BUILT_NAME = /^(?=.*[\w-]{3})[\w*-]{1,64}$/;

/** Doubtful links from a string in which `*` stands for what is built as the game runs. */
export function possibleLinks(text: string, place: Partial<Link>, isPrefix = false): Link[] {
  const linkTo = (key: string): Link => ({
    to: { kind: "name", scope: "", key },
    certain: false,
    loss: null,
    ...place,
    ...(key !== text && { isDerived: true, spelledIn: undefined }),
  });
  const start = (isPrefix || text.endsWith("_")) && !text.endsWith("*") ? [`${text}*`] : [];
  const built = [...(text.includes("*") ? [text] : []), ...start].filter((key) => BUILT_NAME.test(key));
  // A string may hold a script, SQL or JSON, with names in quotes of its own.
  const quoted = (/["']/.test(text) && text.match(/(?<=["'])[\w-]{1,64}(?=\\?["'])/g)) || [];
  return [...possibleNames(text), ...quoted, ...built].map(linkTo);
}
