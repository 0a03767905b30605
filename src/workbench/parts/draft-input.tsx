import { useLayoutEffect, useRef } from "preact/hooks";

interface DraftProps {
  readonly label: string;
  readonly value: string;
  readonly id?: string;
  readonly isNumber?: boolean;
  /** Where it resolves to false, the text was not taken, and the box shows its value again. */
  onCommit(value: string): unknown;
  /** Escape or Enter was pressed. It comes at once, as the next key may already be on its way. */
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
  const latest = useRef(value);
  latest.current = value;
  const showValue = (): void => {
    const { current: box } = input;
    if (!box) return;
    if (!isTypingIn(box) || document.activeElement !== box) box.value = latest.current;
    box.defaultValue = latest.current;
  };
  useLayoutEffect(showValue, [value]);
  const commit = async (box: HTMLInputElement): Promise<void> => {
    if (box.value === box.defaultValue) return;
    box.defaultValue = box.value;
    if ((await onCommit(box.value.trim())) === false) showValue();
  };
  return (
    <input
      ref={input}
      id={id}
      data-draft
      aria-label={label}
      inputMode={isNumber ? "numeric" : "text"}
      size={isNumber ? 4 : 20}
      spellcheck={false}
      onChange={({ currentTarget }) => commit(currentTarget)}
      onBeforeInput={(event) => {
        // The browser's own undo would bring back an older text, which would then count as a new edit.
        if (event.inputType.startsWith("history") && !isTypingIn(event.target)) event.preventDefault();
      }}
      onKeyDown={({ key, currentTarget }) => {
        if (key === "Escape") currentTarget.value = currentTarget.defaultValue;
        if (key === "Enter") void commit(currentTarget);
        if (key === "Escape" || key === "Enter") onLeave?.();
      }}
    />
  );
}
