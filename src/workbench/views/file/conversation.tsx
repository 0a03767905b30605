import { useState } from "preact/hooks";
import type { SpokenLine } from "../../../operations/requests/record/conversation.ts";
import { useFolded } from "../../parts/basics.tsx";
import { Linked } from "../../parts/linked.tsx";
import { href, route } from "../../route.ts";
import { useInSight } from "./in-sight.ts";

const LINES_SHOWN = 400;
/** Past this, a line would have no width left. */
const DEEPEST_INDENT = 20;

export function Conversation({ lines }: { lines: readonly SpokenLine[] }) {
  const [wanted, setWanted] = useState(-1);
  const [shown, more] = useFolded(`spoken to ${wanted}`, lines, LINES_SHOWN + Math.max(0, wanted));
  const goTo = ({ path }: SpokenLine): void =>
    setWanted(lines.findIndex((line) => line.path === path && !line.isRepeat));
  if (lines.length === 0) return <p class="soft">Nothing is said in it.</p>;
  return (
    <>
      <ol class="conversation">
        {shown.map((line, at) => (
          <Line key={at} {...line} isWanted={at === wanted} onFollow={() => goTo(line)} />
        ))}
      </ol>
      {more}
    </>
  );
}

function Line({
  path,
  depth,
  isChoice,
  isPlayer,
  text,
  details,
  isRepeat,
  isLoose,
  isWanted,
  onFollow,
}: SpokenLine & { isWanted: boolean; onFollow(): void }) {
  const { subject, options } = route.value;
  const detail = ([word, spans]: SpokenLine["details"][number]) => (
    <p key={word} class="detail">
      <span class="soft">{word}</span>{" "}
      <code>
        <Linked spans={spans} />
      </code>
    </p>
  );
  return (
    <li
      ref={useInSight(isWanted)}
      class={`${isChoice ? "choice" : ""} ${isPlayer ? "player" : ""} ${isWanted ? "wanted" : ""}`}
      style={{ "--depth": Math.min(depth, DEEPEST_INDENT) }}
    >
      <a class="speaker" href={href("file", subject, { file: options.file, path })} title={path}>
        {isPlayer ? "Player" : "NPC"}
      </a>
      <div>
        {isLoose && <span class="tag">nothing in this file leads here</span>}
        {details.filter(([word]) => word === "if").map(detail)}
        {isRepeat ? (
          <button type="button" class="repeat" onClick={onFollow}>
            Go to: {text || path}
          </button>
        ) : (
          <p>{text || <span class="soft">(no words)</span>}</p>
        )}
        {details.filter(([word]) => word !== "if").map(detail)}
      </div>
    </li>
  );
}
