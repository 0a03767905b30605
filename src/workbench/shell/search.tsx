import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { EngineId } from "../../core/engine.ts";
import { grouped } from "../../core/words.ts";
import { useAnswer } from "../link/request.ts";
import { focusPage } from "../parts/picker.tsx";
import { placeOfHit } from "../places.ts";
import "./search.css";

/** One box over file names and in-game names. `/` or Ctrl+K reaches it from anywhere. */
export function Search({ engine }: { engine: EngineId }) {
  const [text, setText] = useState("");
  const [active, setActive] = useState(0);
  const [isTaken, setTaken] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const { answer, failure, isPending } = useAnswer("search", text);
  const hits = answer?.hits ?? [];
  const isOpen = text.trim() !== "" && (hits.length > 0 || !isPending);

  useEffect(() => {
    const reach = (event: KeyboardEvent): void => {
      const isTyping = (event.target as HTMLElement).matches("input, select, [role=grid]");
      if (event.key === "k" ? !event.ctrlKey && !event.metaKey : event.key !== "/" || isTyping) return;
      event.preventDefault();
      input.current?.focus();
    };
    addEventListener("keydown", reach);
    return () => removeEventListener("keydown", reach);
  }, []);

  // Enter may come before the answer does, and must then wait for it.
  useLayoutEffect(() => {
    const option = document.getElementById(`hit-${active}`);
    option?.scrollIntoView({ block: "nearest" });
    if (!isTaken || isPending) return;
    setTaken(false);
    option?.click();
  }, [active, isTaken, isPending]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: hits.length - 1 }[event.key];
    if (step !== undefined) setActive((active + step) % hits.length || 0);
    else if (event.key === "Enter") setTaken(true);
    else if (event.key === "Escape") setText("");
    else return;
    event.preventDefault();
  };

  return (
    <search class="search push">
      <input
        ref={input}
        role="combobox"
        aria-label="Search"
        aria-expanded={isOpen}
        aria-controls="hits"
        aria-activedescendant={isOpen && hits[active] ? `hit-${active}` : undefined}
        placeholder="Search files and in-game names   /"
        autocomplete="off"
        value={text}
        onKeyDown={onKeyDown}
        onBlur={() => setText("")}
        onInput={(event) => {
          setText(event.currentTarget.value);
          setActive(0);
        }}
      />
      {isOpen && (
        <div id="hits" class="hits" role="listbox" aria-label="Matches" onMouseDown={(event) => event.preventDefault()}>
          {hits.map((hit, at) => {
            const place = placeOfHit(engine, hit);
            return (
              <a
                key={hit.kind + hit.name}
                id={`hit-${at}`}
                role="option"
                aria-selected={at === active}
                tabIndex={-1}
                href={place.href}
                onClick={focusPage}
              >
                {hit.title ?? hit.name} {hit.title && <code class="soft">{hit.name}</code>}
                <span class="tag push">{place.label}</span>
              </a>
            );
          })}
          {hits.length === 0 && <p class="soft">{failure?.text ?? "Nothing has that name."}</p>}
          {answer && answer.total > hits.length && <p class="soft">and {grouped(answer.total - hits.length)} more</p>}
        </div>
      )}
    </search>
  );
}
