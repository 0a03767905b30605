import { type Command, InvalidArgumentError } from "commander";
import type { Session } from "./session.ts";

/** What each file in `commands` exports as `define`: it adds the command's arguments, help and action. */
export type Define = (command: Command, session: Session) => void;

/** Ends a command's help with examples, each given without the leading `modscry`. */
export function addExamples(command: Command, ...examples: readonly string[]): void {
  command.addHelpText("after", `\nExamples:\n${examples.map((example) => `  modscry ${example}`).join("\n")}`);
}

/** Parses an option that may repeat. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** Parses an option that takes 0 or more. */
export function wholeNumber(value: string): number {
  if (!/^\d{1,15}$/.test(value.trim())) throw new InvalidArgumentError("It must be a whole number.");
  return Number(value);
}
