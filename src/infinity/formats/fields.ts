export { RESREF_LENGTH } from "./resource-types.ts";
