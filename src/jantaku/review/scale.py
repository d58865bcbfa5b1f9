"""How a judge's values become losses and grades. A move is flagged only where the judge is sure."""

from collections.abc import Sequence
from math import exp, floor, hypot, inf, log, log10
from typing import Literal, NamedTuple

from msgspec import Struct

from jantaku.bots.assessment import ActionEstimate

Grade = Literal["best", "fine", "slip", "mistake"]
SLIP, MISTAKE = 300, 1000  # points of the final result
SLIP_ODDS, MISTAKE_ODDS = 10, 100  # how many times more a judge of preferences likes its best move
_CLOSE_POINTS, _CLOSE_ODDS = 100, 3
_RESULT_SPREAD = 100_000  # about what lies between the first and the last final result


class Rating(NamedTuple):
    loss: float
    share: float  # of the judge's preference, among the legal actions
    grade: Grade
    is_close: bool


class Scale(Struct, frozen=True):
    """A loss is in points, or else it is the best move's percentage less this move's."""

    unit: Literal["points", "percent"] = "points"
    objective: tuple[float, ...] | None = None  # points by place, in place of the final result
    temperature: float = 1.0  # of the softmax that turns preferences into percentages

    @property
    def point(self) -> float:
        """What a point of the final result comes to."""
        return (self.objective[0] - self.objective[-1]) / _RESULT_SPREAD if self.objective else 1.0

    @property
    def digits(self) -> int:
        return 1 if self.unit == "percent" else max(floor(-log10(SLIP * self.point)) + 1, 0)

    def rounded(self, amount: float) -> float:
        return round(amount, self.digits + 1) if self.digits else round(amount)

    def format(self, amount: float) -> str:
        return f"{amount:,.{self.digits}f}".replace("-", "−") + "%" * (self.unit == "percent")

    def signed(self, amount: float) -> str:
        return "+" * (amount > 0) + self.format(amount) if round(amount, self.digits) else "0"

    def rate(self, estimates: Sequence[ActionEstimate]) -> list[Rating]:
        best = max(estimates, key=lambda one: one.value)
        gaps = [0.0 if one.value == best.value else best.value - one.value for one in estimates]
        softness = self.temperature if self.unit == "percent" else SLIP * self.point
        weights = [exp(-gap / softness) for gap in gaps]
        shares = [weight / sum(weights) for weight in weights]
        if self.unit == "percent":
            return [
                Rating(self.rounded(100 * (max(shares) - share)), share, *_by_odds(gap / softness))
                for gap, share in zip(gaps, shares, strict=True)
            ]
        # An action that the judge did not value is taken to be as bad as the worst that it did.
        worst = max(gap for gap in gaps if gap < inf)
        ratings = []
        for one, gap, share in zip(estimates, gaps, shares, strict=True):
            loss, margin = self.rounded(min(gap, worst)), hypot(best.error or 0, one.error or 0)
            graded = _by_points(loss / self.point, margin / self.point) if gap < inf else ("fine", False)
            ratings.append(Rating(loss, share, *graded))
        return ratings


def _by_points(loss: float, margin: float) -> tuple[Grade, bool]:
    if loss < max(SLIP, margin):
        return ("fine", loss < max(_CLOSE_POINTS, margin)) if loss else ("best", False)
    return "mistake" if loss >= max(MISTAKE, margin + SLIP) else "slip", False


def _by_odds(log_odds: float) -> tuple[Grade, bool]:
    if log_odds == inf:  # the judge did not value it
        return "fine", False
    if log_odds < log(SLIP_ODDS):
        return ("fine", log_odds < log(_CLOSE_ODDS)) if log_odds else ("best", False)
    return "mistake" if log_odds >= log(MISTAKE_ODDS) else "slip", False


def is_flagged(grade: Grade) -> bool:
    return grade in ("slip", "mistake")
