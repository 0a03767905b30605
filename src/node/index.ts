// `modscry/node`: what needs this computer's files.

export { open } from "./open.ts";
