import { stemOf } from "../../../core/paths.ts";
import { href, route } from "../../route.ts";

/** Keeps the reading. */
export function lootHref(subject: string): string {
  return href("loot", subject, { reading: route.value.options.reading });
}

/** Shows `text` alone, or else the in-game `title` with the file's name beside it. */
export function LootLink({
  to,
  title,
  text,
}: {
  to: string;
  title?: string | null | undefined;
  text?: string | undefined;
}) {
  return (
    <span>
      <a href={lootHref(to)}>{text || title || stemOf(to)}</a> {title && <small class="soft">{stemOf(to)}</small>}
    </span>
  );
}
