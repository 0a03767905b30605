export * from "../schemas/spl.ts";
