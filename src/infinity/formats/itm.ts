export * from "../schemas/itm.ts";
