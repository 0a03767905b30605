// Effects, the abilities of items and spells, and dialogues.
import { Body, bytesOf, record } from "./record.ts";

export interface Effect {
  readonly opcode: number;
  /** 1 self, 2 the ability's target. */
  readonly target?: number;
  readonly parameter1?: number;
  readonly parameter2?: number;
  /** 0 for `duration` seconds, 1 for good, 2 while equipped. */
  readonly timing?: number;
  readonly duration?: number;
  readonly percent?: number;
  readonly resource?: string;
  /** 1 spells, 2 breath, 4 death. */
  readonly save?: number;
}

export function effect({ opcode, target = 2, timing, percent = 101, ...more }: Effect): Uint8Array {
  return record(48, {
    text: { 20: more.resource },
    u16: { 0: opcode, 2: target, 12: timing, 18: percent - 1 },
    u32: { 4: more.parameter1, 8: more.parameter2, 14: more.duration, 36: more.save },
  });
}

export interface Ability {
  /** A melee weapon's dice thrown, their sides, the bonus, and the type of damage. */
  readonly damage?: readonly [number, number, number, number];
  readonly effects?: readonly Effect[];
}

export interface Abilities {
  readonly effects?: readonly Effect[];
  readonly abilities?: readonly Ability[];
}

/** An item's or a spell's header, followed by its abilities of `size` bytes each and then by all effects. */
export function withAbilities(
  header: Uint8Array,
  size: number,
  { effects = [], abilities = [] }: Abilities,
): Uint8Array {
  if (effects.length + abilities.length === 0) return header;
  const [body, all] = [new Body(header.length), [...effects]];
  const records = abilities.map(({ damage = [0, 0, 0, 0], effects: own = [] }) => {
    const first = all.push(...own) - own.length;
    const [thrown, sides, bonus, type] = damage;
    return record(size, {
      u16: { 0: 1, 2: 1, 12: 1, 14: 1, 22: sides, 24: thrown, 26: bonus, 28: type, 30: own.length, 32: first },
    });
  });
  const u32 = { 0: body.add(records), 6: body.add(all.map(effect)) };
  header.set(record(14, { u16: { 4: abilities.length, 12: effects.length }, u32 }), 100);
  return body.after(header);
}

export interface Reply {
  readonly text?: number;
  readonly action?: string;
  /** A dialogue and a state. Without them, the talk ends. */
  readonly next?: readonly [string, number];
}

export interface State {
  readonly text: number;
  readonly trigger?: string;
  readonly replies: readonly Reply[];
}

export function dlg(states: readonly State[]): Uint8Array {
  const [body, replies] = [new Body(0x34), states.flatMap((state) => state.replies)];
  const [triggered, acting] = [states.filter(({ trigger }) => trigger), replies.filter(({ action }) => action)];
  const stateRecords = states.map((state, at) => {
    const first = states.slice(0, at).flatMap((each) => each.replies).length;
    return record(16, { u32: { 0: state.text, 4: first, 8: state.replies.length, 12: triggered.indexOf(state) } });
  });
  const replyRecords = replies.map((reply) => {
    const { text, action, next } = reply;
    const flags = (text === undefined ? 0 : 1) | (action ? 4 : 0) | (next ? 0 : 8);
    return record(32, {
      text: { 20: next?.[0] },
      u32: { 0: flags, 4: text, 16: Math.max(acting.indexOf(reply), 0), 28: next?.[1] },
    });
  });
  const texts = (all: readonly (string | undefined)[]): number =>
    body.add(all.map((text = "") => record(8, { u32: { 0: body.add([bytesOf(text)]), 4: text.length } })));
  const u32 = {
    8: states.length,
    12: body.add(stateRecords),
    16: replies.length,
    20: body.add(replyRecords),
    24: texts(triggered.map(({ trigger }) => trigger)),
    28: triggered.length,
    40: texts(acting.map(({ action }) => action)),
    44: acting.length,
  };
  return body.after(record(0x34, { text: { 0: "DLG V1.0" }, u32 }));
}
