import { type Field, type Fields, fieldText, recordsIn } from "./fields.ts";

export interface SummaryLine {
  /** Empty where it goes on from the line before. */
  readonly label: string;
  readonly text: string;
  /** The ability, effect or other record that it tells of: `abilities[0].effects[2]`. */
  readonly path?: string;
}

/** `price 100, stack size 20`: those of these fields that are set. */
export function values(fields: Fields, labels: string): string {
  const words = (label: string): string => label.replace(/[A-Z]|(?<=[a-z])\d$/g, (start) => ` ${start.toLowerCase()}`);
  const set = labels.split(" ").filter((label) => !/^(|0|no)$/.test(fieldText(fields[label])));
  return set
    .map((label) => (fields[label] === true ? words(label) : `${words(label)} ${fieldText(fields[label])}`))
    .join(", ");
}

export const joined = (...parts: readonly (string | false)[]): string => parts.filter(Boolean).join("; ");

export function line(label: string, text: Field | undefined): SummaryLine[] {
  return fieldText(text) === "" ? [] : [{ label, text: fieldText(text) }];
}

/** One line for each record of a list. */
export function each(
  fields: Fields,
  list: string,
  label: string,
  text: (record: Fields) => string,
  within = "",
): SummaryLine[] {
  return recordsIn(fields[list]).map((record, at) => ({
    label: at === 0 ? label : "",
    text: text(record),
    path: `${within}${list}[${at}]`,
  }));
}
