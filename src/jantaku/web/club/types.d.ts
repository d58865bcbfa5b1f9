// Written by `python -m tools.wire_types`. The fields are explained in jantaku.server.club.sharing, jantaku.server.club.wire.

export type Links = {
  reading: string;
  writing: string | null;
  is_owner: boolean;
};
export type ListedSheet = {
  id: string;
  names: string[];
  date: string;
  is_over: boolean;
};
export type Mine = {
  sheets: ListedSheet[];
  damaged: string[];
  older: number | null;
  clubs: Named[];
};
export type Named = {
  id: string;
  name: string;
};
