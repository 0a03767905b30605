import { describePath, type Struct } from "../../../core/schema/tree.ts";

const LONGEST_RESREF = 16;

/** What a GFF holds that its JSON form cannot, or that the game cannot use, as sentences. */
export function gffCaveats(root: Struct, form: "json" | "binary"): string[] {
  const caveats: string[] = [];
  const path: (string | number)[] = [];
  // The struct in which each label was last seen, which is cheaper than a set for each struct.
  const lastSeen = new Map<string, Struct>();
  const warn = (label: string, problem: string): number =>
    caveats.push(`The field ${describePath([...path, label])} ${problem}.`);
  const visit = (struct: Struct): void => {
    for (const { label, type, value } of struct.fields)
      if (form === "binary") {
        if (type === "resref" && value.length > LONGEST_RESREF)
          warn(label, `is a name of over ${LONGEST_RESREF} characters, which Neverwinter Nights cannot load`);
        if (type === "resref" && /[ÂÃ][^\0-\x7f]/.test(value))
          warn(
            label,
            `becomes "${value}", as it would under nasher: a name's accents must be saved in the game's code page`,
          );
      } else {
        if (lastSeen.get(label) === struct) warn(label, "is there twice, and JSON keeps only the first");
        lastSeen.set(label, struct);
        if (label.startsWith("__")) warn(label, "will not be read back from JSON, where such names are reserved");
        if (
          type === "cexolocstring" &&
          value.strings.length > 1 &&
          new Set(value.strings.map(({ id }) => id)).size < value.strings.length
        )
          warn(label, "has two texts for one language, and JSON keeps only the first");
      }
    for (const { label, type, value } of struct.fields) {
      if (type !== "struct" && type !== "list") continue;
      path.push(label);
      if (type === "struct") visit(value);
      else
        for (let at = 0; at < value.length; at++) {
          path.push(at);
          visit(value[at] as Struct);
          path.pop();
        }
      path.pop();
    }
  };
  visit(root);
  return caveats;
}
