// Written by `python -m tools.wire_types`. The fields are explained in jantaku.club.calculator, jantaku.server.club.calculator.

import type { FuLine, MeldType, YakuLine } from "../../table/types.js";
export type Answer = Worth & {
  tiles: string[];
  is_full: boolean;
  due: number[];
  prospect: Prospect | null;
  waits: Record<string, Worth>;
  discards: [string, Prospect][];
};
export type Fault = {
  reason: string;
  message: string;
  details: Record<string, string | number>;
};
export type Kit = {
  players: number;
  tiles: string[];
  winds: string[];
  rounds: string[];
  flags: string[];
  has_ura: boolean;
  has_norths: boolean;
  dealer: Price[];
  other: Price[];
};
export type Price = {
  han: number;
  fu: number;
  yakuman: number;
  limit: string;
  ron: number[];
  tsumo: number[];
};
export type Prospect = {
  shanten: number;
  outs: number;
  useful: [string, number][];
};
export type Question = {
  hand: string;
  melds: ([MeldType, string])[];
  tsumo: boolean;
  seat: string;
  round: string;
  dora: string;
  ura: string;
  flags: string[];
  norths: number;
  counters: number;
};
export type Score = {
  han: number;
  fu: number;
  yakuman: number;
  limit: string;
  payments: number[];
  yaku: YakuLine[];
  fu_items: FuLine[];
};
export type Worth = {
  score: Score | null;
  fault: Fault | null;
};
