"""The yaku of one rule set. A yaku exists if the scorer finds it in its example, and is worth what the scorer says."""

from collections import Counter
from dataclasses import replace
from typing import Literal

from jantaku import Rules, score
from jantaku.scoring.result import ScoreError
from jantaku.scoring.yaku import ORDINARY, han_of
from jantaku.server.learn.examples import EXAMPLES, Example
from jantaku.server.scene import MeldScene, Model, Tile
from jantaku.server.snapshot import meld_scene
from jantaku.tiles import HIDDEN, Meld, parse_tiles, tile_name
from jantaku.tiles.kinds import KINDS, red_of

Unit = Literal["han", "mangan", "yakuman"]
_NAGASHI_DISCARDS = "4z9m1p3z7z1s9p1m2z5z9s4z1z9m6z1p3z"


class YakuEntry(Model):
    name: str
    unit: Unit
    closed: int  # how many of the unit
    open: int  # 0 where the hand must be closed
    groups: list[list[Tile]]  # the example's concealed tiles, set by set; for nagashi mangan, its discards
    melds: list[MeldScene]
    win: Tile | None
    tsumo: bool


class YakuList(Model):
    yaku: list[YakuEntry]
    bonuses: list[str]  # the kinds of dora in play
    two_han_counters: int  # from which a win needs two han; 0 for never
    counted_yakuman: bool
    yakuman_stack: bool
    nagashi_needs_tenpai: bool


def yaku_list(rules: Rules) -> YakuList:
    entries = [entry for name, example in EXAMPLES.items() if (entry := _entry(name, example, rules))]
    bonuses = {"dora": True, "ura-dora": rules.ura_dora, "red-five": any(rules.red_fives)}
    bonuses["north"] = rules.players == 3 and rules.nuki_dora
    return YakuList(
        yaku=entries if rules.nagashi == "none" else [*entries, _nagashi(rules)],
        bonuses=[name for name, is_in_play in bonuses.items() if is_in_play],
        two_han_counters=rules.two_han_counters,
        counted_yakuman=rules.counted_yakuman,
        yakuman_stack=rules.yakuman_stack,
        nagashi_needs_tenpai=rules.nagashi != "none" and rules.nagashi_needs_tenpai,
    )


def _entry(name: str, example: Example, rules: Rules) -> YakuEntry | None:
    *groups, (win,) = _from_the_box([*example.hand.split(), example.win], rules)
    melds = [_called(Meld.parse(*meld.split()), rules) for meld in example.melds]
    hand = [tile for group in groups for tile in group]
    try:
        value = score(hand, win, melds=melds, tsumo=example.tsumo, seat=example.seat, flags=example.flags, rules=rules)
    except ScoreError:
        return None
    worth = dict(value.yaku).get(name)
    if worth is None:
        return None
    unit: Unit
    if name in ORDINARY:
        unit, closed, opened = "han", han_of(name, True, rules), han_of(name, False, rules)
    elif value.yakuman:
        unit, closed, opened = "yakuman", worth, worth if melds else 0
    else:
        unit, closed, opened = "mangan", 1, 0
    return YakuEntry(
        name=name,
        unit=unit,
        closed=closed,
        open=opened,
        groups=[[tile_name(tile) for tile in group] for group in groups],
        melds=[meld_scene(meld, 0, rules.players) for meld in melds],
        win=tile_name(win),
        tsumo=example.tsumo,
    )


def _from_the_box(groups: list[str], rules: Rules) -> list[list[int]]:
    """The tiles of each group, with a red five wherever these rules have run out of plain ones."""
    taken: Counter[int] = Counter()

    def take(tile: int) -> int:
        taken[tile] += 1
        red = red_of(tile)
        return red if red != HIDDEN and taken[tile] > 4 - rules.red_fives[red - KINDS] else tile

    return [[take(tile) for tile in parse_tiles(group)] for group in groups]


def _called(meld: Meld, rules: Rules) -> Meld:
    """The meld as seat 0 would lay it after a call on the player to its left."""
    return meld if meld.type == "ankan" else replace(meld, called=meld.tiles[0], source=rules.players - 1)


def _nagashi(rules: Rules) -> YakuEntry:
    discards = [tile_name(tile) for tile in parse_tiles(_NAGASHI_DISCARDS)]
    return YakuEntry(
        name="nagashi",
        unit="mangan",
        closed=1,
        open=int(rules.nagashi_open),
        groups=[discards],
        melds=[],
        win=None,
        tsumo=False,
    )
