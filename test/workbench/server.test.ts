import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, readFileSync, renameSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { join } from "node:path";
import { json, text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../src/node/serve/server.ts";
import { answerOf, modscry } from "../support/cli.ts";
import { example, ROOT, scratch, scratchCopy, snapshot } from "../support/files.ts";

const MODULE = example("aurora/module");
const RENAME = { kind: "renameFaction", given: ["Rats", "Vermin"] };

function send(url, { body, ...options } = {}) {
  const sent = httpRequest(url, { method: body === undefined ? "GET" : "POST", agent: false, ...options }).end(body);
  return once(sent, "response").then(([response]) => response);
}

async function serving(source = MODULE) {
  const folder = scratchCopy(source);
  const { url, close } = await serve([folder]);
  onTestFinished(close);
  const request = async (operation, ...given) =>
    json(await send(`${url}request`, { body: JSON.stringify({ operation, arguments: given }) }));
  const save = async () => request("save", (await request("preview")).answer.planHash);
  return { folder, url, request, save };
}

test("modscry open prints a loopback address that serves the page", async () => {
  const command = [join(ROOT, "dist/cli/main.js"), "open", "--no-browser", "--json", "--in", MODULE];
  const child = spawn(process.execPath, command);
  onTestFinished(() => void child.kill());
  const { url } = JSON.parse((await once(child.stdout, "data"))[0]);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/);
  expect(await text(await send(url))).toContain("<html data-served");
});

test.skipIf(process.platform !== "linux").for([0, 3])(
  "the browser is started with the address alone, and its failure is told (exit code %i)",
  async (code) => {
    const bin = scratch({ "xdg-open": `#!/bin/sh\necho "$#:$1" > "$0.log"\nexit ${code}\n` });
    chmodSync(join(bin, "xdg-open"), 0o755);
    const command = [join(ROOT, "dist/cli/main.js"), "open", "--json", "--in", MODULE];
    const child = spawn(process.execPath, command, { env: { ...process.env, PATH: bin } });
    onTestFinished(() => void child.kill());
    let told = "";
    child.stderr.on("data", (chunk) => {
      told += chunk;
    });
    const { url } = JSON.parse((await once(child.stdout, "data"))[0]);
    await expect.poll(() => readFileSync(join(bin, "xdg-open.log"), "utf8"), { timeout: 20_000 }).toBe(`1:${url}\n`);
    await send(url);
    await expect.poll(() => told.includes("Paste the address"), { timeout: 20_000 }).toBe(code !== 0);
  },
);

test("files that do not open, or a port in use, are an error before anything is served", async () => {
  const empty = await modscry("open", "--no-browser", "--in", scratch());
  expect([empty.code, empty.err]).toEqual([2, expect.stringContaining("no game files")]);
  const { port } = new URL((await serving()).url);
  const busy = await modscry("open", "--no-browser", "--port", port, "--in", MODULE);
  expect([busy.code, busy.err]).toEqual([2, expect.stringContaining(`Port ${port} cannot be used`)]);
});

test("a port that cannot exist is an error, and the command ends", async () => {
  const { code, err } = await modscry("open", "--no-browser", "--port", "99999", "--in", MODULE);
  expect([code, err]).toEqual([2, expect.stringContaining("There is no port 99999")]);
});

test("a request without the token, or with another Host or Origin, is refused and changes nothing", async () => {
  const { url, request } = await serving();
  const { origin, port } = new URL(url);
  const body = JSON.stringify({ operation: "edit", arguments: [RENAME] });
  const strangers = [
    [`${origin}/request`, {}],
    [`${origin}/${"x".repeat(32)}/request`, {}],
    [`${url}request`, { host: `other.invalid:${port}` }],
    [`${url}request`, { origin: "http://other.invalid" }],
    [`${url}request`, { origin: "null" }],
  ];
  for (const [address, headers] of strangers) expect((await send(address, { body, headers })).statusCode).toBe(403);
  expect((await request("state")).answer.edits).toEqual([]);
  expect((await send(`${url}request`, { body, headers: { origin } })).statusCode).toBe(200);
  expect((await request("state")).answer.edits).toHaveLength(1);
});

test("nothing outside the workspace can be read, and only listed operations run", async () => {
  const { url, request } = await serving();
  const outside = join(scratch({ "diary.2da": "2DA V2.0\n\n Label\n0 private\n" }), "diary.2da");
  for (const operation of ["contents", "sheet", "which"])
    expect((await request(operation, outside)).failure.code).toBe("not-found");
  expect((await request("contents", "guard.utc", outside)).failure.code).toBe("not-found");
  expect((await request("parts", join(MODULE, "src/guard.utc.json"))).failure.text).toMatch(/^There is no .*guard/);
  for (const operation of ["constructor", "filesChanged", "apply"])
    expect((await request(operation)).failure.code).toBe("usage");
  expect((await request("edit", { kind: "constructor", given: [] })).failure.code).toBe("usage");
  expect((await send(`${url}package.json`)).statusCode).toBe(404);
  for (const body of ["{", "null", '{"operation":1}'])
    expect((await send(`${url}request`, { body })).statusCode).toBe(400);
});

test("a plan is not saved once a new file has made it another plan", async () => {
  const { folder, request, save } = await serving();
  await request("edit", { kind: "removeFaction", given: ["Rats", { into: "Hostile" }] });
  const { planHash } = (await request("preview")).answer;
  copyFileSync(join(folder, "src/cat.utc.json"), join(folder, "src/kitten.utc.json"));
  const before = snapshot(folder);
  expect((await request("save", planHash)).failure.text).toContain("changed after this plan was shown");
  expect(snapshot(folder)).toEqual(before);
  await save();
  const { members } = await answerOf("factions", "show", "Cats", "--in", folder);
  expect(members.map(({ resource }) => resource)).toContain("kitten.utc");
});

test("an edit of a faction that has since gone is set aside with a word, and touches no other", async () => {
  const { folder, request } = await serving();
  await request("edit", RENAME);
  const { planHash } = (await request("preview")).answer;
  await answerOf("factions", "remove", "Rats", "--into", "Hostile", "--write", "--in", folder);
  expect((await request("save", planHash)).failure.code).toBe("refused");
  expect((await request("state")).answer).toMatchObject({
    edits: [],
    setAside: [expect.stringContaining('no faction called "Rats"')],
  });
});

test("an edit outlives a moment in which the toolset has removed its file", async () => {
  const { folder, request } = await serving();
  await request("edit", RENAME);
  const [file, away] = [join(folder, "src/repute.fac.json"), join(scratch(), "away")];
  // A refused save is the sure way to have the files read again.
  const stateAfter = async (from, to) => {
    renameSync(from, to);
    await request("save", "no plan's planHash");
    const { edits, setAside } = (await request("state")).answer;
    return [edits.length, setAside.length];
  };
  expect(await stateAfter(file, away)).toEqual([0, 1]);
  expect(await stateAfter(away, file)).toEqual([1, 0]);
});

test("the page does not undo a write that the command line made after its own", async () => {
  const { folder, request, save } = await serving();
  await request("edit", RENAME);
  await save();
  await answerOf("factions", "rename", "Cats", "Mousers", "--write", "--in", folder);
  const before = snapshot(folder);
  expect((await request("undoSave", (await request("state")).answer.lastWrite?.id)).failure.code).toBe("refused");
  expect(snapshot(folder)).toEqual(before);
});

test("an Infinity game is never written, even when that is asked for", async () => {
  const { folder, request, save } = await serving(example("infinity"));
  await request("edit", { kind: "setCell", given: ["rndtreas", { row: 0, label: "POOR", column: 0 }, "AMBER"] });
  expect((await request("state")).answer.edits).toHaveLength(1);
  expect((await save()).failure.code).toBe("refused");
  expect(snapshot(folder)).toEqual(snapshot(example("infinity")));
});

test("the page forbids outside requests, and carries the licences of what it bundles", () => {
  const page = readFileSync(join(ROOT, "dist/modscry.html"), "utf8");
  expect(page.slice(0, page.indexOf("<script"))).toMatch(
    /Content-Security-Policy" content="default-src 'none';.*connect-src 'self'/,
  );
  for (const name of ["preact", "fflate", "fraction.js"])
    expect(page).toMatch(new RegExp(`^${name} [\\d.]+ \\(MIT\\)$`, "m"));
});
