import { run } from "./run.ts";
import { processTerminal } from "./terminal.ts";

// A scan may meet thousands of unreadable files, and no user is ever shown a stack.
if (!process.env.MODSCRY_DEBUG) Error.stackTraceLimit = 0;

run(process.argv.slice(2), processTerminal()).then((code) => {
  process.exitCode = code;
});
