import { parseGff } from "../../src/aurora/formats/gff/read.ts";
import { convert } from "../../src/index.ts";
import { factionFile, gff } from "../files/support.ts";

/** A GFF of either form as `{ label: value }`. */
export function plain(bytes) {
  const of = ({ fields }) =>
    Object.fromEntries(fields.map(({ label, type, value }) => [label, type === "list" ? value.map(of) : value]));
  return of(parseGff(bytes).root);
}

export const placed = (name, X, more = {}) => ({
  Tag: name,
  TemplateResRef: ["resref", name],
  X: ["float", X],
  Y: ["float", 5],
  HP: 15,
  ...more,
});
export const area = (...objects) => gff("GIT ", { "Placeable List": objects });

/** A dialogue from `{ line: { answer: { … } } }`, numbered from the top down as the toolset does. `line|name` has a script. */
export function dialogue(tree) {
  const lists = [[], []];
  const linksTo = (lines, turn) =>
    Object.entries(lines).map(([line, answers]) => {
      const [text, script = ""] = line.split("|");
      const node = {
        Text: ["cexolocstring", { strref: 0xffffffff, strings: [{ id: 0, text }] }],
        Script: ["resref", script],
      };
      const Index = lists[turn].push(node) - 1;
      node[turn ? "EntriesList" : "RepliesList"] = linksTo(answers, 1 - turn);
      return { Index };
    });
  return gff("DLG ", { StartingList: linksTo(tree, 0), EntryList: lists[0], ReplyList: lists[1] });
}

/** The way back from `dialogue`. A line that nothing leads to is an error. */
export function spoken(bytes) {
  const { StartingList, EntryList, ReplyList } = plain(bytes);
  let count = 0;
  const from = (links, turn) =>
    Object.fromEntries(
      links.map(({ Index }) => {
        const { Text, Script, RepliesList, EntriesList } = [EntryList, ReplyList][turn][Index];
        count++;
        return [Text.strings[0].text + (Script && `|${Script}`), from(RepliesList ?? EntriesList, 1 - turn)];
      }),
    );
  const tree = from(StartingList, 0);
  if (count !== EntryList.length + ReplyList.length) throw new Error("A line is left over.");
  return tree;
}

/** A marked text with one side taken at every conflict. */
export const taking = (text, side) =>
  text.replace(/^<{7} ours\r?\n(.*?)^={7}\r?\n(.*?)^>{7} theirs\r?\n/gms, side === "ours" ? "$1" : "$2");

/** A creature's blueprint. */
export const creature = (Tag, faction, more = {}) => gff("UTC ", { Tag, FactionID: ["word", faction], ...more });

/** A GFF as nasher keeps it. */
export const json = (bytes) => convert({ name: "a.gff", bytes });

/** A faction file in which each faction has a feeling of its own, as one that was edited has. */
export function factions(...names) {
  const mark = (name) => 11 + ([...name].reduce((sum, letter) => sum * 31 + letter.charCodeAt(0), 0) % 39);
  return factionFile(names, Object.fromEntries(names.map((name) => [`${name}>PC`, mark(name)])));
}

/** The name of the faction that an id stands for. */
export const factionAt = (bytes, id) => plain(bytes).FactionList[id]?.FactionName;
