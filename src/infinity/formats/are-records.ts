export * from "../schemas/are-objects.ts";
