import type { Unreadable } from "../../core/references/reference-index.ts";
import { listed } from "../../core/words.ts";
import { Problem } from "./basics.tsx";

export function Unread({ files }: { files: readonly Unreadable[] }) {
  const names = listed(
    files.map(({ resource }) => resource),
    { most: 8 },
  );
  return <Problem>{names && `${names} cannot be read, so there may be more.`}</Problem>;
}
