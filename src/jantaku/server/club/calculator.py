"""The calculator's routes.

POST /api/calculator          Query -> the score, the fault, or the way forward
POST /api/calculator/table    RulesChoice -> the payment table, and the tiles in play
"""

from dataclasses import asdict

from fastapi import APIRouter

from jantaku.club.calculator import Fault, Question, answer
from jantaku.club.values import payment_table
from jantaku.game.wall import full_set
from jantaku.scoring.report import score_report
from jantaku.scoring.result import Score
from jantaku.scoring.win import FLAGS
from jantaku.server.club.scene import Json
from jantaku.server.messages import RulesChoice
from jantaku.server.refusal import Refused
from jantaku.server.scene import Model
from jantaku.server.site import TheSite
from jantaku.shape.analysis import Prospect
from jantaku.tiles import sort_tiles, tile_name
from jantaku.tiles.kinds import EAST, NORTH

router = APIRouter(prefix="/api/calculator")


class Query(Model):
    question: Question
    rules: RulesChoice | None = None


@router.post("")
def calculate(query: Query, site: TheSite) -> Json:
    question, rules = query.question, site.rules_of(query.rules)
    if not (0 <= question.norths <= 4 and 0 <= question.counters <= 99 and len(question.melds) <= 10):
        raise Refused("bad-request", "a hand has at most 4 norths, 99 counters and 4 melds")
    found = answer(question, rules)
    return _worth(found.fault or found.score) | {
        "tiles": [tile_name(tile) for tile in found.tiles],
        "is_full": found.is_full,
        "due": found.due,
        "prospect": found.prospect and _prospect(found.prospect),
        "waits": {tile_name(kind): _worth(worth) for kind, worth in found.waits.items()},
        "discards": [{"tile": tile_name(tile)} | _prospect(after) for tile, after in found.discards.items()],
    }


@router.post("/table")
def table(site: TheSite, choice: RulesChoice | None = None) -> Json:
    rules = site.rules_of(choice)
    winds = [tile_name(wind) for wind in range(EAST, NORTH + 1)]
    return {
        "players": rules.players,
        "tiles": [tile_name(tile) for tile in sort_tiles(list(set(full_set(rules))))],
        "winds": winds[: rules.players],
        "rounds": winds[: rules.rounds + rules.extension_rounds],
        "flags": [
            flag for flag in FLAGS if {"renhou": rules.renhou != "none", "ippatsu": rules.ippatsu}.get(flag, True)
        ],
        "has_ura": rules.ura_dora,
        "has_norths": rules.players == 3 and rules.nuki_dora,
        "dealer": [price._asdict() for price in payment_table(rules, is_dealer=True)],
        "other": [price._asdict() for price in payment_table(rules, is_dealer=False)],
    }


def _worth(worth: Score | Fault | None) -> Json:
    return {
        "score": score_report(worth) if isinstance(worth, Score) else None,
        "fault": asdict(worth) if isinstance(worth, Fault) else None,
    }


def _prospect(prospect: Prospect) -> Json:
    useful = [{"tile": tile_name(kind), "left": left} for kind, left in prospect.useful.items()]
    return {"shanten": prospect.shanten, "outs": prospect.outs, "useful": useful}
