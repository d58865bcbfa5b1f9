"""What a hand is worth, why it is no win, or how far it has to go."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from jantaku.game.ledger import Ledger, Payout, Position
from jantaku.rules import Rules
from jantaku.scoring.calculator import score
from jantaku.scoring.checks import is_set
from jantaku.scoring.result import Score, ScoreError
from jantaku.shape.analysis import Prospect, discards_of, prospect_of
from jantaku.shape.hand import hand_of
from jantaku.tiles import Meld, MeldType, NotationError, kind_of, parse_tiles, tile_name
from jantaku.tiles.kinds import EAST, KINDS, NORTH, is_in_play
from jantaku.tiles.notation import parse_wind


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    """Tiles are notation. In a full hand, the tile written last is the one that won. The rest is as for `score`."""

    hand: str = ""
    melds: Sequence[tuple[MeldType, str]] = ()
    tsumo: bool = False
    seat: str = "2z"
    round: str = "1z"
    dora: str = ""
    ura: str = ""
    flags: Sequence[str] = ()
    norths: int = 0
    counters: int = 0


@dataclass(frozen=True, slots=True)
class Fault:
    reason: str
    message: str = ""  # the engine's own words, where it was the one to refuse
    details: dict[str, str | int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Answer:
    tiles: Sequence[int] = ()  # the concealed ones, as written
    fault: Fault | None = None
    is_full: bool = False  # whether the last of them would be the winning tile
    score: Score | None = None
    due: Sequence[int] = ()  # the score's payments, with the counters
    prospect: Prospect | None = None  # of a hand that is one tile short
    waits: dict[int, Score | Fault] = field(default_factory=dict)  # what each would bring
    discards: dict[int, Prospect] = field(default_factory=dict)  # of a full hand that is not complete


def answer(question: Question, rules: Rules) -> Answer:
    try:
        tiles, dora, ura = map(parse_tiles, (question.hand, question.dora, question.ura))
        melds = [Meld.parse(*meld) for meld in question.melds]
    except NotationError as error:
        return Answer(fault=Fault("notation", str(error)))

    own = [kind_of(tile) for tile in [*tiles, *(tile for meld in melds for tile in meld.tiles)]]
    seen = own + [kind_of(tile) for tile in dora + ura] + [NORTH] * question.norths
    unseen = [4 - seen.count(kind) for kind in range(KINDS)]
    full = 14 - 3 * len(melds)
    if fault := _fault_in_tiles(len(tiles), full, melds, unseen, rules):
        return Answer(tiles, fault)

    hand = hand_of(tiles, rules.players)
    if len(tiles) == full:
        worth = _worth(question, tiles, melds, rules)
        if isinstance(worth, Score):
            return Answer(tiles, is_full=True, score=worth, due=_due(worth, question, rules))
        return Answer(tiles, worth, is_full=True, discards=discards_of(hand, unseen) if hand.shanten() >= 0 else {})

    prospect = prospect_of(hand, unseen)
    if prospect.shanten > 0:
        return Answer(tiles, prospect=prospect)
    if rules.melds_exhaust_waits and all(own.count(kind) == 4 for kind in prospect.useful):
        return Answer(tiles, Fault("all-four"))
    live = [kind for kind, left in prospect.useful.items() if left]
    return Answer(tiles, prospect=prospect, waits={kind: _wait(question, tiles, kind, melds, rules) for kind in live})


def _due(worth: Score, question: Question, rules: Rules) -> list[int]:
    winner = parse_wind(question.seat) - EAST
    discarder = None if question.tsumo else (winner + 1) % rules.players
    transfers = Ledger(rules, Position(counters=question.counters)).win([Payout(winner, worth.base)], discarder)
    return [transfer.points for transfer in transfers]


def _fault_in_tiles(count: int, full: int, melds: list[Meld], unseen: list[int], rules: Rules) -> Fault | None:
    """The scorer checks only full hands, and these faults would spoil the count of useful tiles too."""
    for kind, left in enumerate(unseen):
        if left < 0:
            return Fault("five-copies", details={"tile": tile_name(kind)})
        if left < 4 and not is_in_play(kind, rules.players):
            return Fault("three-players")
    if len(melds) > 4 or not all(map(is_set, melds)):
        return Fault("meld")
    if count > full:
        return Fault("too-many", details={"count": count - full})
    return Fault("too-few", details={"count": full - count}) if count < full - 1 else None


def _wait(question: Question, tiles: list[int], kind: int, melds: list[Meld], rules: Rules) -> Score | Fault:
    worth = _worth(question, [*tiles, kind], melds, rules)
    if isinstance(worth, Fault) and worth.reason == "plain-fives" and kind < EAST and kind % 9 == 4:
        return _worth(question, [*tiles, KINDS + kind // 9], melds, rules)  # only the red one is left
    return worth


def _worth(question: Question, tiles: list[int], melds: list[Meld], rules: Rules) -> Score | Fault:
    try:
        return score(
            tiles[:-1],
            tiles[-1],
            melds=melds,
            tsumo=question.tsumo,
            seat=question.seat,
            round=question.round,
            dora=question.dora,
            ura=question.ura,
            flags=question.flags,
            norths=question.norths,
            counters=question.counters,
            rules=rules,
        )
    except NotationError as error:
        return Fault("notation", str(error))
    except ScoreError as error:
        return Fault(error.reason, str(error), {"counters": question.counters})
