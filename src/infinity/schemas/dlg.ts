// A dialogue (IESDP).
import { type FileLayouts, layout, type ViewOf } from "../../core/schema/binary-layout.ts";
import { flaggedRecord, i32, longText, pool, section, slice, u32 } from "../../core/schema/binary-parts.ts";
import { viewOf } from "../../core/schema/binary-view.ts";
import { type Siblings, strref as talkEntry } from "../../core/schema/schema.ts";
import { bits, ifBit, names, onlyIf, resref, strref } from "./parts.ts";
import { scriptField } from "./scripts/source.ts";

export const TRANSITION_FLAG = {
  hasText: 1,
  hasTrigger: 2,
  hasAction: 4,
  ends: 8,
  hasJournal: 0x10,
  interrupts: 0x20,
  addsQuest: 0x40,
  addsNote: 0x80,
  solvesQuest: 0x100,
  runsAtOnce: 0x200,
  clearsActions: 0x400,
} as const;

const scriptText = () =>
  layout(0x08, { text: longText({ offset: u32(0x00), count: u32(0x04), meaning: scriptField }) });
const [STATE_TRIGGER, TRIGGER, ACTION] = [scriptText(), scriptText(), scriptText()];

const goesOn = (transition: Siblings): boolean => (Number(transition.value("flags")) & TRANSITION_FLAG.ends) === 0;
const flags = u32(0x00, bits(TRANSITION_FLAG));

const TRANSITION = layout(0x20, {
  flags,
  text: strref(0x04, ifBit("flags", 0, talkEntry)),
  journal: strref(0x08, ifBit("flags", 4, talkEntry)),
  nextDialogue: resref(0x14, onlyIf(goesOn, names("dlg", "error", "the conversation breaks off"))),
  nextState: u32(
    0x1c,
    onlyIf(
      (transition, context) =>
        goesOn(transition) && context.name === `${transition.value("nextDialogue")}.dlg`.toLowerCase(),
      { indexInto: "states" },
    ),
  ),
  trigger: flaggedRecord(TRIGGER, { index: u32(0x0c), flags, bit: 1 }),
  action: flaggedRecord(ACTION, { index: u32(0x10), flags, bit: 2 }),
});

const STATE = layout(0x10, {
  text: strref(0x00),
  /** The engine tries the states in the order of their triggers, so those stay a list of their own. -1 is none. */
  trigger: { ...i32(0x0c, { indexInto: "stateTriggers" }), initial: -1 },
  transitions: slice(TRANSITION, { first: u32(0x04), count: u32(0x08), meaning: { identity: ["text"] } }),
});

const statesOffset = u32(0x0c);

const HEADER = {
  states: section(STATE, { offset: statesOffset, count: u32(0x08), meaning: { identity: ["text"] } }),
  transitions: pool(TRANSITION, { offset: u32(0x14), count: u32(0x10) }),
  stateTriggers: section(STATE_TRIGGER, { offset: u32(0x18), count: u32(0x1c), meaning: { identity: ["text"] } }),
  triggers: pool(TRIGGER, { offset: u32(0x20), count: u32(0x24) }),
  actions: pool(ACTION, { offset: u32(0x28), count: u32(0x2c) }),
};

export type Dialogue = ViewOf<typeof HEADER>;

export const DLG: FileLayouts<Dialogue> = {
  kind: "an Infinity Engine dialogue (DLG)",
  versions: {
    "DLG V1.0": layout(0x34, { whenInterrupted: u32(0x30, bits("turnsHostile escapes ignoresIt")), ...HEADER }),
    "DLG V1.0 short": layout(0x30, HEADER),
  },
  // The first game's header ends before the flags.
  variant: (bytes) => (bytes.data.length >= 0x30 && bytes.u32(statesOffset.at) === 0x30 ? "short" : undefined),
};

export const parseDialogue = (bytes: Uint8Array): Dialogue => viewOf(DLG, bytes);
