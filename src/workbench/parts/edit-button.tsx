import { useState } from "preact/hooks";
import type { Edit } from "../../operations/requests/edits.ts";
import { makeEdit } from "../link/editing.ts";
import { Field, type Parent, useAttempt } from "./basics.tsx";
import { Dialog } from "./dialog.tsx";

interface EditButtonProps extends Parent {
  readonly label: string;
  readonly title?: string;
  readonly verb?: string;
  readonly isQuiet?: boolean;
  /** What to say if the edit would change nothing. */
  readonly ifIdle?: string;
  editOf(form: Readonly<Record<string, string>>): Edit;
  onDone?(form: Readonly<Record<string, string>>): void;
}

/** A button that opens a form for one edit. */
export function EditButton({
  label,
  title = label,
  verb = label,
  isQuiet,
  ifIdle,
  editOf,
  onDone,
  children,
}: EditButtonProps) {
  const [isOpen, setOpen] = useState(false);
  const [problem, attempt, forget] = useAttempt();
  const close = (): void => {
    forget();
    setOpen(false);
  };
  const submit = async (form: Readonly<Record<string, string>>): Promise<void> => {
    if (!(await makeEdit(editOf(form))) && ifIdle) throw new Error(ifIdle);
    setOpen(false);
    onDone?.(form);
  };
  return (
    <>
      <button type="button" class={isQuiet ? "quiet" : undefined} onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <Dialog
          title={title}
          verb={verb}
          problem={problem}
          onClose={close}
          onSubmit={(form) => attempt(() => submit(form))}
        >
          {children}
          <p class="notes">Nothing is written until you have seen the plan and saved.</p>
        </Dialog>
      )}
    </>
  );
}

export function NameField({ initial = "", label = "Name" }) {
  return (
    <Field label={label}>
      <input name="name" required autocomplete="off" defaultValue={initial} />
    </Field>
  );
}
