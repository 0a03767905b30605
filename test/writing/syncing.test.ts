// What has reached the disk by the time a file is replaced decides what a power cut leaves.
import { expect, test, vi } from "vitest";
import { changeOf } from "../../src/core/plan.ts";
import { apply, open, undo } from "../../src/node/index.ts";
import { bytesOf, scratch, snapshot } from "../support/files.ts";

const disk = vi.hoisted(() => ({ open: new Map(), mostOpen: 0, synced: new Set(), atFirstSwap: undefined, fails: 0 }));
vi.mock("node:fs", async (original) => {
  const fs = await original();
  return {
    ...fs,
    openSync(path, ...rest) {
      const descriptor = fs.openSync(path, ...rest);
      disk.mostOpen = Math.max(disk.mostOpen, disk.open.set(descriptor, path).size);
      return descriptor;
    },
    closeSync(descriptor) {
      disk.open.delete(descriptor);
      fs.closeSync(descriptor);
    },
    fsyncSync(descriptor) {
      if (--disk.fails === 0) throw Object.assign(new Error("full"), { code: "ENOSPC" });
      disk.synced.add(disk.open.get(descriptor));
    },
    renameSync(from, to) {
      if (from.endsWith(".modscry-new")) disk.atFirstSwap ??= { synced: disk.synced.size, open: disk.open.size };
      fs.renameSync(from, to);
    },
  };
});

const FILES = 150;
const table = (text) => `2DA V2.0\n\n Label\n0 ${text}\n`;

function manyChanges() {
  process.env.MODSCRY_HOME = scratch();
  const names = Array.from({ length: FILES }, (_, at) => `t${at}.2da`);
  const folder = scratch(Object.fromEntries(names.map((name) => [name, table("old")])));
  const workspace = open(folder);
  const changes = names.map((name) =>
    changeOf(workspace.require(name), bytesOf(table("old")), bytesOf(table("new")), []),
  );
  return { folder, plan: { description: "Edit.", changes, warnings: [] } };
}

function watching(work, fails = 0) {
  Object.assign(disk, { mostOpen: 0, synced: new Set(), atFirstSwap: undefined, fails });
  work();
  return disk.atFirstSwap;
}

test("every new file and every backup is synced and closed before the first is put in place, with few open at once", () => {
  const { folder, plan } = manyChanges();
  expect(watching(() => apply(plan))).toEqual({ synced: 2 * FILES, open: 0 });
  expect(disk.mostOpen).toBeLessThan(100);
  expect(watching(() => undo(folder))).toEqual({ synced: 2 * FILES, open: 0 });
});

test("a sync that fails names the user's file, changes nothing and leaves no file open", () => {
  const { folder, plan } = manyChanges();
  const before = snapshot(folder);
  expect(() => watching(() => apply(plan), 101)).toThrow(/t50\.2da: The disk is full/);
  expect(disk.open.size).toBe(0);
  expect(snapshot(folder)).toEqual(before);
});
