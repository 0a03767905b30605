import type { FactionMember } from "../../../aurora/factions/api.ts";
import { useFolded } from "../../parts/basics.tsx";
import { href } from "../../route.ts";

export function Members({ members }: { members: readonly FactionMember[] }) {
  const [shown, more] = useFolded(
    `members ${members[0]?.id}`,
    members.toSorted((a, b) => Number(b.kind === "creature") - Number(a.kind === "creature")),
    25,
  );
  return (
    <ul>
      {shown.map(({ resource, path, name, tag, kind, area }) => (
        <li key={resource + path}>
          <a href={href("file", resource, { path })}>{name || tag || resource}</a>{" "}
          <span class="soft">{area === null ? `${kind} blueprint` : `${kind} in ${area}`}</span>
        </li>
      ))}
      {more && <li>{more}</li>}
    </ul>
  );
}
