// Written by `python -m tools.wire_types`. The fields are explained in jantaku.server.history.listing, jantaku.server.history.routes.

import type { RulesChoice } from "../lib/messages.js";
import type { Ending, Standing } from "../table/types.js";
export type DealOutline = {
  round_wind: string;
  dealer: number;
  counters: number;
  steps: number;
  ending: Ending | null;
  before: number[];
  after: number[];
};
export type FileLink = {
  id: string;
  name: string;
  opened: number;
  is_verified: boolean;
};
export type Finish = {
  name: string;
  is_bot: boolean;
  place: number;
  score: number;
  result: number;
};
export type History = Page & {
  statistics: Statistics[];
  files: FileLink[];
  max_upload: number;
  max_files: number;
};
export type Opened = {
  id: string;
  ids: string[];
  unopened: Unopened[];
};
export type Outline = {
  file_name: string | null;
  finished: number | null;
  rules: RulesChoice;
  names: string[];
  bots: number[];
  own: number | null;
  deals: DealOutline[];
  standings: Standing[] | null;
  failure: string;
  notes: string[];
  reported: number | null;
  has_walls: boolean;
  formats: string[];
};
export type Page = {
  games: PastGame[];
  damaged: string[];
  earlier: string | null;
};
export type PastGame = {
  id: string;
  preset: string;
  finished: number;
  own: number;
  taken_over: boolean;
  seats: Finish[];
};
export type Statistics = {
  players: number;
  games: number;
  places: number[];
  mean_place: number;
  result: number;
  deals: number;
  win_rate: number;
  deal_in_rate: number;
  riichi_rate: number;
  call_rate: number;
  running: [number, number][];
};
export type Unopened = {
  name: string;
  reason: string;
};
