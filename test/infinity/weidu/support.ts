import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { check } from "../../../src/index.ts";
import { bytesOf, example, inMemory, read, under } from "../../support/files.ts";
import { gameFiles } from "../loot/support.ts";

export const HEADER = "BACKUP ~zz/backup~\nAUTHOR ~nobody~\n";

/** A TP2 with one component, whose first action is on line 4. */
export const tp2 = (actions) => `${HEADER}BEGIN ~Test~\n${actions}`;

/** The mod `zz` over a game with these resources in its BIF. */
export function modded(installer, { files = {}, resources = {}, game = "bg2ee", extra = {}, ...options } = {}) {
  const all = { ...gameFiles(resources, game), ...under("zz", { "zz.tp2": installer, ...files }), ...extra };
  return inMemory(all, ["game", "zz"], options);
}

export const installedNames = (workspace) => [...workspace.layers[0].names()].sort();

export const textIn = (workspace, name) => Buffer.from(workspace.read(workspace.require(name))).toString("latin1");

/** The words of each line that has any. */
export const wordsIn = (text) =>
  text.split(/[\r\n]+/).flatMap(
    (line) =>
      line
        .trim()
        .split(/[ \t]+/)
        .join(" ") || [],
  );

export function found(workspace, options) {
  return check(workspace, options).findings.map(({ severity, rule, file, line }) =>
    [severity, rule, line === undefined ? file : `${file}:${line}`].join(" "),
  );
}

export const WEIDU = process.env.MODSCRY_WEIDU;

/**
 * Installs components with real WeiDU in a copy of the example game that also has these files, and gives all the files
 * that it leaves, or undefined where it fails. Each of `installs` is a TP2 and its components.
 */
export function installedByWeidu(files, ...installs) {
  const root = mkdtempSync(join(tmpdir(), "modscry-weidu-"));
  const all = {
    "chitin.key": read(example("infinity/chitin.key")),
    "data/base.bif": read(example("infinity/data/base.bif")),
    "lang/en_us/dialog.tlk": read(example("infinity/lang/en_US/dialog.tlk")),
    "weidu.conf": "lang_dir = en_us\n",
    "override/readme.txt": "",
    ...files,
  };
  try {
    for (const [path, content] of Object.entries(all)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), bytesOf(content));
    }
    for (const [installer, ...components] of installs) {
      const options = ["--noautoupdate", "--no-exit-pause", "--force-install-list", ...components.map(String)];
      if (spawnSync(WEIDU, [installer, ...options], { cwd: root, input: "" }).status !== 0) return undefined;
    }
    const left = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const paths = left.map((entry) => join(entry.parentPath, entry.name));
    return Object.fromEntries(
      paths.map((path) => [path.slice(root.length + 1).replaceAll("\\", "/"), new Uint8Array(readFileSync(path))]),
    );
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

/** What real WeiDU leaves of `override/NAME` after some actions. */
export function afterWeidu(name, content, actions) {
  const files = { [`override/${name}`]: content, "zz/zz.tp2": Buffer.from(tp2(actions), "latin1") };
  return installedByWeidu(files, ["zz/zz.tp2", 0])?.[`override/${name}`];
}

/** The same by our reading; undefined where that is unknown. */
export function afterReading(name, content, actions) {
  const workspace = modded(Buffer.from(tp2(actions), "latin1"), { resources: { [name]: content } });
  const isKnown = workspace.layers[0].whyUnknown(name) === undefined && workspace.notices.length === 0;
  return isKnown ? workspace.read(workspace.require(name)) : undefined;
}
