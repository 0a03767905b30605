export * from "../schemas/sto.ts";
