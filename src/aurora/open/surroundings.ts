// The install and user folder that go with a module, where the user named none.
import type { LayersRequest } from "../../core/engine.ts";
import type { Layer } from "../../core/layer.ts";
import { parentOf } from "../../core/paths.ts";
import { type Inputs, isUserFolder } from "./inputs.ts";
import { type Install, installAt, UserFolder } from "./install.ts";

export interface Surroundings {
  readonly install: Install | undefined;
  readonly user: UserFolder | undefined;
}

export function findSurroundings(request: LayersRequest, inputs: Inputs, module: Layer | undefined): Surroundings {
  const { disk, host, notify } = request;
  // A module lies in modules/, and a save two levels down in saves/.
  const above = module && parentOf(parentOf(module.role === "save" ? parentOf(module.path) : module.path));
  const home = above && (disk.folder(above, "modules") ?? disk.folder(above, "saves")) ? above : undefined;
  const found = (what: string, path: string): void => notify({ kind: "found", message: `Using the ${what} ${path}.` });

  let [install] = inputs.installs;
  if (!install && module) {
    const candidates = [...(home ? [home] : []), ...(host?.nwnInstalls() ?? [])].flatMap(
      (at) => installAt(disk, at) ?? [],
    );
    install = candidates.find(({ game }) => game === (request.game ?? game));
    if (install) found("install", install.root);
  }

  let [user] = inputs.userFolders;
  if (!user && install?.game === "nwn") user = install.root;
  if (!user && (install || module)) {
    const named = ["NWN_HOME", "NWN_USER_DIRECTORY"].flatMap((name) => host?.variable(name) || []);
    user = [
      ...(home && isUserFolder(disk, home) ? [home] : []),
      ...named.map((path) => disk.locate(path)),
      ...(host?.documentFolders ?? []).map((documents) => disk.folder(documents, "Neverwinter Nights")),
    ].find(Boolean);
    if (user) found("user folder", user);
  }
  return { install, user: user === undefined ? undefined : new UserFolder(disk, user, request.encoding) };
}
