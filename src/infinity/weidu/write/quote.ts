// WeiDU's strings have no escapes, only a choice of quotes.
import { ModscryError } from "../../../core/errors.ts";

/** Text as one WeiDU string. */
export function quoted(text: string): string {
  if (/\p{Cc}/u.test(text))
    throw new ModscryError("refused", `${JSON.stringify(text)} holds a control character.`, { remedy: "Take it out." });
  if (text !== "" && !text.includes("~")) return `~${text}~`;
  if (!text.includes('"')) return `"${text}"`;
  if (!text.includes("~~~~~") && !text.endsWith("~")) return `~~~~~${text}~~~~~`;
  if (!text.includes("%")) return `%${text}%`;
  throw new ModscryError("refused", `WeiDU has no way to quote ${JSON.stringify(text)}.`, {
    remedy: 'Take a ~, " or % out of it.',
  });
}

/** Text that WeiDU shows. It would fill in `%name%` there, so a space breaks that up. */
export function quotedTitle(text: string): string {
  return quoted(oneLine(text).replace(/%([^%\s]+)(?=%)/g, "%$1 "));
}

export function comment(text: string): string {
  return `// ${oneLine(text)}`;
}

function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}
