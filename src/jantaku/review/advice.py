"""Advice on one position. It is given only a seat's view, so hidden tiles cannot sway it."""

from functools import cache

from msgspec import Struct

from jantaku.analysis.places import PlaceStakes, deals_left, place_stakes
from jantaku.game import Action, View
from jantaku.review.choices import Choice, Figures, Threat
from jantaku.review.judge import Judge, Opinions, make_judge
from jantaku.review.reasons import Category, Comparison, Side, explain
from jantaku.review.scale import Rating, Scale, is_flagged
from jantaku.review.words import Phrase

LAST_DEALS = 2  # in which places are spelt out
_RIVALS = 3  # runners-up that a hint may be set beside


class SecondOpinion(Struct):
    """The default judge's, where it would not make the best move of the judge that was chosen."""

    judge: str
    best: str
    gap: str  # what it thinks that the other judge's move loses


class Advice(Struct):
    reason: Phrase  # why the first choice is the best
    category: Category
    rival: str | None  # the action that the reason sets the best beside
    choices: list[Choice]  # one for each legal action, the best first
    threats: list[Threat]  # by opponent, in turn order
    stakes: PlaceStakes | None  # in the last deals
    judge: str
    scale: Scale
    second: SecondOpinion | None

    def choice(self, action: str) -> Choice:
        return next(one for one in self.choices if one.action == action)


def advise(
    view: View, legal: list[Action], played: Action | None = None, judge: Judge | None = None, is_brief: bool = False
) -> Advice:
    """The reason sets the best choice beside the one `played`, or else beside a runner-up.

    Among choices that are worth the same, `played` comes first, and then the second judge's favourite.
    If `is_brief`, there are only the choices that the advice speaks of.
    """
    judge = judge or make_judge()
    return advice_from(view, played, judge, judge.opinions([(view, legal)])[0], is_brief)


def advice_from(view: View, played: Action | None, judge: Judge, opinions: Opinions, is_brief: bool) -> Advice:
    own, assessment = opinions
    legal = [one.action for one in own.actions]
    ratings, seconds = judge.scale.rate(own.actions), judge.in_points.scale.rate(assessment.actions)
    if judge.only_chooses:
        ratings = list(map(_seconded, ratings, seconds))
    figures = Figures(view, assessment)

    @cache
    def side(nth: int) -> Side:
        return Side(*figures.choice(assessment.actions[nth], ratings[nth]))

    def rank(nth: int) -> tuple[bool, bool, float, float]:
        is_best = ratings[nth].grade == "best"
        return not is_best, is_best and legal[nth] != played, -own.actions[nth].value, seconds[nth].loss

    best, *others = order = sorted(range(len(legal)), key=rank)
    stakes = place_stakes(view) if deals_left(view) <= LAST_DEALS else None
    rivals = [nth for nth in others if legal[nth] == played]
    rivals = rivals or [nth for nth in others if ratings[nth].grade != "best"][:_RIVALS] or others[:1]
    reason, category, rival = explain(
        Comparison(view, side(best), side(nth), figures.threats, stakes) for nth in rivals
    )

    second, spoken_of = None, {str(legal[best]), rival}
    if judge.second and seconds[best].loss:
        favourite = str(legal[min(order, key=lambda nth: seconds[nth].loss)])
        second = SecondOpinion(judge.second.name, favourite, judge.second.scale.format(seconds[best].loss))
        spoken_of.add(favourite)
    choices = [side(nth).choice for nth in order if not is_brief or str(legal[nth]) in spoken_of]
    return Advice(reason, category, rival, choices, figures.threats, stakes, judge.name, judge.scale, second)


def _seconded(own: Rating, second: Rating) -> Rating:
    """A bot that only chooses cannot say how sure it is, so the second judge has to be."""
    if own.grade == "best":
        return own
    return own._replace(grade=second.grade if is_flagged(second.grade) else "fine")
