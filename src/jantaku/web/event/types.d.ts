// Written by `python -m tools.wire_types`. The fields are explained in jantaku.server.events.links, jantaku.server.events.scene.

import type { Note, Position } from "../club/sheet/types.js";
import type { RulesChoice } from "../lib/messages.js";
export type Clock = {
  left: number;
  since: number | null;
  is_break: boolean;
};
export type Cut = {
  finalists: number[];
  carry_percent: number;
};
export type Desk = {
  stamp: number;
  penalties: Record<string, Penalty>;
  repeats: number[];
  teammates: number[];
  compatriots: number[];
};
export type Enrolment = {
  new: Player[];
  changed: Player[];
  known: number;
  ignored: string[];
};
export type LogPage = {
  notes: Note[];
  has_more: boolean;
};
export type Outcome = ["game" | "playing" | "bye" | "absent" | "out", number, number];
export type Penalty = {
  player: number;
  round: number;
  points: number;
  reason: string;
};
export type Player = {
  name: string;
  country: string;
  federation_number: string;
  team: string;
  status: "expected" | "present" | "withdrawn";
  is_substitute: boolean;
};
export type Progress = {
  position: Position | null;
  deals_left: number;
  seated: number;
};
export type Round = {
  tables: Table[];
  byes: number[];
  cut: Cut | null;
  is_for_finalists: boolean;
  began: number | null;
  is_online: boolean;
};
export type Scene = {
  id: string;
  stamp: number;
  rules: RulesChoice;
  seats: number;
  chombo_penalty: number;
  settings: Settings;
  players: Record<string, Player>;
  rounds: Round[];
  begun: number;
  clock: Clock | null;
  standings: Standing[];
  rank_points: number[];
  teams: Team[];
};
export type Score = {
  score: number;
  place: number;
  result: number;
  penalty: number;
};
export type Settings = {
  name: string;
  minutes: number;
  extra_deals: number;
  absent_points: number;
  bye_points: number;
  team_best: number;
};
export type Standing = {
  player: number;
  outcomes: Outcome[];
  penalties: number;
  dropped: number;
  total: number;
  before_cut: number;
  cuts: number;
  rank: number;
};
export type Table = {
  players: number[];
  scores: Score[];
  is_from_slip: boolean;
  is_locked: boolean;
  game: string;
  is_time_called: boolean;
};
export type Team = {
  rank: number;
  name: string;
  total: number;
  players: number[];
};
export type Ticket = {
  round: number;
  number: number;
  key: string;
};
