import { Body, record } from "./record.ts";
import { type Held, itemRecord } from "./resources.ts";

const ALL_DAY = 0xffffff;

/** What a spawn point and a rest ambush share. Unless told otherwise it is enabled, and sure to fire. */
export interface Spawner {
  readonly name?: string;
  readonly entries: readonly string[];
  readonly inUse?: number;
  readonly difficulty?: number;
  readonly maximum?: number;
  readonly enabled?: boolean;
  readonly day?: number;
  readonly night?: number;
}

export interface Point extends Spawner {
  /** Bit h is hour h. */
  readonly schedule?: number;
  readonly method?: number;
  readonly weights?: readonly number[];
}

export interface Are {
  /** `embedded` is a CRE's bytes, as a save holds them. */
  readonly actors?: readonly { readonly name?: string; readonly cre?: string; readonly embedded?: Uint8Array }[];
  /** `first` and `count` overrule the range of items that a container claims. */
  readonly containers?: readonly {
    readonly name?: string;
    readonly type?: number;
    readonly items: readonly Held[];
    readonly first?: number;
    readonly count?: number;
  }[];
  readonly travel?: readonly {
    readonly name?: string;
    readonly to: string;
    readonly entrance?: string;
    readonly flags?: number;
  }[];
  readonly entrances?: readonly string[];
  readonly points?: readonly Point[];
  readonly rest?: Spawner;
  readonly script?: string;
}

export function are(area: Are = {}): Uint8Array {
  const { actors = [], containers = [], travel = [], entrances = [], points = [], rest } = area;
  const body = new Body(0x11c);
  const actorRecords = actors.map(({ name, cre, embedded }) =>
    record(0x110, {
      text: { 0: name, 128: cre },
      u32: { 40: !embedded, 64: ALL_DAY, 136: embedded && body.add([embedded]), 140: embedded?.length },
    }),
  );
  let held = 0;
  const containerRecords = containers.map(({ name, type = 2, items, first = held, count = items.length }) => {
    held += items.length;
    return record(0xc0, { text: { 0: name }, u16: { 36: type }, u32: { 64: first, 68: count } });
  });
  const regions = travel.map(({ name, to, entrance, flags }) =>
    record(0xc4, { text: { 0: name, 56: to, 64: entrance }, u16: { 32: 2 }, u32: { 96: flags } }),
  );
  const u32 = {
    84: body.add(actorRecords),
    92: body.add(regions),
    96: body.add(points.map(spawnPoint)),
    100: points.length,
    104: body.add(entrances.map((name) => record(0x68, { text: { 0: name } }))),
    108: entrances.length,
    112: body.add(containerRecords),
    120: body.add(containers.flatMap(({ items }) => items.map(itemRecord))),
    192: rest && body.add([restAmbush(rest)]),
  };
  const u16 = { 88: actors.length, 90: travel.length, 116: containers.length, 118: held };
  return body.after(record(0x11c, { text: { 0: "AREAV1.0", 148: area.script }, u16, u32 }));
}

function spawner(size: number, at: Record<"entries" | "limits" | "chances", number>, given: Spawner): Uint8Array {
  const { name, entries, inUse = entries.length, difficulty = 1, maximum = 10, enabled = true } = given;
  const { day = 100, night = day } = given;
  return record(size, {
    text: { 0: name, ...Object.fromEntries(entries.map((entry, index) => [at.entries + index * 8, entry])) },
    u16: {
      [at.entries + 80]: inUse,
      [at.entries + 82]: difficulty,
      [at.limits]: maximum,
      [at.limits + 2]: enabled,
      [at.chances]: day,
      [at.chances + 2]: night,
    },
  });
}

function spawnPoint({ schedule = ALL_DAY, method, weights = [], ...shared }: Point): Uint8Array {
  const bytes = spawner(0xc8, { entries: 0x24, limits: 0x84, chances: 0x8c }, shared);
  bytes.set(record(2, { u16: { 0: method } }), 0x7a);
  bytes.set(record(4, { u32: { 0: schedule } }), 0x88);
  bytes.set(weights, 0x98);
  return bytes;
}

function restAmbush(rest: Spawner): Uint8Array {
  return spawner(0xe4, { entries: 0x48, limits: 0xa4, chances: 0xa8 }, rest);
}
