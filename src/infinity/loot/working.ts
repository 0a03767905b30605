export { MOD_DOUBT } from "./provenance.ts";
