/** `core/zlib.ts` on Node's own zlib. The command's bundle uses this one, which is faster and costs nothing to load. */
export function unzlib(packed: Uint8Array, most: number): Uint8Array {
  const bytes = process.getBuiltinModule("node:zlib").inflateSync(packed, { maxOutputLength: most });
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
}
