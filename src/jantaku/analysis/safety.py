"""Signs that a tile is safe against one opponent: genbutsu, suji and kabe. Masks are of kinds."""

from typing import Literal

from jantaku.game.events import Discarded, Event
from jantaku.game.internal import player_of
from jantaku.game.player import Player
from jantaku.game.view import View
from jantaku.tiles.kinds import EAST, KINDS, kind_of

Sign = Literal["discarded", "passed", "last-honour", "honour", "suji", "blocked", "one-chance", "half-suji", "open"]


def genbutsu(player: Player, events: list[Event]) -> int:
    """The kinds on which this player would be furiten: their discards, and all that passed after their riichi."""
    safe = player.discarded
    if player.riichi:
        for event in reversed(events):
            if isinstance(event, Discarded):
                if event.seat == player.seat and event.riichi:
                    break
                safe |= 1 << kind_of(event.tile)
    return safe


def let_pass(player: Player, events: list[Event]) -> int:
    """The kinds that others discarded since this player's hand last changed."""
    passed = 0
    for event in reversed(events):
        if isinstance(event, Discarded):
            if event.seat != player.seat:
                passed |= 1 << kind_of(event.tile)
            elif not event.tsumogiri:
                break
    return passed


def two_sided(unseen: list[int], safe: int, kind: int) -> tuple[int, int]:
    """The two-sided waits on this kind that suji leaves open, and the ways to make them from unseen tiles."""
    rank = kind % 9
    sides = ways = 0
    if kind < EAST and rank >= 3 and not safe >> kind - 3 & 1:
        sides += 1
        ways += unseen[kind - 1] * unseen[kind - 2]
    if kind < EAST and rank <= 5 and not safe >> kind + 3 & 1:
        sides += 1
        ways += unseen[kind + 1] * unseen[kind + 2]
    return sides, ways


def safety_signs(view: View, opponent: int) -> list[Sign]:
    """For each kind, the strongest sign that it will not deal in to this seat."""
    player, unseen = player_of(view, opponent), view.unseen()
    safe = genbutsu(player, view.events)
    passed = safe | let_pass(player, view.events)
    return [_sign(kind, player.discarded, passed, safe, unseen) for kind in range(KINDS)]


def _sign(kind: int, discarded: int, passed: int, safe: int, unseen: list[int]) -> Sign:
    if discarded >> kind & 1:
        return "discarded"
    if passed >> kind & 1:
        return "passed"
    if kind >= EAST:
        return "honour" if unseen[kind] else "last-honour"
    sides, ways = two_sided(unseen, safe, kind)
    if not sides:
        return "suji"
    if not ways:
        return "blocked"
    rank = kind % 9
    open_sides = [step for step in (-1, 1) if 0 <= rank + 3 * step <= 8 and not safe >> kind + 3 * step & 1]
    if all(min(unseen[kind + step], unseen[kind + 2 * step]) <= 1 for step in open_sides):
        return "one-chance"
    return "half-suji" if sides == 1 and 3 <= rank <= 5 else "open"
