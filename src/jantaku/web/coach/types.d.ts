// Written by `python -m tools.wire_types`. The fields are explained in jantaku.server.coach.answers.

export type Judges = {
  offers: Offer[];
  players: number;
};
export type Offer = {
  name: string;
  label: string | null;
  takes_objective: boolean;
};
export type Playouts = {
  pairs: number;
  differences: number;
  squares: number;
  wins: [number, number];
  deal_ins: [number, number];
};
export type Preference = {
  action: string;
  discard: string | null;
  share: number;
};
export type ShownAdvice = {
  html: string;
  legend: string;
  preferences: Preference[];
};
export type ShownDeal = {
  decisions: ShownDecision[];
  since: number;
};
export type ShownDecision = ShownAdvice & {
  deal: number;
  step: number;
  grade: "best" | "fine" | "slip" | "mistake";
  played: string;
  rival: string | null;
  question: string;
};
export type ShownPlayouts = {
  html: string;
  sums: Playouts;
  may_go_on: boolean;
};
