import { readFileSync } from "node:fs";
import type { Progress } from "../core/workspace.ts";
import { progressBar } from "./progress.ts";

/** The process's streams, behind an interface so that tests can run commands in their own process. */
export interface Terminal {
  out(data: string | Uint8Array): void;
  err(text: string): void;
  readInput(): Uint8Array;
  /** Whether a person reads stdout as it comes. */
  readonly isInteractive: boolean;
  readonly progress?: Progress;
}

export function processTerminal(): Terminal {
  for (const stream of [process.stdout, process.stderr])
    stream.on("error", (error: NodeJS.ErrnoException) => {
      // The reader, such as `head`, has what it wanted.
      if (error.code === "EPIPE" || error.code === "EOF") return;
      if (stream === process.stdout)
        process.stderr.write(`modscry: The output could not be written (${error.code}).\n`);
      process.exit(2);
    });
  const bar = process.stderr.isTTY ? progressBar() : undefined;
  return {
    out(data) {
      bar?.clear();
      process.stdout.write(data);
    },
    err(text) {
      bar?.clear();
      process.stderr.write(text);
    },
    readInput: () => readFileSync(0),
    isInteractive: process.stdout.isTTY === true,
    ...(bar && { progress: bar.show }),
  };
}
