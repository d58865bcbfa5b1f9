// Written by `python -m tools.wire_types`. The fields are explained in jantaku.server.learn.lessons, jantaku.server.learn.yaku.

export type Choice = import("../table/types.js").Choice;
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
export type Meld = import("../table/types.js").Meld;
export type Offer = import("../table/types.js").Offer;
export type Result = import("../table/types.js").Result;
export type RiverTile = import("../table/types.js").RiverTile;
export type Seat = import("../table/types.js").Seat;
export type Snapshot = import("../table/types.js").Snapshot;
export type Standing = import("../table/types.js").Standing;
export type Transfer = import("../table/types.js").Transfer;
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
