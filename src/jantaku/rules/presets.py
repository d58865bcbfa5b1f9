"""The named rule sets, each as its differences from the EMA's rules of 2008."""

from typing import Any

Options = dict[str, Any]

_SINCE_2008: Options = {
    "open_tanyao": True,
    "kuikae": False,
    "two_han_counters": 0,
    "double_daisuushii": False,
    "double_wait_yakuman": False,
    "calls_end_furiten": False,
    "haitei_with_rinshan": False,
}
_EMA2016: Options = _SINCE_2008 | {
    "uma": (15_000, 5000, -5000, -15_000),
    "red_fives": (0, 0, 0),
    "counted_yakuman": False,
    "renhou": "mangan",
    "nagashi": "none",
    "abort_nine_terminals": False,
    "abort_four_winds": False,
    "abort_four_riichi": False,
    "abort_four_kans": False,
    "chombo": "penalty",
}
_EMA2025: Options = _EMA2016 | {"kiriage": True, "double_wind_fu": 2, "riichi_min_tiles": 1}
_WRC: Options = _EMA2025 | {
    "counted_yakuman": True,
    "yakuman_stack": True,
    "double_ron": "head-bump",
    "triple_ron": "head-bump",
    "kokushi_robs_ankan": False,
    "pao_four_kans": True,
    "pao_whole_hand": False,
    "leftover_sticks": "nobody",
    "chombo_penalty": 30_000,
}
_MLEAGUE: Options = _WRC | {
    "start_points": 25_000,
    "uma": (30_000, 10_000, -10_000, -30_000),
    "red_fives": (1, 1, 1),
    "counted_yakuman": False,
    "renhou": "none",
    "pao_ron_counters": "liable",
    "leftover_sticks": "first",
    "ties_in_hundreds": True,
    "chombo_penalty": 20_000,
}
# What Japan's professional leagues have in common.
_LEAGUE: Options = _WRC | {
    "counted_yakuman": False,
    "renhou": "none",
    "pao_four_kans": False,
    "ties_in_hundreds": True,
    "chombo_penalty": 20_000,
}
_NO_BONUSES: Options = {"ippatsu": False, "ura_dora": False, "kan_dora": False, "kiriage": False}
_JPML: Options = {
    "uma": (8000, 4000, -4000, -8000),
    "uma_one_above": (12_000, -1000, -3000, -8000),
    "uma_one_below": (8000, 3000, 1000, -12_000),
    "counted_yakuman": True,
    "pao_four_kans": True,
}
_SAIKOUISEN: Options = _LEAGUE | {"uma": (30_000, 10_000, -10_000, -30_000), "pao": False}
_CLASSICAL: Options = _NO_BONUSES | {
    "uma": (12_000, 4000, -4000, -12_000),
    "kuikae": True,
    "kan_after_riichi": False,
    "noten_points_each": 0,
}
_SAIKYOSEN: Options = {
    "pao": True,
    "pao_four_kans": True,
    "pao_ron_counters": "liable",
    "leftover_sticks": "first",
    "ties": "seat-order",
}
_TENHOU: Options = _SINCE_2008 | {
    "start_points": 25_000,
    "uma": (20_000, 10_000, -10_000, -20_000),
    "yakuman_stack": True,
    "renhou": "none",
    "nagashi": "draw",
    "nagashi_open": True,
    "dealer_stays_after_abort": True,
    "triple_ron": "abort",
    "counters_to_every_winner": False,
    "winners_keep_own_stick": False,
    "open_kan_indicator": "before-discard",
    "kokushi_robs_ankan": False,
    "riichi_ankan": "same-waits",
    "riichi_needs_points": True,
    "melds_exhaust_waits": False,
    "may_declare_noten": False,
    "pao_ron_counters": "liable",
    "bust": True,
    "agari_yame": True,
    "tenpai_yame": True,
    "extension_rounds": 1,
    "ties": "seat-order",
    "chombo": "none",
}
_MAJSOUL: Options = _TENHOU | {
    "return_points": 25_000,
    "uma": (15_000, 5000, -5000, -15_000),
    "double_daisuushii": True,
    "double_wait_yakuman": True,
    "triple_ron": "all",
    "open_kan_indicator": "before-discard-or-kan",
    "kokushi_robs_ankan": True,
    "pao_whole_hand": False,
    "tenhou_any_tile": True,
}
_THREE_PLAYERS: Options = {
    "players": 3,
    "red_fives": (0, 1, 1),
    "start_points": 35_000,
    "target_points": 40_000,
    "riichi_min_tiles": 3,
    "abort_four_winds": False,
    "abort_four_riichi": False,
}

PRESETS: dict[str, Options] = {
    "ema2008": {},
    "ema2016": _EMA2016,
    "ema2025": _EMA2025,
    "wrc": _WRC,
    "tenhou": _TENHOU,
    "majsoul": _MAJSOUL,
    "mleague": _MLEAGUE,
    "tenhou-3p": _TENHOU | _THREE_PLAYERS | {"return_points": 40_000, "uma": (20_000, 0, -20_000)},
    "majsoul-3p": _MAJSOUL | _THREE_PLAYERS | {"return_points": 35_000, "uma": (15_000, 0, -15_000)},
    "jpml": _LEAGUE | _NO_BONUSES | _JPML,
    "saikouisen": _SAIKOUISEN,
    "saikouisen-classic": _SAIKOUISEN | _CLASSICAL | {"dealer_stays_on": "win"},
    "npm": _SAIKOUISEN | {"start_points": 25_000},
    "rmu": _LEAGUE | {"pao": False},
    "mu": _LEAGUE | _CLASSICAL | {"counter_points_each": 0, "yakuman_stack": False, "pao_ron_counters": "liable"},
    "saikyosen": _SAIKOUISEN | _SAIKYOSEN,
}

GROUPS = {
    "tournament": ["ema2008", "ema2016", "ema2025", "wrc"],
    "online": ["tenhou", "majsoul"],
    "league": ["mleague", "jpml", "saikouisen", "saikouisen-classic", "npm", "rmu", "mu", "saikyosen"],
    "three-players": ["tenhou-3p", "majsoul-3p"],
}

TITLES = {
    "ema2008": "European Mahjong Association, 2008",
    "ema2016": "European Mahjong Association, 2016",
    "ema2025": "European Mahjong Association, 2025",
    "wrc": "World Riichi Championship, 2025",
    "tenhou": "Tenhou, ranked",
    "majsoul": "Mahjong Soul, ranked",
    "mleague": "M.League",
    "tenhou-3p": "Tenhou, ranked, three players",
    "majsoul-3p": "Mahjong Soul, ranked, three players",
    "jpml": "Japan Professional Mahjong League (Renmei), official rules",
    "saikouisen": "Saikouisen",
    "saikouisen-classic": "Saikouisen Classic",
    "npm": "Nihon Pro Mahjong (Kyokai)",
    "rmu": "Real Mahjong Unit, A rules",
    "mu": "Mahjong Union Mu, league rules",
    "saikyosen": "Mahjong Saikyosen",
}

# Names are matched by their letters and digits alone, so "M.League" and "Tenhou 3p" work.
ALIASES = {name.replace("-", ""): name for name in PRESETS}
ALIASES |= {"renmei": "jpml", "jpmla": "jpml", "kyokai": "npm", "kyoukai": "npm", "saikyousen": "saikyosen"}

# Values that no published source confirms for that rule set: they are this project's reading.
_ONLINE_UNCONFIRMED = {"may_declare_noten", "pao_counts_ankan"}
_LEAGUE_UNCONFIRMED = {
    "calls_end_furiten",
    "haitei_with_rinshan",
    "rinshan_tsumo_fu",
    "riichi_needs_points",
    "riichi_ankan",
    "melds_exhaust_waits",
    "renhou",
    "pao_counts_ankan",
    "pao_whole_hand",
    "ties_in_hundreds",
    "chombo",
    "chombo_penalty",
}
# Sources disagree about these, mostly because the leagues have revised them.
_YAKUMAN_DISPUTED = {"counted_yakuman", "yakuman_stack"}
UNCONFIRMED: dict[str, set[str]] = {
    "ema2008": {
        "start_points",
        "return_points",
        "double_wait_yakuman",
        "yakuman_stack",
        "ippatsu_with_chankan",
        "tenhou_any_tile",
        "rinshan_tsumo_fu",
        "ippatsu_meets_minimum",
        "furiten_below_minimum",
        "four_winds_uninterrupted",
        "nagashi_needs_tenpai",
        "nagashi_takes_sticks",
        "pao_counts_ankan",
        "pao_ron_counters",
    },
    "ema2016": {"ippatsu_with_chankan", "haitei_with_rinshan"},
    "ema2025": {"riichi_needs_points"},
    "wrc": {
        "open_kan_indicator",
        "ippatsu_with_chankan",
        "riichi_min_tiles",
        "haitei_with_rinshan",
        "melds_exhaust_waits",
        "may_declare_noten",
        "pao_whole_hand",
        "pao_ron_counters",
    },
    "tenhou": _ONLINE_UNCONFIRMED,
    "majsoul": _ONLINE_UNCONFIRMED | {"two_han_counters"},
    "mleague": {
        "ippatsu_with_chankan",
        "calls_end_furiten",
        "haitei_with_rinshan",
        "may_declare_noten",
        "ties_in_hundreds",
    },
    "tenhou-3p": _ONLINE_UNCONFIRMED | {"riichi_min_tiles"},
    "majsoul-3p": _ONLINE_UNCONFIRMED | {"two_han_counters", "return_points"},
    "jpml": _LEAGUE_UNCONFIRMED
    | _YAKUMAN_DISPUTED
    | {"kuikae", "kokushi_robs_ankan", "pao_rinshan", "abort_nine_terminals", "abort_four_winds"}
    | {"abort_four_riichi", "abort_four_kans"},
    "saikouisen": _LEAGUE_UNCONFIRMED | {"yakuman_stack"},
    "saikouisen-classic": _LEAGUE_UNCONFIRMED | {"yakuman_stack", "double_wind_fu"},
    "npm": _LEAGUE_UNCONFIRMED,
    "rmu": (_LEAGUE_UNCONFIRMED | {"counted_yakuman"}) - {"melds_exhaust_waits"},
    "mu": (_LEAGUE_UNCONFIRMED | {"noten_points_each"}) - {"renhou", "chombo", "chombo_penalty"},
    "saikyosen": _LEAGUE_UNCONFIRMED | {"uma", "return_points"},
}
