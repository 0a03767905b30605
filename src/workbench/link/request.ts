import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Failure, News, Operations, Reply, Request } from "../../operations/requests/protocol.ts";
import { Store, useStore } from "../store.ts";
import { serverLink, workerLink } from "./link.ts";

export type Operation = keyof Operations;
export type AnswerTo<Name extends Operation> = ReturnType<Operations[Name]>;
type Call<Name extends Operation> = [operation: Name, ...given: Parameters<Operations[Name]>];

/** Goes up whenever any answer may have changed. */
export const revision = new Store(0);
export const noticeCount = new Store(0);
export const progress = new Store<Extract<News, { kind: "progress" }> | undefined>(undefined);
export const requestsUnderway = new Store(0);
export const staleFile = new Store<string | undefined>(undefined);

export const isServed = document.documentElement.hasAttribute("data-served");
export const link = (isServed ? serverLink : workerLink)((news) => {
  if (news.kind === "progress") progress.value = news;
  else if (news.kind === "stale") staleFile.value ??= news.file;
  else (news.kind === "notice" ? noticeCount : revision).value++;
});

async function send(message: Request): Promise<Reply> {
  requestsUnderway.value++;
  const reply = await link.send(message);
  progress.value = undefined;
  requestsUnderway.value--;
  return reply;
}

/** Rejects with an error whose message is fit to show, and whose `cause` is the action that it names. */
export async function request<Name extends Operation>(...[operation, ...given]: Call<Name>): Promise<AnswerTo<Name>> {
  const reply = await send({ operation, arguments: given });
  if ("failure" in reply) throw new Error(reply.failure.text, { cause: reply.failure.action });
  return reply.answer as AnswerTo<Name>;
}

/** Asks for something that changes other answers. */
export function act<Name extends Operation>(...call: Call<Name>): Promise<AnswerTo<Name>> {
  return request(...call).finally(() => revision.value++);
}

export interface AnswerState<Answer> {
  readonly answer?: Answer;
  readonly failure?: Failure;
  /** While true, `answer` is still that of the question before. */
  readonly isPending: boolean;
}

/** An answer that is kept up to date. */
export function useAnswer<Name extends Operation>(...[operation, ...given]: Call<Name>): AnswerState<AnswerTo<Name>> {
  return useReply({ operation, arguments: given });
}

/** The answer as it was before the unsaved edits. */
export function useUneditedAnswer<Name extends Operation>(
  ...[operation, ...given]: Call<Name>
): AnswerState<AnswerTo<Name>> {
  return useReply({ operation, arguments: given, beforeEdits: true });
}

/** Only one request is ever under way, so that a dragged slider does not queue one for every step. */
function useReply<Answer>(message: Request): AnswerState<Answer> {
  const key = JSON.stringify([message, useStore(revision)]);
  const [latest, setLatest] = useState<{ key: string; reply: Reply }>();
  const isAsking = useRef(false);
  useLayoutEffect(() => {
    if (isAsking.current || latest?.key === key) return;
    isAsking.current = true;
    void send(message).then((reply) => {
      isAsking.current = false;
      setLatest({ key, reply });
    });
  }, [key, latest]);
  return { ...(latest?.reply as Partial<AnswerState<Answer>>), isPending: latest?.key !== key };
}
