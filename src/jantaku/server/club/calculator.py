"""The calculator's routes.

POST /api/calculator          Query -> the score, the fault, or the way forward
POST /api/calculator/table    RulesChoice -> the payment table, and the tiles in play
"""

from dataclasses import dataclass

from fastapi import APIRouter

from jantaku.club.calculator import Fault, Question, answer
from jantaku.club.values import payment_table
from jantaku.game.wall import full_set
from jantaku.scoring.result import Score
from jantaku.scoring.win import FLAGS
from jantaku.server.messages import RulesChoice
from jantaku.server.refusal import Refused
from jantaku.server.scene import FuLine, Model, YakuLine
from jantaku.server.site import TheSite
from jantaku.shape.analysis import Prospect
from jantaku.tiles import HIDDEN, sort_tiles, tile_name
from jantaku.tiles.kinds import EAST, NORTH

router = APIRouter(prefix="/api/calculator")


class Query(Model):
    question: Question
    rules: RulesChoice | None = None


@dataclass
class ScoreScene:
    han: int
    fu: int
    yakuman: int  # the multiple; 0 for a counted one
    limit: str
    payments: tuple[int, ...]  # the discarder's; or each opponent's, a paying dealer first
    yaku: list[YakuLine]
    fu_items: list[FuLine]


@dataclass
class Worth:
    score: ScoreScene | None
    fault: Fault | None


@dataclass
class ProspectScene:
    shanten: int
    outs: int
    useful: list[tuple[str, int]]  # each tile, and how many are left


@dataclass
class AnswerScene(Worth):
    tiles: list[str]
    is_full: bool
    due: list[int]  # the score's payments, with the counters
    prospect: ProspectScene | None
    waits: dict[str, Worth]
    discards: list[tuple[str, ProspectScene]]  # the best first


@dataclass
class PriceScene:
    han: int
    fu: int
    yakuman: int
    limit: str
    ron: tuple[int, ...]
    tsumo: tuple[int, ...]


@dataclass
class Kit:
    """What the rules have."""

    players: int
    tiles: list[str]
    winds: list[str]
    rounds: list[str]
    flags: list[str]
    has_ura: bool
    has_norths: bool
    dealer: list[PriceScene]
    other: list[PriceScene]


@router.post("")
def calculate(query: Query, site: TheSite) -> AnswerScene:
    question, rules = query.question, site.rules_of(query.rules)
    if not (0 <= question.norths <= 4 and 0 <= question.counters <= 99 and len(question.melds) <= 10):
        raise Refused("bad-request", "a hand has at most 4 norths, 99 counters and 4 melds")
    found = answer(question, rules)
    return AnswerScene(
        **vars(_worth(found.fault or found.score)),
        tiles=[tile_name(tile) for tile in found.tiles],
        is_full=found.is_full,
        due=list(found.due),
        prospect=_prospect(found.prospect) if found.prospect else None,
        waits={tile_name(kind): _worth(worth) for kind, worth in found.waits.items()},
        discards=[(tile_name(tile), _prospect(after)) for tile, after in found.discards.items()],
    )


@router.post("/table")
def table(site: TheSite, choice: RulesChoice | None = None) -> Kit:
    rules = site.rules_of(choice)
    winds = [tile_name(wind) for wind in range(EAST, NORTH + 1)]
    return Kit(
        players=rules.players,
        tiles=[tile_name(tile) for tile in sort_tiles(list(set(full_set(rules))))],
        winds=winds[: rules.players],
        rounds=winds[: rules.rounds + rules.extension_rounds],
        flags=[flag for flag in FLAGS if {"renhou": rules.renhou != "none", "ippatsu": rules.ippatsu}.get(flag, True)],
        has_ura=rules.ura_dora,
        has_norths=rules.players == 3 and rules.nuki_dora,
        dealer=[PriceScene(*price) for price in payment_table(rules, is_dealer=True)],
        other=[PriceScene(*price) for price in payment_table(rules, is_dealer=False)],
    )


def _worth(worth: Score | Fault | None) -> Worth:
    if not isinstance(worth, Score):
        return Worth(None, worth)
    yaku = [YakuLine(name=name, value=value) for name, value in worth.yaku]
    fu = [
        FuLine(name=name, value=value, tile=None if kind == HIDDEN else tile_name(kind))
        for name, value, kind in worth.fu_items
    ]
    return Worth(ScoreScene(worth.han, worth.fu, worth.yakuman, worth.limit, worth.payments, yaku, fu), None)


def _prospect(prospect: Prospect) -> ProspectScene:
    useful = [(tile_name(kind), left) for kind, left in prospect.useful.items()]
    return ProspectScene(prospect.shanten, prospect.outs, useful)
