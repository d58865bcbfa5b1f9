"""One seat's takes and gives in Tenhou's JSON, as events."""

import re

from jantaku.game.events import (
    DISCARDS,
    DRAWS,
    Called,
    Discarded,
    Drew,
    Event,
    IndicatorTurned,
    NorthSetAside,
    RiichiAccepted,
)
from jantaku.records.model import RecordError, added_to_pon
from jantaku.records.tenhou.json_words import DRAWN, LETTERS, TILES
from jantaku.tiles import HIDDEN, Meld, sort_tiles

_CALL = re.compile(r"((?:[0-9]{2}){0,3})([cpmka])((?:[0-9]{2}){1,4})")
_TYPES = {letter: name for name, letter in LETTERS.items()}


def tile_of(code: int) -> int:
    if code not in TILES:
        raise RecordError(f"{code!r:.20} is not a tile")
    return TILES[code]


def seat_moves(
    seat: int, players: int, takes: list[int | str], gives: list[int | str]
) -> tuple[list[Event], list[Event]]:
    """Each give follows the take in the same place. The 0 that fills an open kan's place is dropped."""
    taken: list[Event] = []
    given: list[Event] = []
    for take in takes:
        taken.append(DRAWS[seat][tile_of(take)] if isinstance(take, int) else _call(seat, players, take, "cpm", []))
    for place, give in enumerate(gives):
        take_before = taken[place] if place < len(taken) else None
        if give == 0 and isinstance(take_before, Called) and take_before.meld.type == "daiminkan":
            continue
        if give == "f44":
            given.append(NorthSetAside(seat))
        elif isinstance(give, int) or re.fullmatch("r[0-9]{2}", give):
            code = give if isinstance(give, int) else int(give[1:])
            drawn = take_before.tile if isinstance(take_before, Drew) else HIDDEN
            if code == DRAWN and drawn == HIDDEN:
                raise RecordError(f"seat {seat} discards the tile just drawn, and has drawn none")
            tile, is_drawn = (drawn, True) if code == DRAWN else (tile_of(code), False)
            given.append(DISCARDS[seat][tile][is_drawn] if code == give else Discarded(seat, tile, is_drawn, True))
        else:
            given.append(_call(seat, players, give, "ka", taken[:place]))
    return taken, given


def _call(seat: int, players: int, text: str, letters: str, earlier: list[Event]) -> Called:
    parts = _CALL.fullmatch(text)
    if parts is None or parts[2] not in letters or len(text) != (7 if parts[2] in "cp" else 9):
        where = "takes" if "p" in letters else "discards"
        raise RecordError(f"{text!r:.20} is not a call that belongs among seat {seat}'s {where}")
    tiles = [tile_of(int(code)) for code in re.findall("..", parts[1] + parts[3])]
    place, name = len(parts[1]) // 2, _TYPES[parts[2]]
    if name == "ankan":
        return Called(seat, Meld(name, tuple(sort_tiles(tiles))))
    if name == "kakan":
        added = tiles.pop(place)
        return Called(seat, added_to_pon(earlier, seat, tiles, added))
    source = (seat + 3 - min(place, 2)) % 4
    if source >= players:
        raise RecordError(f"seat {seat}'s call {text} is from the empty seat")
    return Called(seat, Meld(name, tuple(sort_tiles(tiles)), tiles[place], source))


def filled_in(moves: list[Event], indicators: list[int], last_riichi_stands: bool) -> list[Event]:
    """Adds what the format leaves to be understood: riichi sticks, replacement draws, and when indicators turn."""
    play: list[Event] = []
    unturned = [IndicatorTurned(tile) for tile in indicators]
    kans = 0
    for number, move in enumerate(moves):
        before = moves[number - 1] if number else None
        due = kans if isinstance(move, Discarded) else 0
        if isinstance(move, Drew) and isinstance(before, Called | NorthSetAside):
            move = Drew(move.seat, move.tile, True)
            due = kans - (isinstance(before, Called) and before.meld.type != "ankan")
        while unturned and len(indicators) - len(unturned) < due:
            play.append(unturned.pop(0))
        play.append(move)
        kans += isinstance(move, Called) and len(move.meld.tiles) == 4
        if isinstance(move, Discarded) and move.riichi and (number + 1 < len(moves) or last_riichi_stands):
            play.append(RiichiAccepted(move.seat))
    return [*play, *unturned]
