import { useLayoutEffect, useState } from "preact/hooks";
import { baseName } from "../../core/paths.ts";
import { counted } from "../../core/words.ts";
import type { Preview, SessionState } from "../../operations/requests/edit-session.ts";
import { offerDownload } from "../link/offer-download.ts";
import { act, request } from "../link/request.ts";
import { Field, Problem, Scrolls, Switch, useAttempt } from "../parts/basics.tsx";
import { Dialog } from "../parts/dialog.tsx";

/** The plan does not follow the files: what is saved must be what was read. A refusal brings the new one. */
export function Review({ state, onClose }: { state: SessionState; onClose(): void }) {
  const [preview, setPreview] = useState<Preview>();
  const [problem, attempt] = useAttempt();
  const showPlan = () => request("preview").then(setPreview);
  useLayoutEffect(() => void attempt(showPlan), []);
  const finish = async (modName: string | undefined): Promise<void> => {
    if (!preview) return;
    try {
      if (state.canWrite) await act("save", preview.planHash);
      else
        offerDownload(
          modName ? `${modName}.zip` : preview.downloadName,
          await act("download", preview.planHash, modName),
        );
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
      onSubmit={({ modName }) => attempt(() => finish(modName?.trim().toLowerCase()))}
      onClose={onClose}
      problem={problem}
    >
      <p>{preview?.description}</p>
      {preview?.canBeMod ? <ModChoice {...preview} /> : <p class="soft">{afterwards(state)}</p>}
      {preview && <Changes {...preview} />}
    </Dialog>
  );
}

/** Nothing is written into a game that WeiDU manages. */
function ModChoice({ planHash }: Preview) {
  // Other changes get another name, since a mod unzipped over its namesake destroys it.
  const name = `loot_${planHash.slice(0, 6)}`;
  const [form, setForm] = useState("mod");
  return (
    <>
      <div class="row fields">
        <Switch<string>
          label="Download as"
          value={form}
          among={[
            ["mod", "A WeiDU mod"],
            ["files", "Whole files"],
          ]}
          onChoose={setForm}
        />
        {form === "mod" && (
          <Field label="The mod's name">
            <input name="modName" required autocomplete="off" defaultValue={name} />
          </Field>
        )}
      </div>
      <p class="soft">
        {form === "mod"
          ? "Unzip it into the game's folder and install it with WeiDU. It makes only these changes."
          : "A whole file replaces what other mods have changed in it."}
      </p>
    </>
  );
}

function afterwards({ canWrite, engine }: SessionState): string {
  if (canWrite) return "Every file is written or none is, and you can undo it here or with modscry undo.";
  const first = engine === "aurora" ? "Close the toolset, keep" : "Keep";
  return `Your own files stay as they are. ${first} a copy of them, and put the download in their place.`;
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
