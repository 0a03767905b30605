import {
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, onTestFinished } from "vitest";
import { memoryFiles } from "../../src/core/files.ts";
import { openWorkspace } from "../../src/operations/open.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const CORPUS = process.env.MODSCRY_CORPUS && resolve(process.env.MODSCRY_CORPUS);

/** `describe` for tests on real game files, which are reported as skipped without MODSCRY_CORPUS. */
export const describeCorpus = describe.skipIf(!CORPUS);
export const corpus = (path = "") => join(CORPUS ?? "no-corpus", path);
/** Files with what the peers print for them. They lie beside the corpus. */
export const oracle = (path = "") => join(corpus(".."), "peers", "oracle", path);
export const fixture = (path) => join(ROOT, "test", "fixtures", path);
export const example = (path) => join(ROOT, "examples", path);

export const bytesOf = (content) => (typeof content === "string" ? new TextEncoder().encode(content) : content);
export const read = (path) => new Uint8Array(readFileSync(path));

/** A workspace over files in memory, given as `{ path: text or bytes }`. */
export function inMemory(contents, inputs = ["."], options = {}) {
  const files = Object.fromEntries(Object.entries(contents).map(([path, content]) => [path, bytesOf(content)]));
  return openWorkspace(memoryFiles(files), inputs, options);
}

/** A folder with these files, removed after the test. Its name is as awkward as a user's. */
export function scratch(contents = {}) {
  const folder = mkdtempSync(join(tmpdir(), "modscry é "));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytesOf(content));
  }
  return folder;
}

/** A writable copy of a folder, removed after the test. */
export function scratchCopy(source) {
  const folder = scratch();
  cpSync(source, folder, { recursive: true });
  for (const name of ["", ...readdirSync(folder, { recursive: true })]) chmodSync(join(folder, name), 0o755);
  return folder;
}

export function filesUnder(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return paths.filter((path) => statSync(path).isFile()).sort();
}

/** Every file under a folder as `{ path: base64 }`, for comparing before and after. */
export function snapshot(folder) {
  const entry = (path) => [relative(folder, path).replaceAll("\\", "/"), readFileSync(path, "base64")];
  return Object.fromEntries(filesUnder(folder).map(entry));
}

/** The same files, in a folder. */
export const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));
