"""How many han and fu is a win worth?"""

from random import Random

from jantaku.game import View
from jantaku.game.internal import player_of, table_of
from jantaku.learning.drills.question import Option, Question, decisions, wind_name
from jantaku.review.words import marked, phrase
from jantaku.rules import Rules
from jantaku.scoring.result import Score
from jantaku.tiles import HIDDEN

_HAN = (1, 2, 3, 4)  # with more, the fu change nothing
_FU = (20, 25, 30, 40, 50, 60, 70)
# These depend on the moment of the win, which the question would have to give away.
_OF_THE_MOMENT = {"ippatsu", "double-riichi", "haitei", "houtei", "rinshan", "chankan", "renhou"}


def question(rules: Rules, random: Random) -> Question | None:
    """The view is the winner's, just before the win."""
    for game, seat in decisions(rules, random):
        win = next((one for one in game.legal_actions(seat) if one.type in ("ron", "tsumo")), None)
        if win is None:
            continue
        view = game.view(seat)
        table = table_of(view)
        score = table.score_current_win(player_of(view), [], table.minimum_han)
        if score and score.han in _HAN and score.fu in _FU and not _OF_THE_MOMENT & dict(score.yaku).keys():
            return _asked(view, win.type, score)
    return None


def _asked(view: View, how: str, score: Score) -> Question:
    ask = phrase(
        f"drill.counting.{how}",
        tile=marked([view.drawn() if how == "tsumo" else view.offer]),
        riichi=phrase("drill.counting.riichi" if view.in_riichi() else "drill.counting.no-riichi"),
        seat=wind_name(view.seat_wind()),
        round=wind_name(view.round_wind),
        dora=marked(view.dora),
    )
    options = [Option(f"{han} han", phrase("han", count=han)) for han in _HAN]
    options += [Option(f"{fu} fu", phrase("fu", count=fu), 1) for fu in _FU]
    parts = [(phrase(f"yaku.{name}"), HIDDEN, phrase("han", count=han)) for name, han in score.yaku]
    parts += [(phrase(f"fu.{name}"), tile, phrase("fu", count=fu)) for name, fu, tile in score.fu_items]
    lines = [phrase("drill.counting.total", han=score.han, fu=score.fu, points=f"{score.points:,}")]
    lines += [
        phrase("drill.counting.part", name=name, tile="" if tile == HIDDEN else marked([tile]), worth=worth)
        for name, tile, worth in parts
    ]
    why = {f"line {nth}": line for nth, line in enumerate(lines)}
    return Question(view, ask, "each", options, [f"{score.han} han", f"{score.fu} fu"], why)
