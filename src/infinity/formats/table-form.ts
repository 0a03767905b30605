import { type TableForm, unfitCell } from "../../core/tables/form.ts";
import { decrypt, encrypt, isEncrypted, parseInfinityTable } from "./table.ts";

/** 2DA V1.0 has no quoting and no empty cell. A missing cell reads as the default, and `*` is the custom for none. */
export const INFINITY_TABLE: TableForm = {
  dialect: "infinity",
  signature: "2DA V1.0",
  token: /[^ \t\r]+/g,
  parse: parseInfinityTable,
  spell,
  blank: (defaultValue) => defaultValue || "*",
  defaultLine: (value) => (value ? spell(value) : ""),
  unwrap: (bytes) => ({ plain: decrypt(bytes), wrap: (plain) => (isEncrypted(bytes) ? encrypt(plain) : plain) }),
};

function spell(value: string): string {
  if (/^$|[ \t\r\n\0]/.test(value)) throw unfitCell(value, "the Infinity Engine reads each cell as one word");
  return value;
}
