"""A bot's replies as actions, and actions as replies."""

from collections.abc import Mapping
from typing import Any, cast

from jantaku.game import Action, View
from jantaku.game.actions import NINE_TERMINALS, PASS, RON, SET_NORTH_ASIDE, TSUMO, ActionType
from jantaku.game.internal import table_of
from jantaku.records.mjai.message import TILE_NAMES, Json, checked, consumed_by, names_of, tile_of
from jantaku.records.model import RecordError
from jantaku.tiles import kind_of, sort_tiles


def action_messages(action: Action, view: View, kita: bool = False) -> list[Json]:
    """One reply, or two for a riichi: ``reach``, and the discard to send once the host has echoed that."""
    actor = {"actor": view.seat}
    pai = {"pai": TILE_NAMES[action.tile]}
    match action.type:
        case "discard" | "riichi":
            discard = {"type": "dahai", **actor, **pai, "tsumogiri": action.tile == view.drawn() and not action.held}
            return [{"type": "reach", **actor}, discard] if action.type == "riichi" else [discard]
        case "chi" | "pon" | "daiminkan":
            return [{"type": action.type, **actor, "target": view.turn, **pai, "consumed": names_of(action.tiles)}]
        case "ankan":
            return [{"type": "ankan", **actor, "consumed": names_of(action.tiles)}]
        case "kakan":
            pon = next(
                meld for meld in view.melds() if meld.type == "pon" and kind_of(meld.called) == kind_of(action.tile)
            )
            return [{"type": "kakan", **actor, **pai, "consumed": names_of(pon.tiles)}]
        case "north":
            return [{"type": "kita" if kita else "nukidora", **actor, "pai": "N"}]
        case "tsumo" | "ron":
            tile = view.drawn() if action.type == "tsumo" else table_of(view).tile
            return [{"type": "hora", **actor, "target": view.turn, "pai": TILE_NAMES[tile]}]
        case "nine-terminals":
            return [{"type": "ryukyoku", **actor, "reason": "kyushukyuhai"}]
        case "pass":
            return [{"type": "none"}]


def read_action(reply: Mapping[str, Any], view: View, *, riichi: bool = False) -> Action:
    """What a reply asks for, legal or not. Raises `RecordError` if it is malformed.

    ``reach`` is only half of an action: echo it, and read the discard that follows with `riichi` set.
    """
    message = checked(reply)
    if riichi and message.type != "dahai":
        raise RecordError(f"reach must be followed by dahai, not {message.type!r:.40}")
    if message.type == "none":
        return PASS
    if message.actor not in (None, view.seat):
        raise RecordError(f"the reply's actor is {message.actor}, and this is seat {view.seat}")
    if message.target not in (None, view.turn):
        raise RecordError(f"the reply's target is {message.target}, and the tile is seat {view.turn}'s")
    match message.type:
        case "dahai":
            tile = tile_of(message.pai)
            has_twin = tile == view.drawn() and view.hand().count(tile) > 1 and not view.in_riichi()
            return Action("riichi" if riichi else "discard", tile, held=has_twin and message.tsumogiri is False)
        case "chi" | "pon" | "daiminkan":
            return Action(cast(ActionType, message.type), tile_of(message.pai), tuple(sort_tiles(consumed_by(message))))
        case "ankan":
            tiles = sort_tiles(consumed_by(message))
            return Action("ankan", kind_of(tiles[0]), tuple(tiles))
        case "kakan":
            return Action("kakan", tile_of(message.pai))
        case "nukidora" | "kita":
            return SET_NORTH_ASIDE
        case "hora":
            return TSUMO if view.turn == view.seat else RON
        case "ryukyoku":
            return NINE_TERMINALS
    raise RecordError(f"{message.type!r:.40} is not a reply that makes a move")
