"""The coach: what a judge makes of a position or of a whole game, and why. Any evaluator can be the judge.

None of these names is public. Other programs use ``jantaku review --json``.
"""

from jantaku.review.advice import Advice, advise
from jantaku.review.game import DealReview, Decision, Review, review, review_deal
from jantaku.review.judge import DEFAULT_JUDGE, Judge, make_judge, open_judge, parse_objective
from jantaku.review.reasons import CATEGORIES
from jantaku.review.words import LANGUAGES, Words

__all__ = [
    "CATEGORIES",
    "DEFAULT_JUDGE",
    "LANGUAGES",
    "Advice",
    "DealReview",
    "Decision",
    "Judge",
    "Review",
    "Words",
    "advise",
    "make_judge",
    "open_judge",
    "parse_objective",
    "review",
    "review_deal",
]
