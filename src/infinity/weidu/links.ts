// The names in an installer's files. The checks of a mod judge them as it installs, so none is ever a loss here.
import { attempt, ModscryError } from "../../core/errors.ts";
import type { Link } from "../../core/references/reference.ts";
import type { Format } from "../../core/schema/format.ts";
import type { SchemaContext } from "../../core/schema/schema.ts";
import { rewriteText } from "../../core/schema/text-format.ts";
import { latin1 } from "../../core/text.ts";
import { RESOURCE_TYPES } from "../formats/resource-types.ts";
import { linksInSource } from "../schemas/scripts/source.ts";
import { keyOf, linksInWords } from "../schemas/words.ts";
import { type Expression, partsOf, withoutOptions } from "./read/expression.ts";
import { typeAt } from "./read/naming.ts";
import { OFFSETS } from "./read/own-variables.ts";
import { allStatements, parseInstaller, type Statement } from "./read/statements.ts";
import { type Token, tokensOf } from "./read/tokens.ts";

/** Patches whose first argument is a name without its type. Those that remove take any number. */
const BARE_NAMES: readonly (readonly [RegExp, string])[] = [
  [/^(ADD|REPLACE|REMOVE)_(CRE|STORE)_ITEM$/, "itm"],
  [/^(ADD|REMOVE)_(KNOWN|MEMORIZED)_SPELL$/, "spl"],
];

/** Their strings are for people, or name code. */
const NAMES_NOTHING =
  /^(COMPONENT|PRINT|LOG|WARN|FAIL|ABORT|AUTHOR|SUPPORT|VERSION|BACKUP|README|LABEL|METADATA|DESIGNATED|SAY|SET|EXPAND|DEFINE_MACRO|STRING_SET.*|READ_.*|WRITE_(BYTE|SHORT|LONG))$/;

const FILE_PATH = /^([^\n]*[\\/])?([^\s\\/]+)\.(\w{1,4})$/;

function linkTo(to: Link["to"], certain: boolean, token: Token, start: number, length: number, owner?: string): Link {
  const line = token.line + (token.text.slice(0, start).match(/\n/g)?.length ?? 0);
  return {
    to,
    certain,
    loss: null,
    line,
    range: { start: token.start + start, end: token.start + start + length },
    owner,
  };
}

function namedLink(token: Token, scope: string, owner?: string, start = 0, length = token.text.length): Link {
  const key = keyOf(token.text.slice(start, start + length));
  return linkTo({ kind: "resource", scope, key }, !key.includes("*"), token, start, length, owner);
}

/** A path or a whole file name is certain. Any other word may be a name. */
function linksInString(token: Token, owner: string): Link[] {
  const [, folder = "", stem, ending = ""] = FILE_PATH.exec(token.text) ?? [];
  const type = ending.toLowerCase();
  if (stem !== undefined && (RESOURCE_TYPES.has(type) || /^(baf|d|tra|tp[ahp])$/.test(type)))
    return [namedLink(token, type === "baf" ? "baf/bcs" : type, owner, folder.length, stem.length)];
  if (/^[^\s]*[\\/][^\s()]*$/.test(token.text)) return [];
  return linksInWords(token.text, { ...token, owner });
}

function linksInInlined(token: Token, context: SchemaContext): Link[] {
  const start = token.text.indexOf("\n") + 1;
  const [heading, text] = [token.text.slice(0, start).trimEnd(), token.text.slice(start)];
  const type = heading.toLowerCase().split(".").at(-1) ?? "";
  const inside =
    type === "baf" || type === "d"
      ? linksInSource(text, type, context)
      : (/^tp[ahp]$/.test(type) && readable(() => linksInInstaller(text, context))) ||
        linksInWords(text, { line: 1, start: 0, owner: "an inlined file" });
  const shift = token.start + start;
  return [
    ...linksInString(
      { ...token, text: heading.trimStart(), start: token.start + heading.length - heading.trimStart().length },
      "an inlined file",
    ),
    ...inside.map(({ line = 1, range, ...link }) => ({
      ...link,
      loss: null,
      line: token.line + line,
      range: range && { start: range.start + shift, end: range.end + shift },
    })),
  ];
}

/** An inlined file may be only a piece of code, which a patch completes. */
function readable(read: () => Link[]): Link[] | undefined {
  const links = attempt(read);
  return links instanceof ModscryError ? undefined : links;
}

function linksInStatement({ verb, keyword, args }: Statement, context: SchemaContext): Link[] {
  const plain = withoutOptions(args);
  if (verb === "INLINED") return plain.flatMap(({ token }) => linksInInlined(token, context));
  const type =
    verb === "CREATE" ? plain.shift()?.token.text.toLowerCase() : BARE_NAMES.find(([verbs]) => verbs.test(verb))?.[1];
  const named = type === undefined ? [] : plain.splice(0, verb.startsWith("REMOVE") ? plain.length : 1);
  // A function's own name, and the name of each argument, are no resources.
  const values = /^(CALL|DEFINE_FUNCTION|SPRINT|FOR_EACH)$/.test(verb)
    ? plain.slice(1).map((each) => (each.operator === "=" && each.operands[1]) || each)
    : plain;
  const isCondition = /^(IF|WHILE|FOR|REQUIRE_PREDICATE)$/.test(verb);
  return [
    ...named.map(({ token }) => namedLink(token, type ?? "", keyword)),
    ...values.flatMap(partsOf).flatMap(({ operator, token }) => {
      if (operator === "sound") return token.text.trim() === "" ? [] : namedLink(token, "wav", keyword);
      const isVariable = token.kind === "word" && isCondition && !token.text.includes(".");
      if (operator !== "text" || isVariable || token.text === "override" || NAMES_NOTHING.test(verb)) return [];
      return verb.endsWith("REGEXP")
        ? linksInWords(token.text, { ...token, owner: keyword })
        : linksInString(token, keyword);
    }),
  ];
}

/**
 * The links of `WRITE_ASCII DIALOG ~name~ #8`, or undefined for another statement. Without the size, a name of another
 * length would leave a wrong ending.
 */
function namesWritten({ verb, keyword, args }: Statement): Link[] | undefined {
  const [offset, name, size] = withoutOptions(args).map(literalOf);
  if (!/^WRITE_ASCIIE?$/.test(verb) || !offset || !name) return undefined;
  // A creature's script name is often that of its script, but names no file.
  if (offset.text === "DEATHVAR" || Number(offset.text) === OFFSETS.DEATHVAR) return [];
  const type = typeAt(offset.text);
  return type && size?.text === "8" && /^[\w#!-]{1,8}$/.test(name.text) ? [namedLink(name, type, keyword)] : undefined;
}

/** Within any brackets. */
function literalOf({ operator, token, operands }: Expression): Token | undefined {
  if (operator === "(" && operands.length === 1) return literalOf(operands[0] as Expression);
  return operator === "text" ? token : undefined;
}

function copiesCreatures({ verb, args }: Statement): boolean {
  const sources = withoutOptions(args).filter((_, at) => at % 2 === 0);
  return /^COPY(_EXISTING)?$/.test(verb) && sources.every(({ token }) => /\.cre$/i.test(token.text));
}

function linksInInstaller(text: string, context: SchemaContext): Link[] {
  const statements = allStatements(parseInstaller(text, ""));
  const onCreatures = new Set(statements.filter(copiesCreatures).flatMap(({ patches }) => patches));
  return statements.flatMap(
    (statement) => (onCreatures.has(statement) && namesWritten(statement)) || linksInStatement(statement, context),
  );
}

export const INSTALLER_FILES: Format = {
  extensions: ["tp2", "tpa", "tph", "tpp", "tra"],
  hidesNames: true,
  links(context) {
    const text = context.own(latin1);
    if (!context.name.endsWith(".tra")) return linksInInstaller(text, context);
    return [...tokensOf(text)].flatMap((token) =>
      token.kind === "sound" && token.text.trim() !== "" ? namedLink(token, "wav") : [],
    );
  },
  rewrite: rewriteText,
};
