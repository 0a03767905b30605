export { encountersOf } from "./entries.ts";
