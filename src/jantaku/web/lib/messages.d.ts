// Written by `python -m tools.wire_types`. The fields are explained in jantaku.server.messages.

import type { Choice, Snapshot } from "../table/types.js";
export type Act = {
  type: "act";
  prompt: number;
  action: string;
};
export type Clock = {
  turn: number;
  bank: number;
};
export type ClockSetting = {
  turn: number;
  bank: number;
};
export type Config = {
  rules: RulesChoice;
  presets: Preset[];
  options: Option[];
  bots: string[];
  bot_needs: Record<string, Record<string, any>>;
  pace: number;
  max_name: number;
};
export type Configure = {
  type: "configure";
  settings: Settings;
};
export type FromPage = Join | Configure | Remove | Act | SetToggles | Signal;
export type Join = {
  type: "join";
  name: string;
};
export type Member = Seated & {
  is_host: boolean;
  is_online: boolean;
  is_away: boolean;
  wants_rematch: boolean;
  wants_to_end: boolean;
};
export type NewRoom = {
  name: string;
  solo: boolean;
  settings: Settings;
};
export type Option = {
  name: string;
  meaning: string;
  kind: "bool" | "choice" | "number" | "numbers";
  choices: (string | number)[];
  within: [number, number] | null;
};
export type Pong = {
  type: "pong";
};
export type Preset = {
  name: string;
  group: string;
  options: Record<string, any>;
};
export type Problem = {
  type: "error";
  code: string;
  detail: string;
  [more: string]: any;
};
export type Prompt = {
  id: number;
  kind: "turn" | "claim" | "next";
  choices: Choice[];
  clock: Clock | null;
  priority: number | null;
};
export type Remove = {
  type: "remove";
  member: number;
};
export type Room = {
  type: "room";
  id: string;
  link: string;
  phase: "lobby" | "playing" | "over";
  solo: boolean;
  settings: RoomSettings;
  players: number;
  members: Member[];
  you: number | null;
  is_host: boolean;
  spectators: number;
  game: string | null;
  paused: "disk-full" | null;
  totals: Total[];
  back: string | null;
};
export type RoomLink = {
  id: string;
  path: string;
  preset: string | null;
  players: Seated[];
  is_playing: boolean;
  updated: number;
  can_abandon: boolean;
  can_leave: boolean;
};
export type RoomSettings = Settings & {
  rules: RulesChoice;
};
export type RulesChoice = {
  preset: string;
  changes: Record<string, any>;
};
export type Seated = {
  name: string;
  is_bot: boolean;
};
export type SetToggles = {
  type: "toggles";
  toggles: Toggles;
};
export type Settings = {
  rules: RulesChoice | null;
  bots: string[];
  clock: ClockSetting | null;
  claim_seconds: number;
};
export type Signal = {
  type: "leave" | "start" | "back" | "end" | "play-on" | "lobby" | "rematch" | "not-ready" | "ping";
};
export type Table = {
  type: "table";
  deal: number;
  snapshot: Snapshot;
  prompt: Prompt | null;
  toggles: Toggles | null;
  commitment: string;
  walls: WallProof[];
};
export type ToPage = Room | Table | Problem | Pong;
export type Toggles = {
  auto_win: boolean;
  no_calls: boolean;
  auto_discard: boolean;
  declare_noten: boolean;
};
export type Total = {
  name: string;
  is_you: boolean;
  places: number[];
  result: number;
};
export type WallProof = {
  commitment: string;
  salt: string;
  tiles: string[];
  dealt: number[];
};
