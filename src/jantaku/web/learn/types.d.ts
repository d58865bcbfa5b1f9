// Written by `python -m tools.wire_types`. The fields are explained in jantaku.server.learn.deck, jantaku.server.learn.drills, jantaku.server.learn.leaks, jantaku.server.learn.lessons, jantaku.server.learn.positions, jantaku.server.learn.yaku.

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
export type Choice = import("../table/types.js").Choice;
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
export type FuLine = import("../table/types.js").FuLine;
export type Happening = import("../table/types.js").Happening;
export type Hints = import("../table/types.js").Hints;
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
export type Meld = import("../table/types.js").Meld;
export type NextCard = {
  card: Card | null;
  deck: Deck;
  progress: Progress;
};
export type Offer = import("../table/types.js").Offer;
export type Period = {
  ended: number;
  accuracy: number;
};
export type Preference = import("../coach/types.js").Preference;
export type Progress = {
  answered: number;
  right: number;
  streak: number;
  best_streak: number;
  periods: Period[];
};
export type Result = import("../table/types.js").Result;
export type Reviews = {
  done: number;
  count: number;
  own_names: string[];
  other_names: string[];
  unclaimed: number;
  skipped: Skipped[];
};
export type RiverTile = import("../table/types.js").RiverTile;
export type RulesChoice = import("../history/types.js").RulesChoice;
export type Seat = import("../table/types.js").Seat;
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
export type Snapshot = import("../table/types.js").Snapshot;
export type Standing = import("../table/types.js").Standing;
export type Transfer = import("../table/types.js").Transfer;
export type Typed = {
  rules: RulesChoice | null;
  setup: Setup;
};
export type Verdict = {
  html: string;
  preferences: Preference[];
  grade: "best" | "fine" | "slip" | "mistake" | null;
};
export type Wait = import("../table/types.js").Wait;
export type Win = import("../table/types.js").Win;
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
export type YakuLine = import("../table/types.js").YakuLine;
export type YakuList = {
  yaku: YakuEntry[];
  bonuses: string[];
  two_han_counters: number;
  counted_yakuman: boolean;
  yakuman_stack: boolean;
  nagashi_needs_tenpai: boolean;
};
