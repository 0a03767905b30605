import { inCaseOf } from "../plan.ts";
import type { Link, Target } from "../references/reference.ts";
import type { Row, Table } from "../tables/table.ts";
import type { Parser } from "../workspace.ts";
import type { FieldSchema, Schema, SchemaContext } from "./schema.ts";
import type { Tree } from "./tree.ts";

/** The resource whose links are wanted. */
export interface LinkContext extends SchemaContext {
  /** With its extension. */
  readonly name: string;
  /** Its contents, in a parse that the checks share. It throws where the file is unreadable. */
  own<Value>(parser: Parser<Value>): Value;
}

/** A link, and the key that it is to have. */
export interface LinkEdit {
  readonly link: Link;
  readonly key: string;
}

/** How a kind of file is read as a tree of fields, and written back. */
export interface RecordFormat {
  readonly parse: Parser<Tree>;
  schemaOf(tree: Tree): Schema;
  /** The bytes of `after`, keeping all that it can of `bytes`, which `before` was read from. */
  write(bytes: Uint8Array, before: Tree, after: Tree, encoding: string): Uint8Array;
}

/** Where a literal starts. */
export interface Spelling {
  readonly resource: string;
  readonly start: number;
}

/** A file that has not been parsed. */
export interface Glance {
  readonly name: string;
  /** One character for each byte. */
  readonly text: string;
  readonly context: SchemaContext;
}

/** One kind of file that can point at others. */
export interface Format {
  readonly extensions: readonly string[];
  links(context: LinkContext): Link[];
  /** Throws where `links` would. Absent where there is no quicker way to tell. */
  requireReadable?(context: LinkContext): void;
  /** Absent where links cannot be changed, as in a compiled script. A record's `tree` spares it a parse. */
  rewrite?(bytes: Uint8Array, edits: readonly LinkEdit[], encoding: string, tree?: Tree): Uint8Array;
  /** For a language with constants: every place in this file that reads what is spelled at one of those. */
  readersOf?(context: LinkContext, spellings: readonly Spelling[]): Link[];
  readonly record?: RecordFormat;
  /** For a table: what one of its cells means. */
  meaningOfCell?(name: string, table: Table, row: Row, column: string, context: SchemaContext): FieldSchema | undefined;
  /** False where no file of this kind points at such a target, so that none need be read. */
  canHold?(target: Target): boolean;
  /**
   * True where a file may point at a name without holding it, so that searching its bytes for one proves nothing.
   * `holds` looks for plain text in any letter case.
   */
  readonly hidesNames?:
    | boolean
    | ((bytes: Uint8Array, target: Target, holds: (text: string) => boolean, glance: Glance) => boolean);
}

/** A resource's new name is written in the letter case that the old one had. */
export function spelledAs(old: string, { link, key }: LinkEdit): string {
  return link.to.kind === "resource" ? inCaseOf(old, key) : key;
}
