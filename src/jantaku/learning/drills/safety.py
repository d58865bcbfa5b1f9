"""Which tiles of the hand can a player in riichi not ron, because of furiten?"""

from random import Random

from jantaku.analysis import safety_signs
from jantaku.game import View
from jantaku.game.events import Discarded
from jantaku.game.internal import player_of
from jantaku.learning.drills.question import Option, Question, decisions, wind_name
from jantaku.review.words import marked, phrase
from jantaku.rules import Rules
from jantaku.tiles import kind_of, tile_name


def question(rules: Rules, random: Random) -> Question | None:
    """Some of the safe tiles are not in that player's own river, and some of the others look safe."""
    for game, seat in decisions(rules, random):
        view = game.view(seat)
        declared = [other for other in range(rules.players) if view.in_riichi(other)]
        if view.phase != "draw" or len(declared) != 1 or seat in declared:
            continue
        kinds, signs = list(dict.fromkeys(map(kind_of, view.hand()))), safety_signs(view, declared[0])
        safe = [kind for kind in kinds if _would_be_furiten(view, declared[0], kind)]
        is_clear = all((signs[kind] in ("discarded", "passed")) == (kind in safe) for kind in kinds)
        if is_clear and len(safe) < len(kinds) and any(signs[kind] == "passed" for kind in safe):
            why = {
                tile_name(kind): phrase(
                    "drill.safety.safe" if kind in safe else "drill.safety.unsafe",
                    tile=marked([kind]),
                    sign=phrase(f"danger.{signs[kind]}"),
                )
                for kind in sorted(kinds, key=lambda kind: kind not in safe)
            }
            ask = phrase("drill.safety.ask", wind=wind_name(view.seat_wind(declared[0])))
            options = [Option(tile_name(kind)) for kind in kinds]
            return Question(view, ask, "all", options, list(map(tile_name, safe)), why)
    return None


def _would_be_furiten(view: View, opponent: int, kind: int) -> bool:
    """The engine follows the deal again, as if the opponent had waited on this kind since the riichi."""
    again = View(view.rules.replace(two_han_counters=0), view.seat)
    for event in view.events:
        again.see(event)
        if isinstance(event, Discarded) and event.riichi and event.seat == opponent:
            player_of(again, opponent).waits = 1 << kind
    return player_of(again, opponent).is_furiten()
