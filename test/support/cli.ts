import { run } from "../../src/cli/run.ts";

/** Runs a command line in this process. A last argument `{ input, cwd }` gives its stdin and its folder. */
export async function modscry(...args) {
  const { input = new Uint8Array(), cwd } = typeof args.at(-1) === "object" ? args.pop() : {};
  const [chunks, errors, before] = [[], [], process.cwd()];
  if (cwd) process.chdir(cwd);
  const code = await run(args, {
    out: (data) => chunks.push(Buffer.from(data)),
    err: (text) => errors.push(text),
    readInput: () => input,
    isInteractive: false,
  }).finally(() => process.chdir(before));
  const bytes = Buffer.concat(chunks);
  return { code, bytes, out: bytes.toString(), err: errors.join("") };
}

/** The `--json` answer of a command that must be able to do its job. */
export async function answerOf(...args) {
  const { code, out, err } = await modscry("--json", ...args);
  if (code === 2) throw new Error(err);
  return JSON.parse(out);
}
