import { useLayoutEffect, useState } from "preact/hooks";
import { baseName } from "../../core/paths.ts";
import { counted } from "../../core/words.ts";
import type { Preview, SessionState } from "../../operations/requests/edit-session.ts";
import { offerDownload } from "../link/offer-download.ts";
import { act, request } from "../link/request.ts";
import { Problem, Scrolls, useAttempt } from "../parts/basics.tsx";
import { Dialog } from "../parts/dialog.tsx";

/** The plan does not follow the files: what is saved must be what was read. A refusal brings the new one. */
export function Review({ state, onClose }: { state: SessionState; onClose(): void }) {
  const [preview, setPreview] = useState<Preview>();
  const [problem, attempt] = useAttempt();
  const showPlan = () => request("preview").then(setPreview);
  useLayoutEffect(() => void attempt(showPlan), []);
  const finish = async (): Promise<void> => {
    if (!preview) return;
    try {
      if (state.canWrite) await act("save", preview.planHash);
      else offerDownload(preview.downloadName, await act("download", preview.planHash));
      onClose();
    } catch (error) {
      await showPlan();
      throw error;
    }
  };
  return (
    <Dialog
      title="The plan"
      verb={state.canWrite ? "Save" : "Download"}
      onSubmit={() => attempt(finish)}
      onClose={onClose}
      problem={problem}
    >
      <p>{preview?.description}</p>
      <p class="soft">{afterwards(state)}</p>
      {preview && <Changes {...preview} />}
    </Dialog>
  );
}

function afterwards({ canWrite, engine }: SessionState): string {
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
          {changes.map(({ file, resource, details, removed }) => (
            <li key={file + resource}>
              <b>{baseName(file).toLowerCase().startsWith(resource) ? file : `${resource} in ${file}`}</b>{" "}
              {removed && <span class="tag warning">removed</span>}
              <pre class="soft">{details.join("\n")}</pre>
            </li>
          ))}
        </ul>
      </Scrolls>
    </>
  );
}
