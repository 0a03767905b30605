import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { GAMES } from "../core/engine.ts";
import { ModscryError } from "../core/errors.ts";
import { libraryPath } from "../node/disk-files.ts";
import { interruptedWrites } from "../node/journal.ts";
import { changedInput, endReads, startCommandReads } from "../node/reads.ts";
import { addExamples, collect } from "./command.ts";
import { COMMANDS } from "./command-list.ts";
import { type CommonOptions, Session } from "./session.ts";
import type { Terminal } from "./terminal.ts";
import { printable } from "./text.ts";

const COULD_NOT = 2;

/** Runs one command line, given without `modscry`, and gives its exit code. */
export async function run(argv: readonly string[], terminal: Terminal): Promise<number> {
  const program = new Command("modscry");
  const session = new Session(terminal, () => program.opts<CommonOptions>());
  describe(program, session);
  endReads();
  try {
    const asksForHelp = argv.length === 0 || argv[0] === "help";
    await program.parseAsync(asksForHelp ? [...argv.slice(1), "--help"] : argv, { from: "user" });
    return session.exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : COULD_NOT;
    terminal.err(`error: ${printable(error instanceof ModscryError ? messageOf(error) : ownFault(error))}\n`);
    if (process.env.MODSCRY_DEBUG && error instanceof Error) terminal.err(`${error.stack}\n`);
    return COULD_NOT;
  } finally {
    endReads();
  }
}

/** A file that is replaced while it is being read can look damaged, and nobody should be sent to their backups for that. */
function messageOf(error: ModscryError): string {
  const changed = changedInput();
  if (changed === undefined) return error.message;
  return `${libraryPath(changed)}: It changed while it was being read. Run the command again.`;
}

function ownFault(error: unknown): string {
  return `modscry itself failed (${String(error)}). Please report it, with what it prints when MODSCRY_DEBUG=1 is set.`;
}

function describe(program: Command, session: Session): void {
  const { terminal } = session;
  program
    .description("What the engine will do with your Baldur's Gate or Neverwinter Nights data.")
    .version(manifest.version)
    .option("--in <path>", "an install, mod, module, project, archive, save or file; may repeat", collect)
    .option("--game <id>", `overrule detection: ${Object.keys(GAMES).join(" ")}`)
    .option("--language <id>", "the language of the talk table, such as de_DE")
    .option("--encoding <name>", "the code page of text in game files, such as windows-1251")
    .option("--component <number>", "read a WeiDU mod with only this component; may repeat", collect)
    .option("--json", "print the answer as JSON")
    .helpCommand(false)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => terminal.out(text),
      writeErr: (text) => terminal.err(text),
      outputError: (text, write) => write(text.split("\n").map(printable).join("\n")),
    })
    .showHelpAfterError("Add --help to see how it is used.")
    .exitOverride()
    .hook("preAction", (_, command) => {
      const { write, output } = command.opts();
      if (write || output) startCommandReads();
      for (const notice of interruptedWrites(command.args.map(libraryPath))) session.notice(notice);
    })
    .hook("preSubcommand", async (_, command) => {
      const listed = Object.values(COMMANDS)
        .flat()
        .find(({ name }) => name === command.name());
      (await listed?.load())?.define(command, session);
    });
  for (const [heading, commands] of Object.entries(COMMANDS))
    for (const { name, summary } of commands) program.command(name).summary(summary).helpGroup(heading);
  addExamples(program, "demo", 'loot rndtre02 --in "C:\\Games\\Baldur\'s Gate II"', "factions --in mymodule.mod");
}
