import type { ComponentType } from "preact";
import type { EngineId } from "../../core/engine.ts";
import type { SessionState } from "../../operations/requests/edit-session.ts";
import type { Route } from "../route.ts";
import { BodiesView } from "./bodies/bodies-view.tsx";
import { FactionsView } from "./factions/factions-view.tsx";
import { FileView } from "./file/file-view.tsx";
import { FilesView } from "./files/files-view.tsx";
import { FindingsView } from "./findings/findings-view.tsx";
import { LootView } from "./loot/loot-view.tsx";
import { MapView } from "./map/map-view.tsx";
import { SpawnsView } from "./spawns/spawns-view.tsx";
import { TablesView } from "./tables/tables-view.tsx";
import { UnusedView } from "./unused/unused-view.tsx";

export interface ViewProps extends Pick<Route, "subject" | "options"> {
  readonly state: SessionState;
}

export interface View {
  readonly id: string;
  readonly title: string;
  /** Where it fits only one. */
  readonly engine?: EngineId;
  readonly hasTab?: boolean;
  readonly Component: ComponentType<ViewProps>;
}

const VIEWS: readonly View[] = [
  { id: "loot", title: "Loot", engine: "infinity", Component: LootView },
  { id: "spawns", title: "Spawns", engine: "infinity", Component: SpawnsView },
  { id: "factions", title: "Factions", engine: "aurora", Component: FactionsView },
  { id: "bodies", title: "Bodies", engine: "aurora", Component: BodiesView },
  { id: "map", title: "Map", Component: MapView },
  { id: "tables", title: "Tables", Component: TablesView },
  { id: "findings", title: "Findings", Component: FindingsView },
  { id: "unused", title: "Unused", Component: UnusedView },
  { id: "files", title: "Files", Component: FilesView },
  { id: "file", title: "File", hasTab: false, Component: FileView },
];

/** The first is where the page starts. */
export function viewsOf(engine: EngineId): View[] {
  return VIEWS.filter((view) => (view.engine ?? engine) === engine);
}
