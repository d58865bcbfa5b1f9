// Written by `python -m tools.wire_types`. The fields are explained in jantaku.server.league.scenes.

import type { RulesChoice, Seated } from "../../lib/messages.js";
export type Candidate = {
  source: string;
  id: string;
  time: number;
  date: string;
  seats: Seated[];
};
export type Career = GamesPage & {
  member: Member;
  figures: Figures | null;
  graph: number[];
  ratings: number[];
  opponents: HeadToHead[];
};
export type Club = {
  id: string;
  name: string;
  rules: RulesChoice;
  players: number;
  can_write: boolean;
  is_owner: boolean;
  today: string;
  seasons: Season[];
  running: Running[];
  damaged_sheets: string[];
};
export type Figures = {
  id: number | null;
  name: string;
  rank: number | null;
  games: number;
  total: number;
  rating: number;
  mean_place: number;
  places: number[];
  rates: number[] | null;
  progress: number[];
};
export type Finish = {
  name: string;
  member: number | null;
  is_bot: boolean;
  place: number;
  score: number | null;
  result: number;
};
export type Game = Played & {
  number: number;
  source: string;
  sheet: string | null;
  penalties: number[];
  other_rules: RulesChoice | null;
};
export type GamesPage = {
  games: Game[];
  next: number | null;
  removed: number;
};
export type HeadToHead = {
  name: string;
  member: number | null;
  games: number;
  above: number;
  below: number;
  lead: number;
};
export type Ignored = {
  reason: string;
  sheet: string;
  row: number;
  value: string;
};
export type ListedGame = Played & {
  sheet: string;
  row: number;
  before: Played | null;
};
export type Member = {
  id: number;
  name: string;
  country: string;
  number: string;
  team: string;
  is_active: boolean;
};
export type NewName = {
  name: string;
  nearest: string;
};
export type PastImport = {
  id: number;
  name: string;
  created: number;
  added: number;
  changed: number;
};
export type Played = {
  date: string;
  finishes: Finish[];
};
export type Preview = {
  counts: Record<string, number>;
  new: ListedGame[];
  known: ListedGame[];
  changed: ListedGame[];
  ignored: Ignored[];
  newcomers: NewName[];
  mark: string;
};
export type Running = {
  id: string;
  names: string[];
};
export type Season = {
  id: string;
  name: string;
  since: string | null;
  until: string | null;
  min_games: number;
  best: number | null;
};
export type Standings = GamesPage & {
  members: Figures[];
  graph: number[];
  count: number;
  has_games: boolean;
  damaged: number[];
};
