export * from "../schemas/parts.ts";
