// Written by `python -m tools.wire_types`. The fields are explained in jantaku.server.scene.

export type Choice = {
  action: string;
  type: "discard" | "riichi" | "chi" | "pon" | "daiminkan" | "ankan" | "kakan" | "north" | "tsumo" | "ron" | "nine-terminals" | "pass";
  tile: string | null;
  tiles: string[];
  drawn: boolean;
  waits: Wait[];
};
export type Ending = "tsumo" | "ron" | "exhaustive" | "nagashi" | "nine-terminals" | "four-winds" | "four-riichi" | "four-kans" | "triple-ron" | "chombo";
export type FuLine = {
  name: string;
  value: number;
  tile: string | null;
};
export type Happening = {
  type: "deal" | "draw" | "discard" | "riichi" | "stick" | MeldType | "north" | "indicator" | "ron" | "tsumo" | "drawn";
  seat: number | null;
  tile: string | null;
  tsumogiri: boolean;
};
export type Hints = {
  waits: Wait[];
  barred: Record<string, string>;
  barred_moves: Record<string, string>;
};
export type Meld = {
  type: MeldType;
  tiles: string[];
  sideways: number | null;
  added: string | null;
  source: number | null;
};
export type MeldType = "chi" | "pon" | "daiminkan" | "kakan" | "ankan";
export type Offer = {
  seat: number;
  tile: string;
};
export type Result = {
  ending: Ending;
  wins: Win[];
  ura: string[];
  ura_dora: string[];
  tenpai: number[];
  nagashi: number[];
  offender: number | null;
  transfers: Transfer[];
  changes: number[];
  scores: number[];
};
export type RiverTile = {
  tile: string;
  tsumogiri: boolean;
  sideways: boolean;
  claimed: boolean;
};
export type Seat = {
  wind: string;
  score: number;
  hand: string[];
  drawn: string | null;
  melds: Meld[];
  norths: number;
  river: RiverTile[];
  riichi: boolean;
  stick: boolean;
};
export type Snapshot = {
  seat: number | null;
  round_wind: string;
  dealer: number;
  counters: number;
  sticks: number;
  dice: number[];
  tiles_left: number;
  indicators: string[];
  dora: string[];
  turn: number;
  offer: Offer | null;
  seats: Seat[];
  hints: Hints | null;
  happened: Happening[];
  result: Result | null;
  standings: Standing[] | null;
};
export type Standing = {
  seat: number;
  place: number;
  score: number;
  uma: number;
  result: number;
  sticks: number;
  return_points: number;
  rounding: number;
  oka: number;
  penalty: number;
};
export type Transfer = {
  payer: number | null;
  payee: number;
  points: number;
  reason: "hand" | "counters" | "sticks" | "noten" | "nagashi" | "chombo";
};
export type Wait = {
  tile: string;
  left: number;
  ron: number;
  tsumo: number;
  furiten: boolean;
};
export type Win = {
  seat: number;
  source: number;
  hand: string[];
  melds: Meld[];
  tile: string;
  yaku: YakuLine[];
  fu_items: FuLine[];
  han: number;
  fu: number;
  yakuman: number;
  limit: string;
  points: number;
  payments: number[];
  liable: number[];
};
export type YakuLine = {
  name: string;
  value: number;
};
