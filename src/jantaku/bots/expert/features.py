"""What each of the `models` is given. Play and fitting both ask here, so the two cannot drift apart."""

from math import log
from typing import Final

from jantaku.analysis.aims import honour_han
from jantaku.analysis.safety import two_sided
from jantaku.bots.expert.scene import OPEN, QUIET, RIICHI, Clues, Scene
from jantaku.tiles.kinds import EAST, HIDDEN, KINDS, count_kinds

SIZES: Final[list[int]] = [400, 800, 1500, 3000]  # of base points: what the size model is asked about
LEAST_CHANCE: Final = 0.0025  # to win, that the win model tells apart
EVEN_STEP: Final = 6  # the `win_step` of an even chance
_MIDDLES: Final = 0b001111100_001111100_001111100
_GRADES: Final[list[int]] = [min(kind % 9, 8 - kind % 9) if kind < EAST else 5 for kind in range(KINDS)]


def ready(scene: Scene, clues: Clues) -> list[int]:
    """For a player who is not in riichi."""
    melds = min(clues.melds, 2)
    is_open = 1 if clues.stance == OPEN else 0
    overflow = 0 if clues.suit < 0 else 1 + min(clues.by_suit[clues.suit], 2)
    last = 0 if clues.last == HIDDEN else 1 + min(_GRADES[clues.last], 2) + (3 if scene.dora[clues.last] else 0)
    return [
        0,
        (clues.melds if is_open else 0) * 10 + min(clues.discards, 19) // 2,
        melds * 10 + min(int(count_kinds(clues.player.discarded & _MIDDLES)), 9),
        melds * 5 + min(clues.streak, 4),
        melds * 13 + min(clues.from_hand, 12),
        is_open * 27 + clues.push_fold,
        clues.aim * 4 + min(clues.melds, 3),
        overflow,
        is_open * 7 + last,
        is_open * 2 + scene.table.minimum_han,
        min(clues.melds, 3) * 2 + (1 if scene.table.rules.open_tanyao else 0),
        is_open * 3 + min(scene.riichis + (1 if scene.mine.stance == RIICHI else 0), 2),
    ]


def open_suji(scene: Scene, clues: Clues) -> int:
    """How many of the 18 two-sided waits this player could still have."""
    count = 0
    for kind in range(EAST):
        if kind % 9 <= 5 and not clues.safe >> kind & 0b1001 and scene.unseen[kind + 1] and scene.unseen[kind + 2]:
            count += 1
    return count


def wait(scene: Scene, clues: Clues, kind: int, suji: int) -> list[int]:
    """For a kind on which the player is not plainly furiten. `suji` is `open_suji`."""
    unseen, rank, grade = scene.unseen, kind % 9, _GRADES[kind]
    sides, ways = two_sided(scene.unseen, clues.safe, kind)
    live = min(sides, ways, 1)
    one_sided = 0
    if kind >= EAST:
        grade += min(honour_han(scene.table, clues.seat, kind), 1)
    elif 0 < rank < 8:
        one_sided = unseen[kind - 1] * unseen[kind + 1]
        if rank == 2 or rank == 6:
            one_sided += unseen[kind - rank + (0 if rank == 2 else 8)] * unseen[kind - rank + (1 if rank == 2 else 7)]
    shape = 2 if kind >= EAST else live
    flush = 0 if clues.suit < 0 else 1 if kind >= EAST else 2 if kind // 9 == clues.suit else 3
    return [
        0,
        clues.stance * 21 + grade * 3 + sides,
        _bucket(ways),
        shape * 5 + unseen[kind],
        live * 9 + _bucket(one_sided),
        _nearest(clues.early, kind) * 2 + live,
        _nearest(clues.late, kind) * 2 + live,
        (_nearest(0 if clues.last == HIDDEN else 1 << clues.last, kind) * 2 + live) * 2 + clues.stance // 2,
        clues.aim * 14 + grade * 2 + live,
        clues.aim * 4 + flush,
        shape * 16 + min(clues.by_suit[kind // 9], 3) * 4 + min(clues.discards // 4, 3),
        shape * 3 + _dora_near(scene, kind),
        clues.stance * 2 + (clues.passed >> kind & 1),
        shape * 10 + suji // 2,
        shape * 5 + clues.melds,
        shape * 4 + min(scene.player.hand.counts[kind], 3),
    ]


def size(scene: Scene, clues: Clues, stance: int, level: int) -> list[int]:
    """Whether a ron by this player, in this stance, would reach `SIZES[level]`."""
    is_first_go = 1 if clues.player.ippatsu else 0
    return [
        stance * 4 + level,
        (1 if stance == OPEN else 0) * 24 + min(clues.han + clues.dora, 5) * 4 + level,
        stance * 12 + min(scene.hidden_dora * 60 // scene.total, 11),
        (clues.aim * 2 + (0 if clues.suit < 0 else 1)) * 4 + level,
        is_first_go * 4 + level,
        stance * 3 + min(len(scene.table.indicators) - 1, 2),
        min(clues.melds, 3) * 4 + level,
    ]


def progress(clues: Clues, later: int, riichis: int) -> list[int]:
    """For the player's turn `later` go-arounds from now, with this many others in riichi."""
    is_open = 1 if clues.stance == OPEN else 0
    return [
        0,
        min(clues.discards + later, 17),
        min(clues.melds, 3) * 2 + is_open,
        (min(riichis, 2) * 2 + is_open) * 4 + min(later, 3),
        clues.push_fold % 9 * 4 + min(later, 3),
    ]


def finish(scene: Scene, stance: int, later: int, riichis: int) -> list[int]:
    return [0, stance * 3 + min(riichis, 2), max(scene.table.live_tiles - later * scene.table.seats, 0) // 8]


def wall(scene: Scene, kind: int) -> list[int]:
    stage = min(scene.mine.discards // 4, 3)
    thrown = near = flushes = 0
    for clues in scene.others:
        thrown += clues.player.discarded >> kind & 1
        near += 1 if 1 <= _nearest(clues.early, kind) <= 4 else 0
        flushes += 1 if clues.suit >= 0 and (kind >= EAST or kind // 9 == clues.suit) else 0
    grade = _GRADES[kind]
    return [
        scene.table.live_tiles // 3,
        grade * 4 + stage,
        grade * 5 + scene.unseen[kind],
        grade * 4 + thrown,
        grade * 4 + near,
        grade * 3 + _dora_near(scene, kind),
        min(flushes, 1),
        min(scene.total - scene.table.live_tiles - 14, 40) // 3,
    ]


def release(scene: Scene, kind: int, stance: int) -> list[int]:
    """For an opponent who is not in riichi, were we in this stance."""
    grade = _GRADES[kind]
    mine = scene.mine
    looks = stance if stance != OPEN or mine.melds >= 2 else QUIET
    suji = 3 if mine.player.discarded >> kind & 1 else two_sided(scene.unseen, mine.safe, kind)[0]
    threat = 0
    for clues in scene.others:
        if clues.stance == RIICHI:
            threat = max(
                threat, 1 if clues.safe >> kind & 1 else 2 + min(two_sided(scene.unseen, clues.safe, kind)[0], 1)
            )
    return [
        scene.total // 5,
        looks * 24 + grade * 4 + suji,
        grade * 5 + min(mine.discards // 3, 4),
        grade * 5 + scene.unseen[kind],
        threat * 2 + stance // 2,
        _dora_near(scene, kind) * 2 + grade // 5,
    ]


def ura(scene: Scene, tsumo: bool, han: int) -> list[int]:
    return [han * 2 + (1 if tsumo else 0), min(len(scene.table.indicators), 3)]


def win(scene: Scene, step: int, shanten: int, is_planned: bool) -> list[int]:
    """`step` is the chance that the search or a plan gives, on the scale of `win_step`."""
    return [
        0,
        step,
        min(shanten, 5) * 2 + (1 if is_planned else 0),
        scene.table.live_tiles // 8 * 2 + min(shanten, 1),
        min(scene.riichis, 2) * 3 + min(shanten, 2),
    ]


def win_step(chance: float) -> float:
    """The log odds, raised so as to begin at 0."""
    chance = min(max(chance, LEAST_CHANCE), 0.95)
    return log(chance / (1 - chance)) + EVEN_STEP


def _bucket(ways: int) -> int:
    return ways if ways <= 2 else 3 if ways <= 4 else 4 if ways <= 8 else 5 if ways <= 12 else min(4 + ways // 7, 8)


def _nearest(thrown: int, kind: int) -> int:
    """Where the nearest of these lies in the kind's suit: 1 to 3 steps towards the middle or away; 0 if none."""
    if kind < EAST:
        rank = kind % 9
        inward = 1 if rank <= 4 else -1
        for steps in range(1, 4):
            if thrown >> kind + inward * steps & 1:
                return 2 * steps - 1
            if 0 <= rank - inward * steps <= 8 and thrown >> kind - inward * steps & 1:
                return 2 * steps
    return 0


def _dora_near(scene: Scene, kind: int) -> int:
    dora, rank = scene.dora, kind % 9
    if dora[kind]:
        return 2
    return 1 if kind < EAST and ((rank > 0 and dora[kind - 1]) or (rank < 8 and dora[kind + 1])) else 0
