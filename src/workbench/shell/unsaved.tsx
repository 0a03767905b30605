import { useLayoutEffect, useState } from "preact/hooks";
import { baseName } from "../../core/paths.ts";
import { counted } from "../../core/words.ts";
import type { DeskState, Preview } from "../../operations/ask/desk.ts";
import { act, ask, useAnswer } from "../link/ask.ts";
import { editsAtRisk, mayLoseEdits } from "../link/at-risk.ts";
import { Answered, Problem, Scrolls, useAttempt } from "../parts/basics.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { isTypingIn } from "../parts/draft-input.tsx";

/** What is waiting to be saved, or else what was saved last. */
export function UnsavedStrips({ state }: { state: DeskState }) {
  const { edits, setAside, lastWrite, canWrite } = state;
  const [isReviewing, setReviewing] = useState(false);
  const [isDownloaded, setDownloaded] = useState(false);
  const [problem, attempt] = useAttempt();
  useLayoutEffect(() => setDownloaded(false), [edits.length]);
  useLayoutEffect(() => {
    editsAtRisk.value = setAside.length > 0 || (edits.length > 0 && !isDownloaded);
  }, [edits, setAside, isDownloaded]);
  const takeBack = () => attempt(() => act("takeBack"));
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
      <Problem>{problem}</Problem>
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
            <b>{counted(edits.length, isDownloaded ? "downloaded edit" : "unsaved edit")}.</b> {edits.at(-1)}
          </p>
          <button type="button" class="quiet" title="Ctrl+Z" onClick={takeBack}>
            Undo
          </button>
          <button type="button" class="quiet" onClick={() => mayLoseEdits() && attempt(() => act("discard"))}>
            Discard all
          </button>
          <button type="button" class="primary" onClick={() => setReviewing(true)}>
            Review and {canWrite ? "save" : "download"}
          </button>
        </div>
      ) : (
        lastWrite && (
          <div class="strip">
            <p role="status">
              <b>Saved.</b> {lastWrite}
            </p>
            <button type="button" onClick={() => attempt(() => act("undoSave"))}>
              Undo this save
            </button>
          </div>
        )
      )}
      {isReviewing && edits.length > 0 && (
        <Review state={state} onClose={() => setReviewing(false)} onDownload={() => setDownloaded(true)} />
      )}
    </footer>
  );
}

function Review({ state, onClose, onDownload }: { state: DeskState; onClose(): void; onDownload(): void }) {
  const preview = useAnswer("preview");
  const [problem, attempt] = useAttempt();
  const finish = async (): Promise<void> => {
    if (!preview.answer) return;
    if (state.canWrite) await act("save", preview.answer.seal);
    else await download().then(onDownload);
    onClose();
  };
  return (
    <Dialog
      title="The plan"
      verb={state.canWrite ? "Save" : "Download"}
      onSubmit={() => attempt(finish)}
      onClose={onClose}
      problem={problem}
    >
      <p>{state.edits.join(" ")}</p>
      <p class="soft">{afterwards(state)}</p>
      <Answered to={preview}>{(shown) => <Changes {...shown} />}</Answered>
    </Dialog>
  );
}

function afterwards({ canWrite, engine }: DeskState): string {
  if (canWrite) return "Every file is written or none is, and you can undo it here or with modscry undo.";
  if (engine === "infinity")
    return "Nothing is written into the game, which WeiDU manages. Put the download in your mod.";
  return "Your own files stay as they are. Close the toolset, keep a copy of them, and put the download in their place.";
}

function Changes({ changes, warnings }: Preview) {
  return (
    <>
      {warnings.map((warning) => (
        <Problem key={warning}>{warning}</Problem>
      ))}
      <h3>{counted(changes.length, "file changes", "files change")}</h3>
      <Scrolls isTall label="Changes">
        <ul class="lines">
          {changes.map(({ file, resource, details }) => (
            <li key={file + resource}>
              <b>{baseName(file).toLowerCase().startsWith(resource) ? file : `${resource} in ${file}`}</b>
              <pre class="soft">{details.join("\n")}</pre>
            </li>
          ))}
        </ul>
      </Scrolls>
    </>
  );
}

async function download(): Promise<void> {
  const [name, bytes] = [await ask("downloadName"), await ask("download")];
  const url = URL.createObjectURL(new Blob([bytes as BlobPart], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
