import { spawn } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { COMMANDS } from "../src/cli/command-list.ts";
import { erf, marked } from "./support/aurora.ts";
import { answerOf, modscry } from "./support/cli.ts";
import { example, fixture, ROOT, read, scratch } from "./support/files.ts";

test.for(
  Object.values(COMMANDS)
    .flat()
    .map(({ name }) => name),
)("%s has help with examples", async (name) => {
  expect(await modscry(name, "--help")).toMatchObject({
    code: 0,
    out: expect.stringContaining(`Examples:\n  modscry ${name}`),
  });
});

test.for([["nonsense"], ["ls", "--nonsense"], ["cat"], ["ls", "--game", "bg3"], ["ls", "--in", "no such folder"]])(
  "a wrong command line exits with 2: %s",
  async (args) => {
    expect(await modscry(...args)).toMatchObject({ code: 2, out: "", err: expect.stringMatching(/^error: /) });
  },
);

describe("ls, cat and which", () => {
  test("names and paths match in any letter case, and override hides the BIF", async () => {
    const game = fixture("KEY/Case-Mismatch").replaceAll("/", "\\");
    expect((await answerOf("cat", "DONARUMR", "--in", game)).rows).toEqual([{ label: "RATE", cells: ["5"] }]);
    expect(await answerOf("which", "donarumr.2DA", "--in", game)).toMatchObject({
      winner: { layer: "override" },
      hidden: [{ layer: "data/tables.bif" }],
    });
  });

  test("an entry that the KEY lists twice names both BIFs, and the one used", async () => {
    const { out } = await modscry("which", "donarumr", "--in", fixture("key/entry-twice"));
    expect(out).toMatch(/used +data\/base\.bif.*hidden +data\/mod01\.bif.*unconfirmed/s);
    expect((await answerOf("ls", "--in", fixture("key/entry-twice"))).resources).toHaveLength(1);
  });

  test("a nameless entry is skipped with one warning", async () => {
    const { out, err } = await modscry("ls", "--json", "--in", fixture("erf/nameless-entry.mod"));
    expect(JSON.parse(out).resources.map(({ name, size }) => [name, size])).toEqual([
      ["module.ifo", 105],
      ["on_enter.nss", 19],
    ]);
    expect(err).toMatch(/^warning: .*Entry 1 [^\n]*\n$/);
  });

  test("a name of 17 characters is reported and never shortened", async () => {
    expect((await answerOf("cat", "harbour_crane_01.utp", "--in", fixture("erf/long-name"))).Tag.value).toBe("crane1");
    expect((await modscry("ls", "--in", fixture("erf/long-name"))).err).toMatch(/harbour_crane_017.*limit of 16/);
    expect((await answerOf("cat", "oakstool.utp", "--in", fixture("erf/mixed-case"))).Tag.value).toBe("OakStool");
  });

  test("both talk tables are shown, each in its code page", async () => {
    const textsOf = async (name) =>
      (await answerOf("cat", fixture(`tlk/${name}.tlk`))).entries.slice(1).map(({ text }) => text);
    expect(await textsOf("utf8-v1")).toEqual(["Zurück zur Fähre", "渡し舟", "Done"]);
    expect(await textsOf("mixed-encodings-v3")).toEqual(["Crème brûlée", "CrÃ¨me brÃ»lÃ©e", "", "It’s late…"]);
  });

  test("a repeated field gets one warning", async () => {
    expect((await modscry("cat", fixture("gff/duplicate-label.bic"))).err).toMatch(/^warning: .*SRV_POS[^\n]*\n$/);
  });

  test("an unknown name gets near matches", async () => {
    expect((await modscry("cat", "rnddtreas", "--in", example("infinity"))).err).toContain("Did you mean rndtreas?");
  });

  test("without --in, the install or project that holds the current folder is opened", async () => {
    expect((await answerOf("which", "strtgold", { cwd: fixture("key/case-mismatch/override") })).winner.layer).toBe(
      "data/tables.bif",
    );
    expect((await answerOf("ls", "*.fac", { cwd: example("aurora/module/src") })).resources).toHaveLength(1);
  });

  test("files of both engines ask for --game, which settles it", async () => {
    const both = ["--in", fixture("key/case-mismatch"), "--in", fixture("erf/mixed-case")];
    expect(await modscry("ls", ...both)).toMatchObject({ code: 2, err: expect.stringMatching(/both.*--game/) });
    expect((await answerOf("ls", ...both, "--game", "nwnee")).resources).toHaveLength(2);
  });
});

describe("bad input", () => {
  const samples = {
    "a.uti": read(fixture("gff/french-and-polish.uti")),
    "a.uti.json": read(fixture("gff/strref-two-places.uti.json")),
    "a.tlk": read(fixture("tlk/mixed-encodings-v3.tlk")),
    "b.tlk": read(fixture("tlk/utf8-v1.tlk")),
    "a.2da": read(fixture("2da/ragged-rows.2da")).subarray(0, 14),
    "a.hak": erf({ "t.2da": marked("x".repeat(400)) }),
    "chitin.key": read(fixture("key/case-mismatch/chitin.key")),
  };
  const harms = {
    empty: () => "",
    truncated: (bytes) => bytes.subarray(0, bytes.length * 0.7),
    "of another type": () => Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR".padEnd(300, "\0"), "latin1"),
  };

  test.for(Object.keys(samples).flatMap((name) => Object.keys(harms).map((harm) => [name, harm])))(
    "%s, %s, gives exit 2 and one message that names it",
    async ([name, harm]) => {
      const file = join(scratch({ [name]: harms[harm](samples[name]) }), name);
      const { code, out, err } = await modscry(...(/hak|key/.test(name) ? ["ls", "--in", file] : ["cat", file]));
      expect([code, out]).toEqual([2, ""]);
      expect(err).toMatch(new RegExp(`^error: [^\n]*${name}[:,][^\n]*(empty|cut short|not )[^\n]*\n$`));
    },
  );
});

test("text from a file cannot command the terminal", async () => {
  const folder = scratch({ "t.2da": marked("\x1b[2Jgone\x9b"), "a.nss": "\x1b]0;title\x07\tend" });
  for (const args of [
    ["cat", "t"],
    ["cat", "t", "--json"],
    ["cat", "a.nss"],
    ["cat", "\x1b[2J"],
  ]) {
    const { out, err } = await modscry(...args, "--in", folder);
    expect(out + err).toContain("\\u001b");
    expect((out + err).replace(/[\n\t]/g, "")).not.toMatch(/\p{Cc}/u);
  }
});

test("a closed pipe is no error", async () => {
  const folder = scratch({ "t.2da": marked("x") + "1 filler\n".repeat(100_000) });
  const child = spawn(process.execPath, [join(ROOT, "dist/cli/main.js"), "cat", "t", "--in", folder]);
  let errors = "";
  child.stderr.on("data", (chunk) => {
    errors += chunk;
  });
  child.stdout.once("data", () => child.stdout.destroy());
  expect([await new Promise((resolve) => child.on("close", resolve)), errors]).toEqual([0, ""]);
});

test.for(["factions", "check"])("%s in an empty folder says where it looked", async (command) => {
  expect(await modscry(command, { cwd: scratch() })).toMatchObject({
    code: 2,
    err: expect.stringContaining("in the current folder"),
  });
});
