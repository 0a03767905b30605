export { type Blame, type BlamedCell, type BlamedField, blame, type HistoryEntry } from "./blame.ts";
export type { Component } from "./installed/log.ts";
export type { Removal, Setter } from "./installed/setters.ts";
