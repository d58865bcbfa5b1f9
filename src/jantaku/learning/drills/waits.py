"""Which tiles complete a hand whose wait lies among 7, 10 or 13 tiles of one suit?"""

from random import Random

from jantaku.game import View
from jantaku.game.events import Discarded
from jantaku.learning.drills.question import Option, Question
from jantaku.learning.positions import PositionError, Setup, filled
from jantaku.review.words import marked, phrase
from jantaku.rules import Rules
from jantaku.shape.hand import hand_of
from jantaku.shape.readings import readings
from jantaku.tiles import format_tiles, kind_of, tile_name
from jantaku.tiles.kinds import EAST, KINDS, kinds_in


def question(rules: Rules, random: Random) -> Question | None:
    suit, other = random.sample(range(0 if rules.players == 4 else 9, EAST, 9), 2)
    sets = random.choice((2, 2, 3, 3, 4))
    tangled = [suit + random.randrange(9)] * 2 + [kind for _ in range(sets) for kind in _set(suit, random)]
    tangled.remove(random.choice(tangled))
    rest = [kind for _ in range(4 - sets) for kind in _set(other, random)]
    spare = random.randrange(EAST, KINDS)
    try:
        view = filled(Setup(format_tiles([*tangled, *rest, spare]), turn=random.randint(6, 11)), rules)
    except PositionError:  # a fifth copy
        return None
    assert view.seat is not None
    view.see(Discarded(view.seat, spare, True))
    waits = [wait.tile for wait in view.waits()]
    if len(waits) < random.choice((2, 3, 3)) or any(kind // 9 != suit // 9 for kind in waits):
        return None
    why = {
        tile_name(kind): phrase("drill.waits.why", tile=marked([kind]), groups=_groups(view, kind)) for kind in waits
    }
    options = [Option(tile_name(suit + rank)) for rank in range(9)]
    return Question(view, phrase("drill.waits.ask"), "all", options, list(why), why)


def _set(suit: int, random: Random) -> list[int]:
    if random.random() < 0.3:
        return [suit + random.randrange(9)] * 3
    low = suit + random.randrange(7)
    return [low, low + 1, low + 2]


def _groups(view: View, wait: int) -> str:
    """The sets and the pair that the wait's suit then falls into."""
    kinds = sorted(map(kind_of, [*view.hand(), wait]))
    groups = [[kind] * 2 for kind in set(kinds)]  # seven pairs, unless it has a reading
    for reading in readings(hand_of(kinds, view.rules.players))[:1]:
        groups = [[reading.pair] * 2, *([kind] * 3 for kind in kinds_in(reading.triplets))]
        groups += [[low, low + 1, low + 2] for low in reading.runs]
    return " ".join(marked(group) for group in sorted(groups) if group[0] // 9 == wait // 9)
