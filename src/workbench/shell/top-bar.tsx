import { useLayoutEffect, useState } from "preact/hooks";
import { counted, grouped } from "../../core/words.ts";
import { reading } from "../link/picks.ts";
import { progress, requestsUnderway } from "../link/request.ts";
import type { Parent } from "../parts/basics.tsx";
import { focusPage } from "../parts/picker.tsx";
import { href } from "../route.ts";
import { useStore } from "../store.ts";
import { useNotices } from "../views/files/files-view.tsx";
import type { View } from "../views/index.ts";

export function TopBar({ children }: Parent) {
  return (
    <header class="top">
      <button type="button" class="skip" onClick={focusPage}>
        Skip to the content
      </button>
      <span class="brand">
        <svg class="mark" viewBox="0 0 24 24" aria-hidden="true">
          <circle cx="12" cy="12" r="11" />
          <path d="M12 5l2 5 5 2-5 2-2 5-2-5-5-2 5-2z" />
        </svg>
        modscry
      </span>
      {children ?? <span class="push" />}
      <ThemeButton />
      <Progress />
    </header>
  );
}

export function Tabs({ views, current }: { views: readonly View[]; current: View }) {
  const warnings = useNotices().filter(({ kind }) => kind !== "found").length;
  return (
    <nav aria-label="Views">
      {views.map(
        ({ id, title, hasTab = true }) =>
          hasTab && (
            <a key={id} href={href(id)} aria-current={id === current.id && "page"}>
              <span>
                {title}{" "}
                {id === "files" && warnings > 0 && <span class="tag warning">{counted(warnings, "warning")}</span>}
              </span>
            </a>
          ),
      )}
    </nav>
  );
}

function Progress() {
  const [step, underway, isReading] = [useStore(progress), useStore(requestsUnderway), useStore(reading)];
  if (underway === 0 && !isReading) return null;
  return (
    <div class="progress">
      <progress aria-label="Progress" {...(step && { value: step.done, max: step.total })} />
      {step ? `${step.task}: ${grouped(step.done)} of ${grouped(step.total)}` : "Reading"}
    </div>
  );
}

/** Follows the system until it is pressed. */
function ThemeButton() {
  const [chosen, setChosen] = useState(() => withStorage((storage) => storage.getItem("modscry-theme")));
  useLayoutEffect(() => {
    if (!chosen) return;
    document.documentElement.dataset.theme = chosen;
    withStorage((storage) => storage.setItem("modscry-theme", chosen));
  }, [chosen]);
  const isDark = () => (chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);
  const label = "Switch between light and dark";
  return (
    <button
      type="button"
      class="quiet"
      aria-label={label}
      title={label}
      onClick={() => setChosen(isDark() ? "light" : "dark")}
    >
      <svg width="18" height="18" viewBox="0 0 18 18" aria-hidden="true" style={{ display: "block" }}>
        <circle cx="9" cy="9" r="7.5" fill="none" stroke="currentcolor" stroke-width="1.5" />
        <path d="M9 1.5a7.5 7.5 0 0 1 0 15z" fill="currentcolor" />
      </svg>
    </button>
  );
}

/** A browser that blocks cookies throws at the mere mention of its storage. */
function withStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
