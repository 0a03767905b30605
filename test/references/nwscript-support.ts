import { AURORA_TABLE } from "../../src/aurora/formats/table-form.ts";
import { MODEL_FORMATS } from "../../src/aurora/schemas/models.ts";
import { SCRIPT_FORMATS } from "../../src/aurora/schemas/nwscript/index.ts";
import { TABLE_SCHEMAS } from "../../src/aurora/schemas/tables/index.ts";
import { describeTarget } from "../../src/core/references/reference.ts";
import { tableFormat } from "../../src/core/schema/table-format.ts";
import { bytesOf } from "../support/files.ts";

const FORMATS = [...SCRIPT_FORMATS, ...MODEL_FORMATS, tableFormat(AURORA_TABLE, TABLE_SCHEMAS)];
const ENCODING = "windows-1252";
const formatOf = (name) => FORMATS.find(({ extensions }) => extensions.includes(name.split(".").at(-1)));

export function contextOf(files) {
  const parse = (name, parser) => (name in files ? parser(bytesOf(files[name]), ENCODING) : undefined);
  return { game: { id: "nwnee" }, table: () => undefined, parse };
}

/** The links of the first of these files. */
export function linksIn(files) {
  const [[name], context] = [Object.keys(files), contextOf(files)];
  return formatOf(name).links({ ...context, name, own: (parser) => context.parse(name, parser) });
}

/** With `?` after a doubtful one, and `=` before one that defines. */
export const targetsIn = (files) =>
  linksIn(files).map(({ to, certain, role }) => `${role ? "=" : ""}${describeTarget(to)}${certain ? "" : "?"}`);

export function renamed(files, from, key) {
  const [[name, content]] = Object.entries(files);
  const edits = linksIn(files).flatMap((link) => (link.to.key === from && !link.isDerived ? [{ link, key }] : []));
  return Buffer.from(formatOf(name).rewrite(bytesOf(content), edits, ENCODING));
}
