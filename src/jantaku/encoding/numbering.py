"""One number for each action. The numbers never change."""

from typing import Final

from jantaku.game.actions import DISCARDS, Action
from jantaku.tiles.kinds import KINDS, TILES, is_red, kind_of
from jantaku.tiles.notation import tile_name

_RIICHI: Final = 37
_CHI: Final = 74
_PON: Final = 80
_ANKAN: Final = 84
_KAKAN: Final = 118
COUNT: Final = 157

NAMES: Final[tuple[str, ...]] = (
    *[f"{move} {tile_name(tile)}" for move in ("discard", "riichi") for tile in range(TILES)],
    *[f"chi {place}{red}" for red in ("", " red") for place in ("low", "middle", "high")],
    *["pon", "pon red", "pon two red", "daiminkan"],
    *[f"{move} {tile_name(kind)}" for move in ("ankan", "kakan") for kind in range(KINDS)],
    *["north", "tsumo", "ron", "nine-terminals", "pass"],
)
_BY_NAME: Final = {name: number for number, name in enumerate(NAMES)}
_DISCARDS: Final = DISCARDS
_NONE: Final = bytes(COUNT)


def number_of(action: Action) -> int:
    tile: int = action.tile
    if 0 <= tile < TILES and action is _DISCARDS[tile]:
        return tile
    move: str = action.type
    if move == "discard":
        return tile
    if move == "riichi":
        return _RIICHI + tile
    if move == "ankan":
        return _ANKAN + kind_of(tile)
    if move == "kakan":
        return _KAKAN + kind_of(tile)
    if move != "chi" and move != "pon":
        return _BY_NAME[move]
    reds = 0
    below = 0
    for own in action.tiles:
        reds += 1 if is_red(own) else 0
        below += 1 if kind_of(own) < kind_of(tile) else 0
    return _PON + reds if move == "pon" else _CHI + 3 * reds + below


def mask_of(legal: list[Action]) -> bytearray:
    mask = bytearray(_NONE)
    mark(mask, 0, legal)
    return mask


def mark(masks: bytearray, start: int, legal: list[Action]) -> None:
    for action in legal:
        masks[start + number_of(action)] = 1


def find(number: int, legal: list[Action]) -> Action | None:
    if 0 <= number < TILES:
        discard = _DISCARDS[number]
        for action in legal:
            if action is discard:
                return action
    for action in legal:
        if number_of(action) == number:
            return action
    return None
