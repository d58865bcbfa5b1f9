"""What a recorded deal asks of the referee: a wall, and an action for each move."""

from typing import Final, cast

from jantaku.game import Action, Wall, actions
from jantaku.game.actions import ActionType
from jantaku.game.deal import Deal
from jantaku.game.events import (
    DISCARDS,
    Called,
    Discarded,
    Drew,
    Event,
    IndicatorTurned,
    NorthSetAside,
    RiichiAccepted,
)
from jantaku.game.player import Player
from jantaku.records.model import RecordedDeal
from jantaku.rules import Rules
from jantaku.tiles import kind_of, parse_tiles

_CLAIMS: Final = ("chi", "pon", "daiminkan")
# Compiled code finds these without a look-up by name.
_DISCARDED: Final = DISCARDS
_DISCARDS: Final = actions.DISCARDS
_RIICHIS: Final = actions.RIICHIS
_PASS: Final = actions.PASS
_DREW: Final = Drew
_DISCARD: Final = Discarded
_CALLED: Final = Called
_ACCEPTED: Final = RiichiAccepted
_INDICATOR: Final = IndicatorTurned


def wall_of(deal: RecordedDeal, rules: Rules) -> Wall:
    """The tiles that the record shows, each in its place, and unused ones elsewhere."""
    start = deal.start
    draws: list[int] = []
    replacements: list[int] = []
    indicators = [start.indicator]
    for event in deal.play:
        if type(event) is _DREW:
            (replacements if event.replacement else draws).append(event.tile)
        elif type(event) is _INDICATOR:
            indicators.append(event.tile)
    hands = start.hands[start.position.dealer :] + start.hands[: start.position.dealer]
    ura = parse_tiles(deal.outcome.ura) if deal.outcome and deal.outcome.ura else []
    return Wall.arranged(
        rules, hands=hands, draws=draws, replacements=replacements, indicators=indicators, ura=ura, dice=start.dice
    )


def due_move(referee: Deal, play: list[Event], next: int, with_claims: bool) -> Action | None:
    """The first waiting seat's move towards `play[next]`, where that is plain to see: a discard, a pass or a call."""
    table, event = referee.table, play[next]
    if table.has_offer:
        if type(event) is _ACCEPTED and next + 1 < len(play):
            event = play[next + 1]
        if type(event) is _DREW:
            return _PASS
        return _claim(referee, event) if with_claims and type(event) is _CALLED else None
    drawn = table.players[table.turn].drawn
    if drawn >= 0 and event is _DISCARDED[table.turn][drawn][1]:
        return _DISCARDS[drawn]
    if type(event) is _DISCARD:
        tile: int = event.tile
        if tile != drawn and event is _DISCARDED[table.turn][tile][0]:
            return _DISCARDS[tile]
        if event.riichi and event.seat == table.turn and event.tsumogiri == (tile == drawn):
            return _RIICHIS[tile]
    return None


def _claim(referee: Deal, call: Called) -> Action | None:
    caller: int = call.seat
    if caller != referee.waiting[0]:
        return _PASS if caller in referee.answers or caller in referee.waiting else None
    meld = call.meld
    own = tuple(meld.from_hand)
    for choice in referee.choices[caller]:
        if choice.tiles == own and choice.type == meld.type and choice.tile == meld.called:
            return choice
    return None


def is_claim(event: Event) -> bool:
    return type(event) is Called and event.meld.type in _CLAIMS


def from_hand(discard: Action, player: Player) -> Action:
    """Some sites do not mark every tsumogiri, so the drawn tile's twin leaves the hand only where it can."""
    has_choice = player.drawn == discard.tile and player.hand.copies(discard.tile) > 1 and not player.riichi
    return Action(discard.type, discard.tile, held=True) if has_choice else discard


def action_of(event: Event) -> tuple[int, Action]:
    if type(event) is Discarded:
        return event.seat, (actions.RIICHIS if event.riichi else actions.DISCARDS)[event.tile]
    if type(event) is NorthSetAside:
        return event.seat, actions.SET_NORTH_ASIDE
    assert type(event) is Called
    meld = event.meld
    if meld.type == "kakan":
        return event.seat, Action("kakan", meld.added)
    tile = kind_of(meld.tiles[0]) if meld.type == "ankan" else meld.called
    return event.seat, Action(cast(ActionType, meld.type), tile, tuple(meld.from_hand))
