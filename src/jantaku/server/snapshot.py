"""Turns a `View` into what a page draws. It shows exactly what the view knows: one hand, all of them, or none."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from jantaku.game import Action, View
from jantaku.game.events import (
    Called,
    DealEnded,
    DealStarted,
    Discarded,
    Drew,
    Event,
    GameEnded,
    IndicatorTurned,
    NorthSetAside,
    RiichiAccepted,
    Win,
)
from jantaku.game.internal import player_of, table_of
from jantaku.game.items import deal_items
from jantaku.game.ledger import TABLE
from jantaku.game.standings import Standing
from jantaku.game.table import DISCARD, DRAW, REPLACEMENT
from jantaku.server import scene
from jantaku.tiles import HIDDEN, Meld, dora_after, tile_name


def snapshot(view: View, happened: Sequence[Event] = ()) -> scene.Snapshot:
    """`happened` are the events to announce, as this view saw them."""
    table, start, last = table_of(view), view.events[0], view.events[-1]
    assert isinstance(start, DealStarted)
    ended = next((event for event in view.events[-2:] if isinstance(event, DealEnded)), None)
    paid = {event.seat for event in view.events if type(event) is RiichiAccepted}
    standings = last.standings if isinstance(last, GameEnded) else ()
    return scene.Snapshot(
        seat=view.seat,
        round_wind=tile_name(view.round_wind),
        dealer=view.dealer,
        counters=view.counters,
        sticks=view.sticks,
        dice=list(start.dice),
        tiles_left=view.tiles_left,
        indicators=_names(view.indicators),
        dora=_names(view.dora),
        turn=view.turn,
        offer=scene.Offer(seat=view.turn, tile=tile_name(table.tile)) if table.has_offer else None,
        seats=[_seat(view, seat, seat in paid, ended) for seat in range(view.rules.players)],
        hints=None if view.seat is None else _hints(view, view.seat),
        happened=_happenings(happened),
        result=None if ended is None else _result(view, start, ended),
        standings=[_standing(one, ended) for one in standings] or None,
    )


def personal(public: scene.Snapshot, view: View, happened: Sequence[Event] = ()) -> scene.Snapshot:
    """The same as `snapshot` of a seat's view, at a fraction of the cost, from a spectator's of the same moment."""
    seat = view.seat
    if seat is None or public.result:
        return snapshot(view, happened)
    hand, drawn = _concealed(view, seat, None)
    seats = public.seats.copy()
    seats[seat] = seats[seat].model_copy(update={"hand": hand, "drawn": drawn})
    own = {"seat": seat, "seats": seats, "hints": _hints(view, seat), "happened": _happenings(happened)}
    return public.model_copy(update=own)


def choices(view: View, legal: Iterable[Action]) -> list[scene.Choice]:
    """The view's legal actions, with one more wherever the drawn tile has a copy in the hand."""
    table, player = table_of(view), player_of(view)
    may_be_ready = player.hand.shanten() <= 0
    found = []
    for action in legal:
        if action.type not in ("discard", "riichi"):
            won = {"ron": table.tile, "tsumo": player.drawn}.get(action.type, action.tile)
            found.append(_choice(action, won, False))
            continue
        is_drawn = action.tile == player.drawn
        forms = [_choice(action, action.tile, is_drawn)]
        if is_drawn and not player.riichi and player.hand.copies(action.tile) > 1:
            forms.append(_choice(Action(action.type, action.tile, held=True), action.tile, False))
        waits = _waits(view, action) if may_be_ready else []
        found += [form.model_copy(update={"waits": waits}) for form in forms] if waits else forms
    return found


@lru_cache(4096)
def meld_scene(meld: Meld, owner: int, players: int) -> scene.MeldScene:
    """The claimed tile lies on the side of the player who gave it."""
    tiles = _names(meld.from_hand)
    if meld.type == "ankan":
        return scene.MeldScene(type="ankan", tiles=tiles, sideways=None, added=None, source=None)
    sideways = {1: len(tiles), players - 1: 0}.get((meld.source - owner) % players, 1)
    tiles.insert(sideways, tile_name(meld.called))
    return scene.MeldScene(type=meld.type, tiles=tiles, sideways=sideways, added=_name(meld.added), source=meld.source)


def _names(tiles: Iterable[int]) -> list[str]:
    return [tile_name(tile) for tile in tiles]


def _name(tile: int) -> str | None:
    return None if tile == HIDDEN else tile_name(tile)


def _melds(view: View, seat: int) -> list[scene.MeldScene]:
    return [meld_scene(meld, seat, view.rules.players) for meld in view.melds(seat)]


def _seat(view: View, seat: int, has_paid: bool, ended: DealEnded | None) -> scene.SeatScene:
    player = player_of(view, seat)
    hand, drawn = _concealed(view, seat, ended)
    sideways, claimed = player.sideways, player.claimed
    return scene.SeatScene(
        wind=tile_name(view.seat_wind(seat)),
        score=view.scores[seat],
        hand=hand,
        drawn=drawn,
        melds=_melds(view, seat),
        norths=player.norths,
        river=[
            _river_tile(discard.tile, discard.tsumogiri, place == sideways, place in claimed)
            for place, discard in enumerate(player.discards)
        ],
        riichi=player.riichi,
        stick=has_paid,
    )


def _concealed(view: View, seat: int, ended: DealEnded | None) -> tuple[list[str], str | None]:
    """The hand and, apart from it, the drawn tile."""
    hand, drawn = view.hand(seat), view.drawn(seat)
    if ended and ended.hands and ended.hands[seat] and HIDDEN in hand:
        won = next((win.tile for win in ended.wins if win.source == seat), HIDDEN)
        return _names(ended.hands[seat]), _name(won)
    if drawn != HIDDEN or (seat == view.turn and table_of(view).phase in (DRAW, REPLACEMENT)):
        hand.remove(drawn)
        return _names(hand), tile_name(drawn)
    return _names(hand), None


@cache
def _river_tile(tile: int, tsumogiri: bool, sideways: bool, claimed: bool) -> scene.RiverTile:
    return scene.RiverTile(tile=tile_name(tile), tsumogiri=tsumogiri, sideways=sideways, claimed=claimed)


@cache
def _choice(action: Action, tile: int, drawn: bool) -> scene.Choice:
    tiles = _names(action.tiles)
    return scene.Choice(action=str(action), type=action.type, tile=_name(tile), tiles=tiles, drawn=drawn, waits=[])


def _waits(view: View, after: Action | None = None) -> list[scene.WaitScene]:
    return [
        scene.WaitScene(tile=tile_name(wait.tile), left=wait.left, ron=wait.ron, tsumo=wait.tsumo, furiten=wait.furiten)
        for wait in view.waits(after)
    ]


def _hints(view: View, seat: int) -> scene.Hints:
    table, player = table_of(view), player_of(view, seat)
    is_own_turn = seat == view.turn
    must_discard = is_own_turn and DRAW <= table.phase < DISCARD
    return scene.Hints(
        waits=_waits(view) if player.waits else [],
        barred={tile_name(tile): why for tile, why in view.barred_discards().items()} if must_discard else {},
        barred_moves=view.barred_moves(),
    )


def _happenings(events: Iterable[Event]) -> list[scene.Happening]:
    found: list[scene.Happening] = []
    for event in events:
        match event:
            case Drew(seat, tile):
                found.append(_happening("draw", seat, tile))
            case Discarded(seat, tile, tsumogiri, riichi):
                found.append(_happening("riichi" if riichi else "discard", seat, tile, tsumogiri))
            case DealStarted():
                found.append(_happening("deal"))
            case RiichiAccepted(seat):
                found.append(_happening("stick", seat))
            case Called(seat, meld):
                tile = {"kakan": meld.added, "ankan": meld.tiles[-1]}.get(meld.type, meld.called)
                found.append(_happening(meld.type, seat, tile))
            case NorthSetAside(seat):
                found.append(_happening("north", seat))
            case IndicatorTurned(tile):
                found.append(_happening("indicator", None, tile))
            case DealEnded(ending, wins=wins):
                found += [_happening(ending, win.seat, win.tile) for win in wins] or [_happening("drawn")]
    return found


@cache
def _happening(type: str, seat: int | None = None, tile: int = HIDDEN, tsumogiri: bool = False) -> scene.Happening:
    return scene.Happening.model_validate({"type": type, "seat": seat, "tile": _name(tile), "tsumogiri": tsumogiri})


def _standing(standing: Standing, ended: DealEnded | None) -> scene.StandingScene:
    """A record keeps the final scores without the sticks that went into them."""
    sticks = standing.score - ended.scores[standing.seat] if ended else standing.sticks
    return scene.StandingScene.model_validate(replace(standing, sticks=sticks), from_attributes=True)


def _result(view: View, start: DealStarted, ended: DealEnded) -> scene.Result:
    return scene.Result(
        ending=ended.ending,
        wins=[_win(view, ended, win) for win in ended.wins],
        ura=_names(ended.ura),
        ura_dora=_names(dora_after(tile, view.rules.players) for tile in ended.ura),
        tenpai=list(ended.tenpai),
        nagashi=list(ended.nagashi),
        offender=ended.offender,
        transfers=[
            scene.TransferScene(payer=None if payer == TABLE else payer, payee=payee, points=points, reason=reason)
            for payer, payee, points, reason in deal_items(view.rules, start.position, ended)
        ],
        changes=list(ended.changes),
        scores=list(ended.scores),
    )


def _win(view: View, ended: DealEnded, win: Win) -> scene.WinScene:
    score = win.score
    return scene.WinScene(
        seat=win.seat,
        source=win.source,
        hand=_concealed(view, win.seat, ended)[0],
        melds=_melds(view, win.seat),
        tile=tile_name(win.tile),
        yaku=[scene.YakuLine(name=name, value=value) for name, value in score.yaku],
        fu_items=[scene.FuLine(name=name, value=value, tile=_name(tile)) for name, value, tile in score.fu_items],
        han=score.han,
        fu=score.fu,
        yakuman=score.yakuman,
        limit=score.limit,
        points=score.points,
        payments=list(score.payments),
        liable=list(win.liable),
    )
