export * from "../schemas/cre.ts";
export { slotName } from "../schemas/cre-sections.ts";
