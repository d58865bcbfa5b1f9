// Written by `python -m tools.wire_types`. The fields are explained in jantaku.club.entries, jantaku.server.club.wire.

import type { Problem, RulesChoice } from "../../lib/messages.js";
import type { Standing } from "../../table/types.js";
export type Break = {
  dice: [number, number];
  seat: number;
  count: number;
  stacks: number;
  first: [number, number];
  dead: [number, number][];
  indicator: [number, number];
};
export type Change = Record<string, any>;
export type Doubt = {
  seat: number;
  least: number;
};
export type InClub = {
  id: string;
  name: string;
  has_other_rules: boolean;
};
export type InEvent = {
  id: string;
  name: string;
  round: number;
  table: number;
  deals_left: number;
  is_from_slip: boolean;
};
export type Limit = {
  han: number;
  yakuman: number;
  limit: string;
};
export type Line = {
  entry: Record<string, any>;
  position: Position;
  transfers: Payment[];
  leftover: number[];
  changes: number[];
  scores: number[];
  limits: string[];
  doubts: Doubt[];
};
export type Note = {
  id: number;
  kind: string;
  created: number;
  author: string;
  reason: string;
  by_referee: boolean;
  round: number;
  tables: number[];
  names: string[];
  points: number;
  removed: Line[];
  added: Line[];
  before: number[];
  after: number[];
};
export type Offers = {
  han: number[];
  fu: number[];
  limits: Limit[];
  winners: number;
  aborts: string[];
  liable_for: string[];
  tenpai: boolean;
  nagashi: boolean;
  chombo: boolean;
  chombo_penalty: number;
};
export type Payment = {
  payer: number | null;
  payee: number;
  points: number;
  counters: number;
};
export type Position = {
  round_wind: string;
  dealer: number;
  counters: number;
  sticks: number;
  scores: number[];
  winds: string[];
  minimum_han: number;
};
export type Preview = {
  line: Line | null;
  position: Position;
  is_over: boolean;
  would_reopen: boolean;
  must_sign: boolean;
  repeats: boolean;
};
export type Refusal = {
  refusal: Problem;
};
export type Scene = {
  id: string;
  stamp: number;
  revision: number;
  names: string[];
  rules: RulesChoice;
  offers: Offers;
  club: InClub | null;
  event: InEvent | null;
  timer: Timer | null;
  position: Position;
  riichi: number[];
  dead: number[];
  deals: number;
  lines: Line[];
  standings: Standing[];
  last_change: Record<string, any> | null;
  log: Note[];
  is_over: boolean;
  is_locked: boolean;
  is_owner: boolean;
  can_write: boolean;
  can_penalise: boolean;
  can_play_again: boolean;
};
export type Timer = {
  left: number;
  running: boolean;
};
export type Win = {
  winner: number;
  han: number;
  fu: number;
  yakuman: number;
  liable: number | null;
  liable_for: "daisangen" | "daisuushii" | "suukantsu" | "rinshan";
};
