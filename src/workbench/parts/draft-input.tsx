import { useLayoutEffect, useRef } from "preact/hooks";

interface DraftProps {
  readonly label: string;
  readonly value: string;
  readonly id?: string;
  readonly isNumber?: boolean;
  onCommit(value: string): void;
  /** Escape was pressed, or Enter with nothing typed. */
  onLeave?(): void;
}

/** Whether keys such as Ctrl+Z are meant for text that is being typed there. */
export function isTypingIn(target: EventTarget | null): boolean {
  if (!(target instanceof HTMLInputElement) || !target.matches(":read-write")) return false;
  return !target.matches("[data-draft]") || target.value !== target.defaultValue;
}

/** An input whose text counts at Enter or on leaving it. An answer that arrives meanwhile does not wipe the typing. */
export function DraftInput({ label, value, id, isNumber, onCommit, onLeave }: DraftProps) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = input.current.defaultValue = value;
  }, [value]);
  return (
    <input
      ref={input}
      id={id}
      data-draft
      aria-label={label}
      inputMode={isNumber ? "numeric" : "text"}
      size={isNumber ? 4 : 20}
      spellcheck={false}
      onChange={({ currentTarget }) => currentTarget.value !== value && onCommit(currentTarget.value.trim())}
      onBeforeInput={(event) => {
        // The browser's own undo would bring back an older text, which would then count as a new edit.
        if (event.inputType.startsWith("history") && !isTypingIn(event.target)) event.preventDefault();
      }}
      onKeyDown={({ key, currentTarget }) => {
        if (key === "Escape") currentTarget.value = value;
        if ((key === "Escape" || key === "Enter") && currentTarget.value === value) onLeave?.();
      }}
    />
  );
}
