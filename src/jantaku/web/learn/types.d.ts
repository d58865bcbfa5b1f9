// Written by `python -m tools.wire_types`. The fields are explained in jantaku.server.learn.deck, jantaku.server.learn.drills, jantaku.server.learn.leaks, jantaku.server.learn.lessons, jantaku.server.learn.positions, jantaku.server.learn.yaku.

import type { Preference } from "../coach/types.js";
import type { RulesChoice } from "../lib/messages.js";
import type { Choice, Meld, Snapshot } from "../table/types.js";
export type Asked = {
  position: string;
  snapshot: Snapshot;
  choices: Choice[];
};
export type Card = {
  id: string;
  order: number[];
  asked: Asked;
};
export type CardVerdict = {
  verdict: Verdict;
  due: number;
  deck: Deck;
  progress: Progress;
};
export type Deck = {
  due: number;
  new: number;
  later: number;
  dropped: number;
  next_due: number | null;
};
export type DrillOption = {
  id: string;
  label: Record<string, string> | null;
  group: number;
};
export type DrillQuestion = {
  seed: number;
  snapshot: Snapshot;
  ask: Record<string, string>;
  form: "discard" | "all" | "each";
  choices: Choice[];
  options: DrillOption[];
  progress: Progress;
};
export type Drills = {
  deck: Deck;
  progress: Record<string, Progress>;
};
export type LessonLine = {
  id: string;
  title: Record<string, string>;
  is_finished: boolean;
};
export type LessonStep = {
  number: number;
  steps: number;
  frames: Snapshot[];
  choices: Choice[];
  options: string[];
  say: Record<string, string>;
  wrong: Record<string, string> | null;
  show: string[];
  sheet: string | null;
  taught: string[];
};
export type Line = {
  id: string;
  text: Record<string, string>;
};
export type Marking = {
  is_right: boolean;
  right: string[];
  why: Line[];
  progress: Progress;
};
export type NextCard = {
  card: Card | null;
  deck: Deck;
  progress: Progress;
};
export type Period = {
  ended: number;
  accuracy: number;
};
export type Progress = {
  answered: number;
  right: number;
  streak: number;
  best_streak: number;
  periods: Period[];
};
export type Reviews = {
  done: number;
  count: number;
  own_names: string[];
  other_names: string[];
  unclaimed: number;
  skipped: Skipped[];
};
export type SeatSetup = {
  score: number | null;
  river: string;
  riichi: number | null;
  melds: string;
  ankans: string;
  norths: number;
};
export type Setup = {
  hand: string;
  indicators: string;
  turn: number | null;
  round: string;
  deal: number;
  seat: string;
  counters: number;
  sticks: number;
  seats: SeatSetup[];
};
export type ShownPosition = {
  asked: Asked;
  typed: Typed;
};
export type Skipped = {
  name: string;
  reason: string;
};
export type Typed = {
  rules: RulesChoice | null;
  setup: Setup;
};
export type Verdict = {
  html: string;
  preferences: Preference[];
  grade: "best" | "fine" | "slip" | "mistake" | null;
};
export type YakuEntry = {
  name: string;
  unit: "han" | "mangan" | "yakuman";
  closed: number;
  open: number;
  groups: string[][];
  melds: Meld[];
  win: string | null;
  tsumo: boolean;
};
export type YakuList = {
  yaku: YakuEntry[];
  bonuses: string[];
  two_han_counters: number;
  counted_yakuman: boolean;
  yakuman_stack: boolean;
  nagashi_needs_tenpai: boolean;
};
