// GFF as plain values, whichever form it was stored in.
import { attempt, ModscryError } from "../../../core/errors.ts";
import { fieldIn, type Struct, type Tree } from "../../../core/schema/tree.ts";
import { NO_STRREF } from "../../../core/talk-file.ts";
import { decodeText, encodeText, WESTERN } from "../../../core/text.ts";

export const ROOT_ID = 0xffffffff;
export const LONGEST_LABEL = 16;

/** All its text is decoded with one code page, as `nwn_gff` does. */
export type Gff = Tree;

const LANGUAGE_ENCODINGS: Readonly<Record<number, string>> = {
  5: "windows-1250",
  128: "euc-kr",
  129: "big5",
  130: "gbk",
  131: "shift_jis",
};

export function languageEncoding(language: number): string {
  return LANGUAGE_ENCODINGS[language] ?? WESTERN;
}

/** A localized string for a person to read: in its own language's code page, unless the user named one. */
export function displayText(
  struct: Struct,
  label: string,
  context: { readonly encoding: string | undefined; readonly talk: { text(strref: number): string | undefined } },
): string | undefined {
  const field = fieldIn(struct, label);
  if (field?.type !== "cexolocstring") return undefined;
  const { strref, strings } = field.value;
  const [own] = strings.filter(({ text }) => text !== "").sort((a, b) => a.id - b.id);
  if (!own) return strref === NO_STRREF ? undefined : context.talk.text(strref);
  if (context.encoding !== undefined || languageEncoding(own.id >> 1) === WESTERN) return own.text;
  const bytes = attempt(() => encodeText(own.text, WESTERN));
  return bytes instanceof ModscryError ? own.text : decodeText(bytes, languageEncoding(own.id >> 1));
}
