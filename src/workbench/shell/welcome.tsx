import type { EngineId } from "../../core/engine.ts";
import { examplePicks, replacePicks } from "../link/picks.ts";
import { Page } from "../parts/picker.tsx";
import { PickButton } from "./picking.tsx";
import "./welcome.css";

const EXAMPLES: readonly { engine: EngineId; game: string; pitch: string }[] = [
  {
    engine: "infinity",
    game: "Baldur's Gate",
    pitch: "The exact odds of every drop, what spawns for your party, and what each table means.",
  },
  {
    engine: "aurora",
    game: "Neverwinter Nights",
    pitch: "Who attacks whom, safe faction edits, and why a body part is invisible.",
  },
];

export function Welcome() {
  return (
    <Page isNarrow>
      <div class="welcome stack">
        <h1>See what the engine will do, without launching the game.</h1>
        <div class="drop stack">
          <h2>Drop a game folder, mod, module or hak here</h2>
          <div class="row">
            <PickButton isFolder isPrimary>
              Pick a folder
            </PickButton>
            <PickButton>Pick files</PickButton>
          </div>
          <p class="soft">
            Nothing is uploaded, whatever your browser calls it: the files are read on this computer and never changed.
            <br />
            This page works offline.
          </p>
        </div>
        <div class="columns">
          {EXAMPLES.map(({ engine, game, pitch }) => (
            <section key={engine} class="card stack" aria-label={game}>
              <h2>{game}</h2>
              <p class="soft">{pitch}</p>
              <p>
                <button type="button" onClick={() => replacePicks(examplePicks(engine))}>
                  Try the example
                </button>
              </p>
            </section>
          ))}
        </div>
      </div>
    </Page>
  );
}
