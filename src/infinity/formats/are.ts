export * from "../schemas/are.ts";
export type { Actor as AreaActor } from "../schemas/are-objects.ts";

import type { Area } from "../schemas/are.ts";
import type { Container } from "../schemas/are-objects.ts";

export const itemsIn = (_: Area, { items }: Container): Container["items"] => items;
