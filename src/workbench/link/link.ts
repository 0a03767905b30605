// The two ways to reach the library.
import type { News, Reply, Request } from "../../operations/requests/protocol.ts";
import type { FromWorker, Opening, ToWorker } from "./worker.ts";
import LibraryWorker from "./worker.ts?worker&inline";

export interface Link {
  send(request: Request): Promise<Reply>;
  /** Absent under `modscry open`, whose command line names the files. */
  open?(opening: Opening): void;
}

export function workerLink(hear: (news: News) => void): Link {
  const worker = new LibraryWorker();
  const post = (message: ToWorker): void => worker.postMessage(message);
  const waiting: ((reply: Reply) => void)[] = [];
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) =>
    "news" in data ? hear(data.news) : waiting.shift()?.(data.reply);
  // Files change while the user is in another program.
  addEventListener("focus", () => post({ recheck: true }));
  return {
    open: (opening) => post({ opening }),
    send: (request) =>
      new Promise((resolve) => {
        waiting.push(resolve);
        post({ request });
      }),
  };
}

export function serverLink(hear: (news: News) => void): Link {
  const thisWindow = crypto.randomUUID();
  // A browser allows six connections to one server, so a tab in the background gives its own up.
  let source: EventSource | undefined;
  const listen = (): void => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource("news");
    source.onmessage = ({ data }) => {
      const news: News = JSON.parse(data);
      if (news.kind !== "changed" || news.by !== thisWindow) hear(news);
    };
    // Either may mean that a change went unheard.
    source.onopen = source.onerror = () => hear({ kind: "changed" });
  };
  document.addEventListener("visibilitychange", listen);
  listen();
  // One at a time, so that edits arrive in the order that they were made.
  let last: Promise<unknown> = Promise.resolve();
  return {
    send(request) {
      const reply = last.then(() => sendToServer({ ...request, window: thisWindow }));
      last = reply;
      return reply;
    },
  };
}

async function sendToServer(request: Request): Promise<Reply> {
  try {
    const response = await fetch("request", { method: "POST", body: JSON.stringify(request) });
    const isBytes = response.headers.get("content-type") === "application/octet-stream";
    return isBytes ? { answer: new Uint8Array(await response.arrayBuffer()) } : await response.json();
  } catch {
    return { failure: { code: "disk", text: "modscry open has stopped. Run it again, and use its new address." } };
  }
}
