import { useEffect, useRef } from "preact/hooks";
import { baseName } from "../../core/paths.ts";
import { pickedFromDrop, pickedFromInput } from "../link/dropped.ts";
import { addPicked, pickHolding, pickingProblem } from "../link/picks.ts";
import { isServed, staleFile } from "../link/request.ts";
import { Advised, type Parent } from "../parts/basics.tsx";
import { useStore } from "../store.ts";

export function PickButton({ isFolder, isPrimary, children }: Parent & { isFolder?: boolean; isPrimary?: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class={isPrimary ? "primary" : undefined} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        {...(isFolder ? { webkitdirectory: true } : { multiple: true })}
        onChange={({ currentTarget }) => {
          void addPicked(pickedFromInput(currentTarget.files));
          currentTarget.value = "";
        }}
      />
    </>
  );
}

/** The whole window takes drops. Left alone, the browser would leave the page for the dropped file. */
export function useDropping(): void {
  useEffect(() => {
    const { body, documentElement: root } = document;
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      body.classList.toggle("dropping", event.type === "dragover" && !isServed);
      if (isServed) event.dataTransfer.dropEffect = "none";
      else if (event.type === "drop") void addPicked(pickedFromDrop(event.dataTransfer));
    };
    root.ondragover = root.ondragleave = root.ondrop = onDrag;
  }, []);
}

export function PickingStrips() {
  const [file, problem] = [useStore(staleFile), useStore(pickingProblem)];
  const stale = pickHolding(file);
  return (
    <>
      {stale && (
        <div class="strip urgent" role="alert">
          <p>
            <b>{file}</b> has changed on disk, so what you see may be out of date. The browser lets it be read only once
            you pick it again.
          </p>
          <PickButton isFolder={stale.path !== file} isPrimary>
            Pick {baseName(stale.path)} again
          </PickButton>
        </div>
      )}
      {problem && (
        <div class="strip urgent" role="alert">
          <p>
            <Advised {...problem} />
          </p>
          <button
            type="button"
            onClick={() => {
              pickingProblem.value = undefined;
            }}
          >
            Close
          </button>
        </div>
      )}
    </>
  );
}
