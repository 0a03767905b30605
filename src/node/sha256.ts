/** `core/sha256.ts` on Node's own hash. The command's bundle uses this one, which is ten times as fast. */
export function hashOf(chunks: Iterable<Uint8Array>): string {
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest("hex");
}
