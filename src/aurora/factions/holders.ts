export { loadedHolders, memberOf } from "./members.ts";
