import type { Define } from "./command.ts";

export interface ListedCommand {
  readonly name: string;
  readonly summary: string;
  /** Its code loads only when it runs, since loading them all would take longer than most answers. */
  load(): Promise<{ define: Define }>;
}

/** By the heading that they have in the help. */
export const COMMANDS: Readonly<Record<string, readonly ListedCommand[]>> = {
  "Start here:": [
    { name: "demo", summary: "a tour of the example games", load: () => import("./commands/demo.ts") },
    { name: "open", summary: "the workbench, in your browser", load: () => import("./commands/open.ts") },
    { name: "check", summary: "what will break in the game", load: () => import("./commands/check.ts") },
    {
      name: "explain",
      summary: "what a table means, and what your copy of it comes to",
      load: () => import("./commands/explain.ts"),
    },
  ],
  "References:": [
    {
      name: "uses",
      summary: "what points at a resource, row, tag or faction",
      load: () => import("./commands/uses.ts"),
    },
    {
      name: "needs",
      summary: "what something points at, and whether that is there",
      load: () => import("./commands/needs.ts"),
    },
    {
      name: "index",
      summary: "a small file that stands in for the game and the haks",
      load: () => import("./commands/index.ts"),
    },
    { name: "unused", summary: "what nothing uses", load: () => import("./commands/unused.ts") },
    {
      name: "rename",
      summary: "rename a resource or tag, or move a row, with its references",
      load: () => import("./commands/rename.ts"),
    },
    { name: "remove", summary: "delete what nothing uses", load: () => import("./commands/remove.ts") },
    { name: "find", summary: "records by the values of their fields", load: () => import("./commands/find.ts") },
    { name: "set", summary: "set fields in many records, or a row's cells", load: () => import("./commands/set.ts") },
  ],
  "Baldur's Gate:": [
    {
      name: "loot",
      summary: "the exact odds of a drop, and where an item comes from",
      load: () => import("./commands/loot.ts"),
    },
    {
      name: "spawns",
      summary: "what a group or an area spawns for your party",
      load: () => import("./commands/spawns.ts"),
    },
    { name: "blame", summary: "which WeiDU mod changed what", load: () => import("./commands/blame.ts") },
  ],
  "Neverwinter Nights:": [
    { name: "factions", summary: "who attacks whom, and safe edits", load: () => import("./commands/factions.ts") },
    {
      name: "parts",
      summary: "the model and texture that a part or a creature loads",
      load: () => import("./commands/parts.ts"),
    },
    {
      name: "phenotypes",
      summary: "the phenotypes, what they lack, and a new one",
      load: () => import("./commands/phenotypes.ts"),
    },
  ],
  "Files:": [
    { name: "ls", summary: "list resources", load: () => import("./commands/ls.ts") },
    { name: "cat", summary: "show a resource as the engine reads it", load: () => import("./commands/cat.ts") },
    {
      name: "which",
      summary: "the copy that wins, and those that it hides",
      load: () => import("./commands/which.ts"),
    },
    { name: "diff", summary: "compare by cell, field or faction", load: () => import("./commands/diff.ts") },
    { name: "merge", summary: "merge files, modules or haks, three-way", load: () => import("./commands/merge.ts") },
    { name: "git", summary: "let git merge and compare game files", load: () => import("./commands/git.ts") },
    {
      name: "convert",
      summary: "to and from JSON or CSV, and textures to PNG",
      load: () => import("./commands/convert.ts"),
    },
    { name: "unpack", summary: "an archive into a folder", load: () => import("./commands/unpack.ts") },
    { name: "pack", summary: "a folder into an archive", load: () => import("./commands/pack.ts") },
    { name: "undo", summary: "reverse the last write", load: () => import("./commands/undo.ts") },
    { name: "redo", summary: "make an undone write again", load: () => import("./commands/redo.ts") },
  ],
};
