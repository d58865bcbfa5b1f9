// Written by `python -m tools.wire_types`. The fields are explained in jantaku.server.recovery.

export type Belongings = {
  games: number;
  sheets: number;
  clubs: string[];
};
export type Joining = {
  is_same: boolean;
  theirs: Belongings;
  own: Belongings | null;
};
