import { stemOf } from "../../../core/paths.ts";
import { href } from "../../route.ts";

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
  const name = to.includes("/") ? to : stemOf(to);
  return (
    <span>
      <a href={href("loot", to)}>{text || title || name}</a> {title && <small class="soft">{name}</small>}
    </span>
  );
}
