import { useMemo } from "preact/hooks";
import { GAMES, type GameId } from "../../../core/engine.ts";
import type { LayerRole, Notice } from "../../../core/layer.ts";
import { baseName } from "../../../core/paths.ts";
import { listed } from "../../../core/words.ts";
import type { SessionState } from "../../../operations/requests/edit-session.ts";
import type { Failure } from "../../../operations/requests/protocol.ts";
import { languagesIn, NO_PICKS, openPicks, type Picked, picks, replacePicks } from "../../link/picks.ts";
import { isServed, noticeCount, useAnswer } from "../../link/request.ts";
import { Advised, Card, Heading, Problem, Select, useFolded } from "../../parts/basics.tsx";
import { List } from "../../parts/list.tsx";
import { Page } from "../../parts/picker.tsx";
import { PickButton } from "../../shell/picking.tsx";
import { useStore } from "../../store.ts";

const ROLES: Readonly<Record<LayerRole, string>> = {
  game: "the game's own",
  override: "override",
  module: "module",
  hak: "hak",
  save: "saved game",
  mod: "mod, not installed",
  loose: "loose files",
};

// biome-ignore format: a table
const CODE_PAGES = [
  ["", "The game's own"], ["windows-1252", "Western"], ["windows-1250", "Central European"], ["windows-1251", "Cyrillic"],
  ["utf-8", "UTF-8"], ["gbk", "Chinese, simplified"], ["big5", "Chinese, traditional"], ["shift_jis", "Japanese"], ["euc-kr", "Korean"],
] as const;

export function useNotices(): readonly Notice[] {
  return useAnswer("notices", useStore(noticeCount)).answer ?? [];
}

/** What is open. Without a state, it says why nothing would. */
export function FilesView({ state, failure }: { state?: SessionState; failure?: Failure }) {
  const [notices, moreNotices] = useFolded("notices", useNotices(), 10);
  return (
    <Page isNarrow>
      <Heading name={state?.game.title ?? "The files cannot be shown"}>
        {state?.game.basis === "assumed" && <span class="tag warning">assumed: the files do not say which game</span>}
      </Heading>
      <Problem of={failure} />
      {!isServed && <Picks />}
      {state && (
        <Card title="Where the engine looks, first to last">
          <List
            of={state.layers}
            columns={[
              { title: "Layer", cell: ({ name }) => <b>{name}</b> },
              { title: "Kind", cell: ({ role }) => <span class="tag">{ROLES[role]}</span> },
              { title: "Path", cell: ({ path }) => <code class="soft">{path}</code> },
            ]}
          />
          {isServed && <p class="notes">These follow changes on disk. To open others, run modscry open with --in.</p>}
        </Card>
      )}
      {notices.length > 0 && (
        <Card title="Worth knowing">
          <ul class="lines">
            {notices.map(({ file, message, action }) => (
              <li key={`${file}${message}`}>
                {file && <b>{file}: </b>}
                <Advised text={message} action={action} />
              </li>
            ))}
          </ul>
          {moreNotices}
        </Card>
      )}
    </Page>
  );
}

function Picks() {
  const current = useStore(picks);
  const languages = useMemo(() => languagesIn(current.list), [current.list]);
  const setList = (list: readonly Picked[]): void =>
    list.length > 0 ? openPicks({ ...current, list }) : replacePicks(NO_PICKS);
  const move = (picked: Picked, to: number): void => setList(without(picked).toSpliced(to, 0, picked));
  const without = (picked: Picked): Picked[] => current.list.filter((each) => each !== picked);
  const button = (label: string, path: string, action: () => void, disabled = false) => (
    <button type="button" class="quiet" aria-label={`${label} ${path}`} disabled={disabled} onClick={action}>
      {label}
    </button>
  );
  return (
    <Card
      title={current.isExample ? "The example game" : "What you picked"}
      tools={
        <>
          <PickButton isFolder>Add a folder</PickButton>
          <PickButton>Add files</PickButton>
          <button type="button" onClick={() => replacePicks(NO_PICKS)}>
            Close all
          </button>
        </>
      }
    >
      <ol class="lines">
        {current.list
          .map((picked, at) => (
            <li key={picked.path} class="row">
              <b>{picked.path}</b>
              {picked.files[0]?.[0] !== picked.path && (
                <span class="soft">
                  {listed(
                    picked.files.map(([file]) => baseName(file)),
                    { most: 3 },
                  )}
                </span>
              )}
              <span class="push">
                {button("Raise", picked.path, () => move(picked, at + 1), at === current.list.length - 1)}
                {button("Lower", picked.path, () => move(picked, at - 1), at === 0)}
                {button("Remove", picked.path, () => setList(without(picked)))}
              </span>
            </li>
          ))
          .reverse()}
      </ol>
      <p class="notes">
        Installs, modules, haks and saves take the place that the engine gives them. Among the rest, the higher wins.
        Nothing is uploaded or changed.
      </p>
      <div class="row">
        <Select<GameId | "">
          label="Game"
          value={current.game ?? ""}
          among={[
            ["", "Tell from the files"],
            ...Object.entries(GAMES).map(([id, { title }]) => [id as GameId, title] as const),
          ]}
          onChoose={(game) => openPicks({ ...current, game: game || undefined })}
        />
        {languages.length > 1 && (
          <Select<string>
            label="Language"
            value={current.language ?? ""}
            among={[["", "The game's own"], ...languages]}
            onChoose={(language) => openPicks({ ...current, language: language || undefined })}
          />
        )}
        <Select<string>
          label="Code page of its text"
          value={current.encoding ?? ""}
          among={CODE_PAGES}
          onChoose={(encoding) => openPicks({ ...current, encoding: encoding || undefined })}
        />
      </div>
    </Card>
  );
}
