import { type FieldSchema, list, resource, type Schema, tag } from "../../../core/schema/schema.ts";
import { SCRIPT, SOUND } from "../tables/kinds.ts";
import { events, freeText, warning } from "./common.ts";

const parameters = list({ Value: freeText }, { identity: ["Key"], isSet: true });

function linksTo(nodes: string): FieldSchema {
  const condition = resource(SCRIPT, { loss: warning("the line's condition is never tested") });
  return list(
    { Index: { indexInto: nodes }, Active: condition, ConditionParams: parameters },
    { identity: ["Index"], isSet: true },
  );
}

const loss = warning("the journal is not updated");

const line: Schema = {
  Script: resource(SCRIPT, { loss: warning("nothing runs when the line is said") }),
  Sound: resource(SOUND, { loss: warning("the line is not spoken") }),
  ActionParams: parameters,
  Quest: {
    choose: (fields) => ({
      points: { kind: "journal", scope: String(fields.value("Quest")), loss: null, derive: () => [""] },
    }),
  },
  QuestEntry: {
    choose(fields) {
      const quest = fields.value("Quest");
      return quest ? { points: { kind: "journal", scope: String(quest), loss } } : undefined;
    },
  },
};

/** DLG. */
export const dialogue: Schema = {
  ...events("EndConversation", "EndConverAbort"),
  NumWords: { isCounter: true },
  StartingList: linksTo("EntryList"),
  // The speaker may be a creature that a script makes.
  EntryList: list({ ...line, Speaker: tag("", { loss: null }), RepliesList: linksTo("ReplyList") }),
  ReplyList: list({ ...line, EntriesList: linksTo("EntryList") }),
};

const entry: Schema = {
  ID: {
    choose: ({ parent }) => ({
      points: { kind: "journal", scope: String(parent?.value("Tag") ?? ""), role: "defines", loss: null },
    }),
  },
};

const quest: Schema = {
  Tag: {
    choose: (fields) => ({
      points: { kind: "journal", scope: String(fields.value("Tag")), role: "defines", loss: null, derive: () => [""] },
    }),
  },
  EntryList: list(entry, { identity: ["ID"], isSet: true }),
};

/** JRL. */
export const journal: Schema = { Categories: list(quest, { identity: ["Tag"], isSet: true }) };
