import { joinBytes } from "./bytes.ts";

/** Bytes that follow what came before, or bytes that fill in an earlier stretch, such as an archive's index. */
export type Piece = Uint8Array | { readonly offset: number; readonly bytes: Uint8Array };

/** A whole file to write. Its content is made piece by piece as it is written, so that none need be held. */
export interface Output {
  readonly file: string;
  pieces(): Iterable<Piece>;
  /** The file is to go. It then has no pieces. */
  readonly removed?: true;
  /** The file that it was, whose mode and owner it takes. */
  readonly renamedFrom?: string;
}

export function outputOf(file: string, bytes: Uint8Array): Output {
  return { file, pieces: () => [bytes] };
}

export function removedOutput(file: string): Output {
  return { file, pieces: () => [], removed: true };
}

/** An output in memory. */
export function assemble(pieces: Iterable<Piece>): Uint8Array {
  const all = [...pieces];
  const whole = joinBytes(all.filter((piece) => piece instanceof Uint8Array));
  for (const piece of all) if (!(piece instanceof Uint8Array)) whole.set(piece.bytes, piece.offset);
  return whole;
}
