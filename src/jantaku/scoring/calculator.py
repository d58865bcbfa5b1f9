"""The public way to score a hand."""

from collections.abc import Iterable
from typing import SupportsIndex

from jantaku.rules import Rules, given_rules
from jantaku.scoring.checks import checked_score
from jantaku.scoring.result import Score
from jantaku.tiles.given import Tiles
from jantaku.tiles.kinds import EAST, SOUTH
from jantaku.tiles.melds import Meld


def score(
    hand: Tiles,
    win: str | SupportsIndex,
    *,
    melds: Iterable[Meld] = (),
    tsumo: bool = False,
    seat: str | SupportsIndex = SOUTH,
    round: str | SupportsIndex = EAST,
    dora: Tiles = (),
    ura: Tiles = (),
    flags: Iterable[str] = (),
    norths: int = 0,
    counters: int = 0,
    rules: Rules | str | None = None,
) -> Score:
    """Scores a win by its best reading. Raises `ScoreError` if the hand does not win.

    `hand` is the concealed tiles without `win`. `seat` and `round` are winds, and East deals.
    `dora` and `ura` are indicators. `flags` are any of riichi, double-riichi, ippatsu, haitei, houtei,
    rinshan, chankan, tenhou, chiihou and renhou. `counters` matter only for a two-han minimum.
    Ippatsu, ura dora and kan dora add nothing under rules that lack them.

    >>> score("23m456p234789s99p", "1m", flags=["riichi"]).points
    2000
    """
    in_play = rules if isinstance(rules, Rules) else given_rules(rules)  # spares a call on the hot path
    return checked_score(hand, win, melds, tsumo, seat, round, flags, dora, ura, norths, counters, in_play)
