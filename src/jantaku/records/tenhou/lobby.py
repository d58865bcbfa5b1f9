"""A Tenhou lobby's rules: the bits of a game's type, and the ``csrule`` list that a tournament adds.

Tenhou does not publish their meanings. These are as the InjusticeJudge project worked them out.
"""

import re
from typing import Any

from jantaku.records.model import Final, RecordError
from jantaku.records.tenhou import site_rules
from jantaku.rules import Rules, RulesError

NO_REDS, _NO_OPEN_TANYAO, _EAST_SOUTH, THREE_PLAYERS, _CUSTOM = 0x02, 0x04, 0x08, 0x10, 0x100
_UNKNOWN_TYPES = {0x600: "chips", 0x800: "one-deal matches", 0xF100: "custom rules"}

# What each bit changes in the ranked rules. csrule's second mask follows its first, from bit 32 on.
_BITS: dict[int, dict[str, Any]] = {
    0: {"nagashi": "none"},
    1: {"kiriage": True},
    2: {"bust": False},
    3: {"open_kan_indicator": "at-once"},
    5: {"kan_dora": False},
    6: {"ura_dora": False},
    7: {"kan_ura_dora": False},
    8: {"abort_four_winds": False},
    9: {"abort_four_kans": False},
    10: {"abort_four_riichi": False},
    11: {"abort_nine_terminals": False},
    12: {"triple_ron": "all"},
    13: {"double_ron": "head-bump"},
    14: {"agari_yame": False},
    15: {"tenpai_yame": False},
    17: {"dealer_stays_on": "win"},
    16: {"dealer_stays_on": "nothing"},
    18: {"round_results": True},
    19: {"ippatsu": False},
    21: {"extension_rounds": 0},
    22: {"nuki_dora": False},
    23: {"tsumo_loss": False},
    24: {"renhou": "mangan"},
    25: {"riichi_min_tiles": 1},
    26: {"riichi_ankan": "same-readings"},
    27: {"melds_exhaust_waits": True},
    30: {},  # hides a button
    32: {"double_wind_fu": 2},
    33: {"ties": "share"},
    34: {"leftover_sticks": "nobody"},
    35: {"pao_four_kans": True},
    36: {"counted_yakuman": False},
    38: {},  # a faster clock
}
_THREE_PLAYER_OPTIONS = ("nuki_dora", "tsumo_loss")
# By place in the list.
_POINTS = {
    4: "start_points",
    5: "target_points",
    6: "return_points",
    7: "end_at_points",
    11: "counter_points_each",
    16: "noten_points_each",
}
_STICK, _NOTEN, _UMA, _LENGTH = 10, 16, 21, 36


def ranked_rules(game_type: int, players: int) -> Rules:
    reds = (0, 0, 0) if game_type & NO_REDS else (1, 1, 1)
    rounds = 2 if game_type & _EAST_SOUTH else 1
    return site_rules.site_preset("tenhou", players, rounds, reds, not game_type & _NO_OPEN_TANYAO)


def lobby_rules(
    ranked: list[Rules], game_type: int, csrule: str, is_private: bool, final: Final | None
) -> tuple[list[Rules], str]:
    """The rules that the game may have been played under, and any doubt that they include the true ones."""
    is_stated = bool(csrule.strip(", "))
    unknown = [kind for bits, kind in _UNKNOWN_TYPES.items() if game_type & bits & ~(_CUSTOM * is_stated)]
    doubt = f"it was played in a lobby with {unknown[0]}, whose rules cannot be known" if unknown else ""
    if is_stated:
        changes, lacking = _changes(csrule, ranked[0], final)
        try:
            ranked = [rules.replace(**changes) for rules in ranked]
        except RulesError as error:
            lacking = f"settings that cannot be played here: {error!s:.100}"
        return ranked, doubt or (lacking and f"its lobby has {lacking}")
    if doubt or not is_private:
        return ranked, doubt
    return site_rules.with_own_uma(ranked, final), site_rules.PRIVATE


def _changes(csrule: str, ranked: Rules, final: Final | None) -> tuple[dict[str, Any], str]:
    """The options that differ from the ranked rules, and any setting that no option can express."""
    items = [item.strip() for item in [*csrule.split(",", _LENGTH), *[""] * _LENGTH][:_LENGTH]]
    if not all(re.fullmatch("[0-9a-fA-F]{0,8}", mask) for mask in items[:2]) or not all(
        re.fullmatch(r"([-+]?[0-9]{1,7}(\.[0-9])?)?", number) for number in items[4:]
    ):
        raise RecordError(f"csrule should be two masks in hex and then numbers, not {csrule!r:.80}")
    mask = int(items[0] or "0", 16) | int(items[1] or "0", 16) << 32
    changes = {name: value for bit, options in _BITS.items() if mask >> bit & 1 for name, value in options.items()}
    if changes.keys() >= {"double_ron", "triple_ron"}:
        changes["triple_ron"] = "head-bump"
    if ranked.players == 4:
        changes = {name: value for name, value in changes.items() if name not in _THREE_PLAYER_OPTIONS}
    changes |= {name: round(float(items[place])) for place, name in _POINTS.items() if items[place]}
    changes |= _uma(items[_UMA:], ranked, changes.get("return_points", ranked.return_points), final)

    each = changes.get("noten_points_each", 1000)
    shares = [each * (ranked.players - 1) / (ranked.players - ready) for ready in range(1, ranked.players)]
    if bits := [bit for bit in range(64) if mask >> bit & 1 and bit not in _BITS]:
        return changes, f"a setting that no rule option has (bit {bits[0]} of csrule)"
    if float(items[_STICK] or 1000) != 1000:
        return changes, "a riichi stick that is not 1,000 points"
    if any(item and float(item) != share for item, share in zip(items[_NOTEN:], shares, strict=False)):
        return changes, "noten payments whose total depends on how many are ready"
    return changes, ""


def _uma(items: list[str], ranked: Rules, line: int, final: Final | None) -> dict[str, Any]:
    """Five rows of thousands for second, third and fourth place, by how many players end below the line."""
    players = ranked.players
    rows = []
    for at in range(0, 15, 3):
        typed = zip(items[at:], ranked.uma[1:], strict=False)
        others = [round(float(item) * 1000) if item else usual for item, usual in typed]
        rows.append((-sum(others), *others))
    # The rules have one uma for all the rows but two, so take the row that this game ended in.
    below = sum(score < line for score in final.scores) if final else -1
    uma = rows[below if below in (0, 2, players) and below != players - 1 else 2 * (players == 4)]
    others_by_name = {"uma_one_below": rows[1], "uma_one_above": rows[players - 1]}
    return {"uma": uma} | {name: row for name, row in others_by_name.items() if row != uma}
