// A TP2 file: its settings, languages and components, and where its mod's files lie.
import { attempt, inFile, ModscryError } from "../../../core/errors.ts";
import type { Disk } from "../../../core/files.ts";
import { cached } from "../../../core/maps.ts";
import { baseName, parentOf } from "../../../core/paths.ts";
import { latin1 } from "../../../core/text.ts";
import { modNameOf } from "../installed/log.ts";
import type { Content } from "./content.ts";
import { plainPath, ShippedFiles } from "./mod-files.ts";
import { parseInstaller, type Statement } from "./statements.ts";

export interface InstallerComponent {
  readonly number: number;
  /** Its `BEGIN`, which its flags follow. */
  readonly header: Statement;
  readonly actions: Statement[];
}

export interface Language {
  readonly folder: string;
  /** The TRA files that are loaded before anything else. */
  readonly files: readonly string[];
}

export class Installer {
  readonly tp2: string;
  /** What `%MOD_FOLDER%` is. */
  readonly name: string;
  readonly files: ShippedFiles;
  /** What stands before the first component. */
  readonly settings: Statement[] = [];
  readonly components: InstallerComponent[] = [];
  /** Why the TP2 itself could not be read. */
  readonly failure: ModscryError | undefined;
  readonly #parsed = new Map<string, readonly Statement[] | ModscryError>();

  /** `root` is the game's folder, where one is open. */
  constructor(disk: Disk, tp2: string, root: string | undefined) {
    this.tp2 = tp2;
    const statements = attempt(() => inFile(tp2, () => parseInstaller(latin1(disk.read(tp2)), tp2)));
    if (statements instanceof ModscryError) this.failure = statements;
    else if (statements[0]?.verb !== "BACKUP") {
      const remedy = "Start it with BACKUP and AUTHOR, and save it as ANSI or UTF-8 text.";
      this.failure = new ModscryError("damaged", "It does not start with BACKUP, as WeiDU requires.", {
        file: tp2,
        line: statements[0]?.line ?? 1,
        remedy,
      });
    } else for (const statement of statements) this.#add(statement);

    const backup = plainPath(this.setting("BACKUP")?.args[0]?.token.text ?? "");
    const [home, own] = [parentOf(tp2), modNameOf(tp2)];
    const names = [own, backup.split("/")[0] ?? ""].filter((name) => name !== "weidu_external" && name !== "");
    // The TP2 lies beside its mod's folder, or in it. That folder may have been renamed since.
    const beside = names.flatMap((name) => {
      const folder = disk.folder(home, name);
      return folder ? [[name, folder] as const] : [];
    });
    const isInside =
      home !== root && !disk.file(home, "chitin.key") && (baseName(home).toLowerCase() === own || beside.length === 0);
    const mounts = new Map(isInside ? [[this.#nameInUse([...names, baseName(home).toLowerCase()]), home]] : beside);
    this.name = [...mounts.keys()][0] ?? own;
    const roots = [root, isInside ? parentOf(home) : home].filter((each) => each !== undefined);
    this.files = new ShippedFiles(disk, mounts, roots, backup);
  }

  setting(verb: string): Statement | undefined {
    return this.settings.find((statement) => statement.verb === verb);
  }

  get languages(): Language[] {
    return this.settings.flatMap(({ verb, args }) => {
      const [, folder = "", ...files] = args.map(({ token }) => token.text);
      return verb === "LANGUAGE" ? { folder, files } : [];
    });
  }

  /** The mod's own files that have been read as code. */
  codeFiles(): string[] {
    return [this.tp2, ...[...this.#parsed.keys()].filter((key) => !key.includes("\0"))];
  }

  /** The statements of an included file. */
  parse(content: Content): readonly Statement[] | ModscryError {
    const text = content.text() ?? "";
    const { file, line } = content.inlined ?? { file: content.shipped ?? this.tp2, line: 1 };
    const key = content.shipped !== undefined && !content.patched ? file : `${file}\0${line}\0${text}`;
    return cached(this.#parsed, key, () => attempt(() => inFile(file, () => parseInstaller(text, file, line))));
  }

  /** Of the names that the mod's folder may have had, the one that its paths start with. */
  #nameInUse(names: readonly string[]): string {
    const statements = [...this.settings, ...this.components.flatMap(({ actions }) => actions)];
    const starts = new Set(
      statements.flatMap(({ args }) => args.map(({ token }) => plainPath(token.text).split("/")[0])),
    );
    return names.find((name) => starts.has(name)) ?? (names[0] as string);
  }

  #add(statement: Statement): void {
    const last = this.components.at(-1);
    if (statement.verb !== "COMPONENT") return void (last?.actions ?? this.settings).push(statement);
    const designated = statement.patches.findLast(({ verb }) => verb === "DESIGNATED")?.args[0]?.token.text;
    this.components.push({ number: Number(designated ?? (last?.number ?? -1) + 1), header: statement, actions: [] });
  }
}
