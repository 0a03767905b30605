// The built command and library at their main jobs, as Windows sees files. It needs only Node: on Windows, run
// `node test/windows/jobs.js` after a build. MODSCRY_TEST_DRIVES may list empty drives and shares, with ";" between.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { renameFaction } from "../../dist/lib/index.js";
import { apply, open, redo, undo } from "../../dist/lib/node.js";

assert.equal(process.platform, "win32");

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const MAIN = join(ROOT, "dist", "cli", "main.js");
/** libuv's flag for opening a file as the toolset and the games do: shared with nobody. */
const EXCLUSIVE = 0x10000000;

const drives = process.env.MODSCRY_TEST_DRIVES?.split(";") ?? [];
const made = [];
process.on("exit", () => {
  process.chdir(ROOT);
  for (const folder of made) fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
});

function scratch(parent = tmpdir()) {
  made.push(fs.mkdtempSync(join(parent, "Jörg's Mods [1] (x86) ")));
  return made.at(-1);
}

delete process.env.MODSCRY_HOME;
process.env.LOCALAPPDATA = scratch();

function filesIn(folder) {
  return fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));
}

const snapshot = (folder) =>
  Object.fromEntries(filesIn(folder).map((name) => [name, fs.readFileSync(join(folder, name), "base64")]));

function copyOf(example, parent) {
  const folder = scratch(parent);
  fs.cpSync(join(ROOT, "examples", example), folder, { recursive: true });
  return folder;
}

function run(cwd, args, env = {}) {
  const start = () =>
    new Promise((resolve) =>
      execFile(process.execPath, [MAIN, ...args], { cwd, env: { ...process.env, ...env } }, (error, out, err) =>
        resolve({ code: error?.code ?? 0, out, err }),
      ),
    );
  // Now and then Wine fails to start a process at all.
  return start().catch((error) => (error.syscall === "spawn" ? start() : Promise.reject(error)));
}

/** What a command prints, where it must be able to do its job. */
async function modscry(cwd, ...args) {
  const { code, out, err } = await run(cwd, args);
  assert.ok(code < 2, `modscry ${args.join(" ")}\n${err}`);
  return out;
}

async function packedModule() {
  const folder = scratch();
  await modscry(folder, "pack", copyOf("aurora/module"), "-o", "Ferry.mod");
  return folder;
}

const RENAME = ["factions", "rename", "Rats", "Vermin", "--write"];
const SET = ["factions", "set", "Cats", "Smugglers", "33", "--write"];

test("the tour runs", async () => {
  assert.match(await modscry(scratch(), "demo"), /pfo5_chest002/);
});

test("a game is read by any spelling of its path", async () => {
  const game = copyOf("infinity");
  const odds = async (cwd, ...where) => JSON.parse(await modscry(cwd, "loot", "RNDTRE02", "--json", ...where)).outcomes;
  const expected = await odds(game);
  assert.ok(expected.length > 0);
  for (const path of [
    `${game}\\`,
    game.toUpperCase(),
    game.replaceAll("\\", "/"),
    `\\\\?\\${game}`,
    game.slice(2),
    `${game}"`,
  ])
    assert.deepEqual(await odds(tmpdir(), "--in", path), expected, path);
  assert.deepEqual(await odds(join(game, "override"), "--in", "..\\"), expected);
  assert.deepEqual(await odds(join(game, "override")), expected);
});

test("check and uses answer for a project, from inside it and from outside", async () => {
  const project = copyOf("aurora/module");
  for (const [cwd, ...where] of [[join(project, "src")], [scratch(), "--in", project]]) {
    assert.match(await modscry(cwd, "check", ...where), /factions\/dangling-id/);
    assert.match(await modscry(cwd, "uses", "RAT.UTC", ...where), /rat_swarm\.ute/);
  }
  assert.match(await modscry(project, "cat", ".\\src\\Guard.utc.json"), /"__data_type": "UTC "/);
});

for (const drive of [tmpdir(), ...drives])
  test(`a project on ${drive} is edited, undone and redone from another folder`, async () => {
    const [project, cwd] = [copyOf("aurora/module", drive), scratch()];
    const before = snapshot(project);
    await modscry(cwd, ...RENAME, "--in", project);
    const after = snapshot(project);
    assert.deepEqual(Object.keys(after), Object.keys(before));
    assert.match(await modscry(cwd, "factions", "--in", project), /Vermin/);
    await modscry(scratch(), "undo", "--in", project.toUpperCase());
    assert.deepEqual(snapshot(project), before);
    await modscry(cwd, "redo");
    assert.deepEqual(snapshot(project), after);
  });

test("a resource is renamed with all that names it, and renamed back", async () => {
  const [project, packed] = [copyOf("aurora/module"), await packedModule()];
  for (const [cwd, ...where] of [[project], [packed, "--in", "Ferry.mod"]]) {
    const before = snapshot(cwd);
    await modscry(cwd, "rename", "RAT.utc", "wharf_rat", "--write", ...where);
    assert.match(await modscry(cwd, "uses", "wharf_rat.utc", ...where), /rat_swarm\.ute/);
    await modscry(cwd, "rename", "wharf_rat.utc", "rat", "--write", ...where);
    assert.deepEqual(snapshot(cwd), before);
  }
});

test("a project may be the whole of a drive", { skip: !drives[0] }, async () => {
  const [drive] = drives;
  made.push(join(drive, "src"), join(drive, "nasher.cfg"));
  fs.cpSync(join(ROOT, "examples/aurora/module/src"), join(drive, "src"), { recursive: true });
  fs.copyFileSync(join(ROOT, "examples/aurora/module/nasher.cfg"), join(drive, "nasher.cfg"));
  await modscry(scratch(), ...RENAME, "--in", drive);
  assert.match(await modscry(join(drive, "src"), "factions"), /Vermin/);
  assert.match(await modscry(drive, "undo"), /^Undone/);
  for (const path of made.splice(made.indexOf(join(drive, "src")), 2)) fs.rmSync(path, { recursive: true });
});

test("check --watch sees a saved file, and does not stand in the way of a write", async () => {
  const cwd = copyOf("aurora/module");
  const child = spawn(process.execPath, [MAIN, "check", "--watch"], { cwd });
  let printed = "";
  const until = async (pattern) => {
    while (!pattern.test(printed)) printed += await once(child.stdout, "data", { signal: AbortSignal.timeout(60_000) });
  };
  try {
    await until(/dangling-id/);
    await modscry(cwd, ...RENAME);
    fs.writeFileSync(join(cwd, "src", "broken.utc.json"), "{");
    await until(/broken\.utc/);
  } finally {
    child.kill();
    await once(child, "exit");
  }
});

// Node under Wine can listen, but cannot connect.
test("the workbench's server starts", async () => {
  const child = spawn(process.execPath, [MAIN, "open", "--no-browser", "--json"], { cwd: copyOf("aurora/module") });
  try {
    const [line] = await once(child.stdout, "data");
    assert.match(JSON.parse(line).url, /^http:\/\/127\.0\.0\.1:\d+\//);
  } finally {
    child.kill();
    await once(child, "exit");
  }
});

test("the undo store is in the user's local application data", async () => {
  const [cwd, LOCALAPPDATA] = [copyOf("aurora/module"), scratch()];
  assert.equal((await run(cwd, RENAME, { LOCALAPPDATA })).code, 0);
  assert.match(fs.readdirSync(join(LOCALAPPDATA, "modscry", "undo")).join(), /^\d+-\d+\.done$/);
});

test("patterns are expanded, since the shell leaves them alone", async () => {
  const cwd = copyOf("aurora/module");
  await modscry(cwd, "convert", "src\\*.UTC.json", "--to", "gff", "-o", "bin\\");
  const creatures = fs.readdirSync(join(cwd, "bin"));
  assert.ok(creatures.includes("guard.utc"));
  await modscry(cwd, "pack", join(cwd, "bin", "*.utc"), "-o", "haks\\Creatures.hak");
  await modscry(cwd, "unpack", "haks\\*.hak", "-o", "again");
  assert.deepEqual(snapshot(join(cwd, "again")), snapshot(join(cwd, "bin")));
});

test("a file named in another letter case is replaced, and keeps its own name", async () => {
  const cwd = await packedModule();
  const before = snapshot(cwd);
  await modscry(cwd, ...RENAME, "--in", "FERRY.MOD");
  assert.deepEqual(fs.readdirSync(cwd), ["Ferry.mod"]);
  assert.notDeepEqual(snapshot(cwd), before);
  await modscry(cwd, "undo", "--in", "ferry.mod");
  assert.deepEqual(snapshot(cwd), before);
});

for (const [how, flags] of [
  ["for itself", fs.constants.O_RDONLY | EXCLUSIVE],
  ["for reading", fs.constants.O_RDONLY],
])
  test(`while another program holds a target open ${how}, nothing changes`, async () => {
    const cwd = copyOf("aurora/module");
    const before = snapshot(cwd);
    const descriptor = fs.openSync(join(cwd, "src", "creaturepalcus.itp.json"), flags);
    const { code, err } = await run(cwd, RENAME).finally(() => fs.closeSync(descriptor));
    assert.deepEqual([code, snapshot(cwd)], [2, before]);
    assert.match(err, /creaturepalcus\.itp\.json.*Close the game and the toolset/s);
    await modscry(cwd, ...RENAME);
  });

test("a read-only file stops the write", async () => {
  const cwd = await packedModule();
  fs.chmodSync(join(cwd, "Ferry.mod"), 0o444);
  const { err } = await run(cwd, [...RENAME, "--in", "Ferry.mod"]);
  fs.chmodSync(join(cwd, "Ferry.mod"), 0o666);
  assert.match(err, /read-only/);
});

test("two writers at once both apply, or one is refused", async () => {
  const original = fs.readFileSync(join(await packedModule(), "Ferry.mod"));
  for (let pair = 0; pair < 8; pair++) {
    const cwd = scratch();
    fs.writeFileSync(join(cwd, "Ferry.mod"), original);
    const homes = [{}, pair % 2 ? {} : { MODSCRY_HOME: scratch() }];
    const results = await Promise.all(
      [RENAME, SET].map((edit, at) => run(cwd, [...edit, "--in", "Ferry.mod"], homes[at])),
    );
    const matrix = await modscry(cwd, "factions", "--csv", "--in", "Ferry.mod");
    const applied = [/Vermin/.test(matrix), /\b33\b/.test(matrix)];
    assert.deepEqual(applied, [results[0].code === 0, results[1].code === 0], JSON.stringify(results));
    assert.ok(applied.includes(true), JSON.stringify(results));
    assert.deepEqual(fs.readdirSync(cwd), ["Ferry.mod"]);
  }
});

test("a killed writer does not block the next, and undo cleans up after it", async () => {
  const cwd = await packedModule();
  const program = `
    import { writeSync } from "node:fs";
    import { writeFiles } from ${JSON.stringify(new URL("../../dist/lib/node.js", import.meta.url))};
    const pieces = () => [writeSync(1, "staging"), Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)];
    writeFiles("Slow.", [{ file: "Ferry.mod", pieces }], { replace: true });`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", program], { cwd });
  await once(child.stdout, "data");
  child.kill();
  await once(child, "exit");
  assert.match(await modscry(cwd, "undo"), /^Cleaned up after a stopped write: Slow/);
  await modscry(cwd, ...RENAME, "--in", "Ferry.mod");
  assert.deepEqual(fs.readdirSync(cwd), ["Ferry.mod"]);
});

test("the library opens, applies, undoes and redoes", () => {
  const project = copyOf("aurora/module");
  const before = snapshot(project);
  apply(renameFaction(open(project), "Rats", "Vermin"));
  const after = snapshot(project);
  assert.notDeepEqual(after, before);
  undo(project);
  assert.deepEqual(snapshot(project), before);
  redo(project);
  assert.deepEqual(snapshot(project), after);
});

test("a name that Windows keeps for a device is refused, not written to that device", async () => {
  const cwd = copyOf("aurora/module");
  const { code, err } = await run(cwd, ["convert", "src\\guard.utc.json", "-o", "nul.utc"]);
  assert.deepEqual([code, fs.readdirSync(cwd).sort()], [2, ["nasher.cfg", "src"]], err);
  assert.match(err, /Windows/);
});
