// The workbench's server. It answers one page, on loopback, at an address that nobody else can guess.
import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { ModscryError } from "../../core/errors.ts";
import type { OpenOptions } from "../../operations/open.ts";
import { answer, changesSession, type News, type Request } from "../../operations/requests/protocol.ts";
import { onDisk } from "../disk-files.ts";
import { packageFile } from "../package-files.ts";
import { diskSession } from "./disk-session.ts";

export interface Serving {
  /** Holds the token: whoever has it can read and edit the workspace. */
  readonly url: string;
  close(): Promise<void>;
}

const LOOPBACK = "127.0.0.1";
const HIGHEST_PORT = 65_535;
const LONGEST_REQUEST = 2 ** 20;
const HEADERS = {
  "cache-control": "no-store",
  "content-security-policy": "frame-ancestors 'none'",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

/** Serves the workbench with these paths open. Port 0 is any free one. */
export async function serve(paths: readonly string[], options: OpenOptions = {}, port = 0): Promise<Serving> {
  if (port > HIGHEST_PORT)
    throw new ModscryError("usage", `There is no port ${port}.`, { remedy: `Give one up to ${HIGHEST_PORT}.` });
  const file = packageFile("dist", "modscry.html");
  const page = onDisk(file, () => readFileSync(file, "utf8")).replace("<html", "<html data-served");
  const listeners = new Set<ServerResponse>();
  const tellAll = (news: News): void => {
    for (const listener of listeners) tell(listener, news);
  };
  const { session, stop } = diskSession(paths, options, tellAll);
  const root = `/${randomBytes(24).toString("base64url")}/`;

  const server = createServer(async (request, response) => {
    const send = (status: number, type: string, body: string | Uint8Array): void => {
      response.writeHead(status, { ...HEADERS, "content-type": type }).end(body);
    };
    const route = routeOf(request, root);
    if (route === undefined) send(403, "text/plain", "Use the address that modscry open printed.");
    else if (route === "GET ") send(200, "text/html; charset=utf-8", page);
    else if (route === "GET news") {
      response.writeHead(200, { ...HEADERS, "content-type": "text/event-stream" }).flushHeaders();
      listeners.add(response.on("close", () => listeners.delete(response)));
    } else if (route === "POST request") {
      const asked = await requestIn(request);
      if (!asked) return send(400, "text/plain", "This is no request that the page makes.");
      const reply = answer(session, asked);
      if (changesSession(asked)) tellAll({ kind: "changed", by: asked.window });
      if ("answer" in reply && reply.answer instanceof Uint8Array) send(200, "application/octet-stream", reply.answer);
      else send(200, "application/json", JSON.stringify(reply));
    } else send(404, "text/plain", "There is nothing here.");
  });

  await once(server.listen(port, LOOPBACK), "listening").catch((error: NodeJS.ErrnoException) => {
    stop();
    throw new ModscryError("usage", `Port ${port} cannot be used (${error.code}).`, { remedy: "Leave out --port." });
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${root}`,
    async close() {
      stop();
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

/** Undefined for a stranger: another site's page has its own Origin, or its own Host where it rebinds its name. */
function routeOf({ headers, method, socket, url = "" }: IncomingMessage, root: string): string | undefined {
  const isOurHost = [LOOPBACK, "localhost"].some((name) => headers.host === `${name}:${socket.localPort}`);
  const isOurPage = headers.origin === undefined || headers.origin === `http://${headers.host}`;
  const [given, wanted] = [Buffer.from(url.slice(0, root.length)), Buffer.from(root)];
  const hasToken = given.length === wanted.length && timingSafeEqual(given, wanted);
  return isOurHost && isOurPage && hasToken ? `${method} ${url.slice(root.length)}` : undefined;
}

async function requestIn(message: IncomingMessage): Promise<Request | undefined> {
  if (!(Number(message.headers["content-length"]) <= LONGEST_REQUEST)) return undefined;
  const body = (await json(message).catch(() => undefined)) as Request | undefined;
  return typeof body?.operation === "string" && Array.isArray(body.arguments) ? body : undefined;
}

/** Uncorked by hand, or progress would wait for the synchronous work that it tells of. */
function tell(listener: ServerResponse, news: News): void {
  listener.cork();
  listener.write(`data: ${JSON.stringify(news)}\n\n`);
  listener.uncork();
}
