"""The wall: how it is shuffled, broken and dealt."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import shake_256
from itertools import chain
from operator import index

from jantaku.game.stacking import fill, lay, shuffle, unused
from jantaku.rules import Rules, given_rules
from jantaku.tiles.given import Tiles, tiles_to_read
from jantaku.tiles.kinds import HIDDEN, KINDS, is_in_play, red_of
from jantaku.tiles.notation import tile_name

DEAD_WALL = 14
_ENTROPY = 128  # bytes: 136! and two dice need 98, and the rest makes the bias negligible


@dataclass(frozen=True, slots=True)
class Wall:
    """Tiles in drawing order from the break, each stack's top first. The last 14 are the dead wall."""

    tiles: tuple[int, ...]
    dice: tuple[int, ...] = ()  # nothing where they are unknown

    @classmethod
    def arranged(
        cls,
        rules: Rules | str,
        *,
        hands: Sequence[Tiles] = (),
        draws: Tiles = (),
        replacements: Tiles = (),
        indicators: Tiles = (),
        ura: Tiles = (),
        dice: Sequence[int] = (),
    ) -> "Wall":
        """A wall stacked to deal these tiles. Places that are left out or HIDDEN get unused tiles.

        `hands` have 13 tiles, the dealer's first. `draws` begin with the dealer's 14th.
        """
        rules = given_rules(rules)
        places = layout(rules.players)
        if len(hands) > rules.players:
            raise ValueError(f"there are {rules.players} hands, not {len(hands)}")
        parts = [("a hand", hand, at) for hand, at in zip(hands, places.hands, strict=False)] + [
            ("the live wall", draws, places.draws),
            ("the replacements", replacements, places.replacements),
            ("the indicators", indicators, places.indicators),
            ("the ura indicators", ura, places.ura),
        ]
        tiles = [HIDDEN] * len(full_set(rules))
        for name, part, at in parts:
            given = tiles_to_read(part)
            if len(given) > len(at):
                raise ValueError(f"{name} can have {len(at)} tiles, not {len(given)}")
            # With three players the last kan indicators lie in the live wall, until kans shorten it.
            if not lay(tiles, at, given):
                raise ValueError(f"the end of the live wall and {name} give one place two tiles")
        fill(tiles, full_set(rules))
        return cls(tuple(tiles), tuple(dice))


def shuffled_wall(rules: Rules, key: bytes) -> Wall:
    """The same key gives the same wall everywhere, and similar keys give unrelated ones."""
    number = int.from_bytes(shake_256(key).digest(_ENTROPY))
    tiles = bytearray(full_set(rules))
    number = shuffle(tiles, number)
    side = len(tiles) // rules.players
    sides = [tiles[start : start + side] for start in range(0, len(tiles), side)]
    return broken_wall(sides, (number % 6 + 1, number // 6 % 6 + 1))


def broken_wall(sides: Sequence[Sequence[int]], dice: tuple[int, int]) -> Wall:
    """`sides` are the players' walls from the dealer's on, each from its owner's right end."""
    owner, stacks = break_point(dice, len(sides))
    clockwise = bytearray()
    for turn in range(len(sides)):
        clockwise.extend(sides[owner - turn])
    return Wall(tuple(clockwise[2 * stacks :] + clockwise[: 2 * stacks]), dice)


def checked_wall(wall: Wall, rules: Rules) -> Wall:
    """The wall in plain integers. Raises ValueError unless it has exactly the tiles of these rules."""
    tiles, dice = tiles_to_read(wall.tiles), tuple(map(index, wall.dice))
    if missing := unused(tiles, full_set(rules)):
        raise ValueError(f"the wall lacks a {tile_name(missing[0])}")
    if len(dice) not in (0, 2) or not set(dice) <= {1, 2, 3, 4, 5, 6}:
        raise ValueError(f"a throw is two dice, each from 1 to 6, not {dice}")
    return Wall(tuple(tiles), dice)


@dataclass(frozen=True, slots=True)
class Layout:
    """Where in a wall each tile lies, in the order of use."""

    hands: list[list[int]]  # from the dealer's on
    draws: list[int]
    replacements: list[int]
    indicators: list[int]
    ura: list[int]


@cache
def layout(players: int) -> Layout:
    size, spare_stacks = (136, 2) if players == 4 else (108, 4)
    hands = [
        [4 * (players * go + turn) + nth for go in range(3) for nth in range(4)] + [12 * players + turn]
        for turn in range(players)
    ]
    tops = range(size - 2, 0, -2)  # the stacks of the dead wall, counted from the break
    replacements = list(chain.from_iterable((top, top + 1) for top in tops[:spare_stacks]))
    indicators = list(tops[spare_stacks : spare_stacks + 5])
    draws = list(range(13 * players, size - DEAD_WALL))
    return Layout(hands, draws, replacements, indicators, [top + 1 for top in indicators])


def break_point(dice: Sequence[int], players: int) -> tuple[int, int]:
    """Whose wall is broken, in turns after the dealer, and how many stacks from its right end."""
    return (sum(dice) - 1) % players, sum(dice)


def full_set(rules: Rules) -> tuple[int, ...]:
    """Every tile in play, in numeric order."""
    return _full_set(rules.players, rules.red_fives)


@cache
def _full_set(players: int, red_fives: tuple[int, ...]) -> tuple[int, ...]:
    tiles: list[int] = []
    for kind in range(KINDS):
        if is_in_play(kind, players):
            reds = 0 if red_of(kind) == HIDDEN else red_fives[kind // 9]
            tiles += [kind] * (4 - reds) + [red_of(kind)] * reds
    return tuple(sorted(tiles))
