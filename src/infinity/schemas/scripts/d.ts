// WeiDU's D sources: the dialogues that they make, change and lead to, and the scripts in them.
import type { Link } from "../../../core/references/reference.ts";
import { linksOf, type Pointer, type SchemaContext } from "../../../core/schema/schema.ts";
import { linksInWords } from "../words.ts";
import { ARGUMENTS, nameLinks } from "./arguments.ts";
import { linksInScript } from "./baf.ts";
import { type Token, tokensOf } from "./tokens.ts";

/** Those that begin a part of the file. Each is followed by a dialogue, or with REGEXP by a pattern for several. */
const DIRECTIVE =
  /^(APPEND(I|_EARLY)?|EXTEND_(TOP|BOTTOM)(_REGEXP)?|CHAIN[23]?|INTERJECT(_COPY_TRANS[234]?)?|I_C_T[234]?|ADD_(STATE_TRIGGER|TRANS_(ACTION|TRIGGER))|ALTER_TRANS|SET_WEIGHT|REPLACE(_SAY|_STATE_TRIGGER|_TRANS_(ACTION|TRIGGER)|_(ACTION|TRIGGER)_TEXT(_PROCESS)?(_REGEXP)?)?|A_[ST]_T|R_[AST]_T|R_A_T_P_R)$/;
const LEADS_TO_DIALOGUE = /^(EXTERN|COPY_TRANS(_LATE)?|==)$/;
const KEYWORD =
  /^(AT|BEGIN|BRANCH|DO|END|EXIT|FLAGS|GOTO|IF|IF_FILE_EXISTS|(UN)?(SOLVED_)?JOURNAL|REPLY|SAFE|SAY|THEN|UNLESS|WEIGHT)$/;
/** Their text is a pattern to search for. */
const SEARCHES = /^(REPLACE_(TRANS_|.*_TEXT)|R_[AT]_T)/;
/** Their states and transitions are lists between BEGIN and END. */
const LISTS: Readonly<Record<string, number>> = {
  ADD_TRANS_ACTION: 2,
  ALTER_TRANS: 3,
  REPLACE_TRANS_ACTION: 2,
  REPLACE_TRANS_TRIGGER: 2,
};

const DIALOGUE: Pointer = {
  kind: "resource",
  scope: "dlg",
  loss: { severity: "error", effect: "WeiDU cannot compile this" },
};

/** WeiDU takes a state's number on trust, but must look a label up. */
const LED_TO: Pointer = {
  ...DIALOGUE,
  loss: { severity: "error", effect: "the install fails, or the conversation breaks off there" },
};

export function linksInDialogue(text: string, context: SchemaContext): Link[] {
  const tokens = tokensOf(text);
  const links: Link[] = [];
  const keyword = (at: number): string => (tokens[at]?.type === "text" ? "" : (tokens[at]?.value ?? ""));
  const isName = (at: number): boolean =>
    (tokens[at]?.type ?? "other") !== "other" &&
    ![KEYWORD, DIRECTIVE, LEADS_TO_DIALOGUE].some((words) => words.test(keyword(at)));

  function addDialogue(after: number, pointer = DIALOGUE, owner = keyword(after)): void {
    let at = after + 1;
    if (keyword(at) === "IF") at += keyword(at + 1) === "WEIGHT" ? 4 : 2;
    while (/^(THEN|SAFE|IF_FILE_EXISTS)$/.test(keyword(at))) at++;
    if (!isName(at)) return;
    const { value, line, range } = tokens[at] as Token;
    const isOptional = keyword(at - 1) === "IF_FILE_EXISTS";
    const place = { line, range, owner };
    links.push(...nameLinks(isOptional ? { ...pointer, loss: null } : pointer, value, place));
  }

  let [directive, lists] = ["", 0];
  for (const [at, token] of tokens.entries()) {
    const [word, { value, line, range }] = [keyword(at), token];
    if (DIRECTIVE.test(word)) {
      [directive, lists] = [word, LISTS[word] ?? 0];
      if (!/REGEXP|P_R/.test(word)) addDialogue(at);
      // More dialogues may follow the old text and the new.
      if (/^REPLACE_ACTION_TEXT(_PROCESS)?$/.test(word))
        for (let last = at + 3; isName(last + 1); last++) addDialogue(last, DIALOGUE, word);
    } else if (LEADS_TO_DIALOGUE.test(word)) addDialogue(at, word.startsWith("COPY") ? DIALOGUE : LED_TO);
    else if (word === "END") {
      if (/^(CHAIN|INTERJECT$)/.test(directive) && isName(at + 1) && isName(at + 2)) addDialogue(at, LED_TO);
    } else if (word === "BEGIN") {
      const opensState = keyword(at - 1) === "THEN" || /^(IF|BRANCH|#-?\d+)$/.test(keyword(at - 2));
      if (lists > 0) lists--;
      else if (!opensState || directive === "SET_WEIGHT") {
        directive = word;
        addDialogue(at, { ...DIALOGUE, role: "defines" });
      }
    } else if (/^#\d+$/.test(word) && /^(SAY|REPLY|=|\+|.*JOURNAL)$/.test(keyword(at - 1)))
      links.push(...linksOf(ARGUMENTS.strref, Number(word.slice(1)), { line, range: shrunk(range, 1, 0) }));
    else if (/^\[.+\]$/.test(word))
      links.push(...nameLinks(ARGUMENTS.sound, word.slice(1, -1), { line, range: shrunk(range, 1, 1) }));
    else if (directive === "ALTER_TRANS" && /^EPILOGUE$/i.test(tokens[at - 1]?.value ?? ""))
      links.push(...epilogue(token));
    else if (token.type === "text" && value.includes("("))
      for (const link of linksInScript(value, context, { line, offset: range.start }))
        links.push(SEARCHES.test(directive) ? { ...link, certain: false } : link);
    else if (token.type === "text" && SEARCHES.test(directive))
      for (const link of linksInWords(value, { line, start: range.start })) links.push({ ...link, certain: false });
  }
  return links;
}

/** The text `EXTERN dialogue state`. */
function epilogue({ value, line, range }: Token): Link[] {
  const [, lead = "", name] = /^( *EXTERN +)(\S+) +\S/.exec(value) ?? [];
  if (name === undefined) return [];
  const start = range.start + lead.length;
  return nameLinks(LED_TO, name, { line, range: { start, end: start + name.length }, owner: "EXTERN" });
}

function shrunk({ start, end }: Token["range"], before: number, after: number): Token["range"] {
  return { start: start + before, end: end - after };
}
