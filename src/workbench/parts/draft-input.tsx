import { useLayoutEffect, useRef } from "preact/hooks";

interface DraftProps {
  readonly label: string;
  readonly value: string;
  readonly id?: string;
  readonly isNumber?: boolean;
  onCommit(value: string): void;
}

/** An input whose text counts at Enter or on leaving it. An answer that arrives meanwhile does not wipe the typing. */
export function DraftInput({ label, value, id, isNumber, onCommit }: DraftProps) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = value;
  }, [value]);
  return (
    <input
      ref={input}
      id={id}
      aria-label={label}
      inputMode={isNumber ? "numeric" : "text"}
      size={isNumber ? 4 : 20}
      spellcheck={false}
      onChange={(event) => onCommit(event.currentTarget.value.trim())}
    />
  );
}
