// Which TRA files are in force where an @number is used.
import { cached } from "../../../core/maps.ts";
import { baseName, stemOf } from "../../../core/paths.ts";
import type { Content } from "./content.ts";
import { stringOf } from "./evaluate.ts";
import { partsOf } from "./expression.ts";
import { plainPath } from "./mod-files.ts";
import type { Handler, Run, Translations } from "./run.ts";
import type { Statement } from "./statements.ts";

/** `%s` in a path stands for the language. */
function withPath({ variables }: Run, earlier: Translations | undefined, written: string): Translations {
  return { path: plainPath(variables.filledIn(written.replace(/%s(?![\w#-]*%)/g, "%LANGUAGE%"))), earlier };
}

function withArguments(
  run: Run,
  earlier: Translations | undefined,
  statements: readonly Statement[],
): Translations | undefined {
  return statements
    .flatMap(({ args }) => args.map((each) => (each.operator === "text" ? each.token.text : stringOf(run, each))))
    .reduce<Translations | undefined>((loaded, path) => withPath(run, loaded, path), earlier);
}

const usingOf = ({ patches }: Statement): Statement[] => patches.filter(({ verb }) => verb === "USING");

const numbersOf = new WeakMap<Statement, readonly string[]>();

/** Notes each `@12` that a statement shows or stores. */
export function noteTexts(run: Run, statement: Statement): void {
  const numbers = cached(numbersOf, statement, () =>
    statement.args.flatMap(partsOf).flatMap(({ operator, token }) => (operator === "tra" ? token.text : [])),
  );
  if (numbers.length === 0) return;
  const translations = withArguments(run, run.translations, usingOf(statement));
  for (const number of numbers)
    run.events.push({ kind: "text", number, translations, step: statement, certain: run.doubt === 0 });
}

/** Notes a BAF or D that is compiled. */
export function noteScript(run: Run, statement: Statement, path: string, script: Content): void {
  const { scripts } = run.installation;
  if (/\.(baf|d)$/.test(path) && !scripts.get(script)?.certain)
    scripts.set(script, { name: baseName(path), step: statement, certain: run.doubt === 0 });
  const own = `${run.autoTra}/${stemOf(baseName(path))}.tra`;
  const automatic = run.autoTra === undefined ? run.translations : withPath(run, run.translations, own);
  const translations = withArguments(run, automatic, usingOf(statement));
  run.events.push({ kind: "script", script, translations, step: statement, certain: run.doubt === 0 });
}

export const TRANSLATING: Readonly<Record<string, Handler>> = {
  LOAD_TRA(run, statement) {
    run.translations = withArguments(run, run.translations, [statement]);
  },
  WITH_TRA(run, statement) {
    const { translations } = run;
    run.translations = withArguments(run, translations, [statement]);
    try {
      run.walk(statement.blocks[0] ?? []);
    } finally {
      run.translations = translations;
    }
  },
};
