import { useLayoutEffect, useRef } from "preact/hooks";
import type { Advice } from "../../core/advice.ts";
import { type Parent, Problem } from "./basics.tsx";

interface DialogProps extends Parent {
  readonly title: string;
  /** The wording of the button that does it. */
  readonly verb: string;
  readonly problem: Advice | undefined;
  /** Given the named fields. */
  onSubmit(form: Readonly<Record<string, string>>): Promise<unknown>;
  onClose(): void;
}

export function Dialog({ title, verb, problem, onSubmit, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const isBusy = useRef(false);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it before it goes gives the focus back to what opened it.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <form
        class="stack"
        onSubmit={async (event) => {
          event.preventDefault();
          // A second press must not make the edit twice.
          if (isBusy.current) return;
          isBusy.current = true;
          await onSubmit(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>);
          isBusy.current = false;
        }}
      >
        <h2>{title}</h2>
        <div class="stack dialog-body">{children}</div>
        <Problem of={problem} />
        <div class="row">
          <button type="button" class="push" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" class="primary">
            {verb}
          </button>
        </div>
      </form>
    </dialog>
  );
}
