import { useLayoutEffect, useState } from "preact/hooks";
import { counted } from "../../core/words.ts";
import type { SessionState } from "../../operations/requests/edit-session.ts";
import { editsAtRisk, mayLoseEdits } from "../link/at-risk.ts";
import { dropEdits, noteShown } from "../link/editing.ts";
import { act } from "../link/request.ts";
import { Advised, useAttempt } from "../parts/basics.tsx";
import { isTypingIn } from "../parts/draft-input.tsx";
import { Review } from "./review.tsx";

/** What is waiting to be saved, or else what was saved last. */
export function UnsavedStrips({ state }: { state: SessionState }) {
  const { edits, setAside, canWrite, isDownloaded } = state;
  const [isReviewing, setReviewing] = useState(false);
  const [problem, attempt, forget] = useAttempt();
  useLayoutEffect(() => {
    noteShown(state);
    editsAtRisk.value = setAside.length > 0 || !isDownloaded;
    if (edits.length === 0) setReviewing(false);
  }, [state]);
  const takeBack = () => attempt(() => dropEdits("takeBack"));
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const isUndo = event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey);
      if (!isUndo || isTypingIn(event.target)) return;
      event.preventDefault();
      if (!event.shiftKey && !event.repeat && !document.querySelector("dialog")) void takeBack();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  return (
    <footer>
      {problem && (
        <div class="strip urgent" role="alert">
          <p>
            <Advised {...problem} />
          </p>
          <button type="button" onClick={forget}>
            Close
          </button>
        </div>
      )}
      {setAside.length > 0 && (
        <div class="strip urgent" role="alert">
          <p>
            <b>{counted(setAside.length, "edit is", "edits are")} set aside until the files fit again.</b>{" "}
            {setAside.join(" ")}
          </p>
          <button type="button" onClick={() => attempt(() => act("discardSetAside"))}>
            Discard
          </button>
        </div>
      )}
      {edits.length > 0 ? (
        <div class="strip">
          <p role="status">
            <b>{counted(edits.length, isDownloaded ? "downloaded edit" : "unsaved edit")}.</b>{" "}
            {edits.at(-1)?.description}
          </p>
          <button type="button" class="quiet" title="Ctrl+Z" onClick={({ detail }) => detail < 2 && takeBack()}>
            Undo
          </button>
          <button type="button" class="quiet" onClick={() => mayLoseEdits() && attempt(() => dropEdits("discard"))}>
            Discard all
          </button>
          <button type="button" class="primary" onClick={() => setReviewing(true)}>
            Review and {canWrite ? "save" : "download"}
          </button>
        </div>
      ) : (
        <SavedStrip {...state} onUndo={(id) => attempt(() => act("undoSave", id))} />
      )}
      {isReviewing && <Review state={state} onClose={() => setReviewing(false)} />}
    </footer>
  );
}

function SavedStrip({ lastWrite, undone, onUndo }: SessionState & { onUndo(id: string): void }) {
  if (!lastWrite && !undone) return null;
  return (
    <div class="strip">
      <p role="status">
        {undone && [<b key="undone">Undone.</b>, ` ${undone} `]}
        {lastWrite && [<b key="saved">{undone ? "Still saved:" : "Saved."}</b>, ` ${lastWrite.description}`]}
      </p>
      {lastWrite && (
        // The second click of a double click would find the save before it here.
        <button type="button" onClick={({ detail }) => detail < 2 && onUndo(lastWrite.id)}>
          {undone ? "Undo that too" : "Undo this save"}
        </button>
      )}
    </div>
  );
}
