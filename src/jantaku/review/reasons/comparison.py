"""Two moves side by side, and every figure that a reason may quote of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from jantaku.analysis import MoveFacts, PlaceStakes
from jantaku.analysis.efficiency import connections
from jantaku.analysis.places import deals_left
from jantaku.game import Action, View
from jantaku.review.choices import FAINT_WIN, Choice, Threat, shown_tiles
from jantaku.review.scale import is_flagged
from jantaku.review.words import Phrase, Value, marked, percent, phrase
from jantaku.tiles import HIDDEN, kind_of

Category = Literal[
    "efficiency",
    "value",
    "should-fold",
    "should-push",
    "safer-tile",
    "should-call",
    "should-not-call",
    "should-riichi",
    "should-not-riichi",
    "kan",
    "win",
]

THREAT = 0.25  # an opponent's chance to be ready
FELT_RISK = 0.005  # a smaller difference in danger is no reason
_PUSH_RISK = 0.02  # a tile this much more dangerous is a push
# Rough sizes in points, only to tell which of danger, speed and value parts two moves most
_USUAL_WIN, _DORA, _SWING = 5000, 2000, 2000


class Reason(NamedTuple):
    """The sentence ``why.KEY``. A rule yields it only where it is true of the two moves."""

    key: str
    cause: Category = "efficiency"
    values: dict[str, Value] | None = None  # beyond the comparison's own figures


@dataclass
class Side:
    choice: Choice
    facts: MoveFacts

    def __post_init__(self) -> None:
        choice = self.choice
        self.type, self.shanten, self.outs, self.tile = choice.type, choice.shanten, choice.outs, self.facts.discard
        self.win, self.risk = choice.win or 0.0, choice.risk or 0.0

    @cached_property
    def rons(self) -> list[int]:
        """The points of each wait that has a yaku, the least first."""
        return sorted(wait.ron for wait in self.facts.waits if wait.ron)

    @property
    def can_hardly_win(self) -> bool:
        return self.choice.win is not None and self.win < FAINT_WIN and not self.choice.points

    def chance(self, nth: int) -> float:
        return self.choice.dangers[nth].chance if self.choice.dangers else 0.0


class Comparison:
    def __init__(self, view: View, good: Side, bad: Side, threats: list[Threat], stakes: PlaceStakes | None) -> None:
        self.view, self.good, self.bad, self.threats, self.stakes = view, good, bad, threats, stakes
        self.is_last_deal = deals_left(view) == 1
        saved = [(bad.chance(nth) - good.chance(nth)) * (one.points + _SWING) for nth, one in enumerate(threats)]
        self._nth = saved.index(max(saved, key=abs if sum(saved) < 0 else float)) if saved else 0
        # The opponent on whom the difference in danger mostly turns
        self.threat = threats[self._nth] if threats else None
        self.saved = bad.chance(self._nth) - good.chance(self._nth)

        self.safety_gain = sum(saved)
        self.speed_gain = (good.win - bad.win) * ((good.choice.points or _USUAL_WIN) + _SWING)
        if good.choice.points and bad.choice.points:
            self.value_gain = (good.choice.points - bad.choice.points) * good.win
        else:
            self.value_gain = (good.facts.dora - bad.facts.dora) * _DORA * good.win

    @property
    def is_threatened(self) -> bool:
        return self.threat is not None and self.threat.ready >= THREAT

    @property
    def readiest(self) -> Threat | None:
        """The opponent who is most likely to be in tenpai."""
        return max(self.threats, key=lambda one: one.ready, default=None)

    @property
    def is_push(self) -> bool:
        return self.is_threatened and self.good.risk - self.bad.risk >= _PUSH_RISK

    @property
    def is_flagged(self) -> bool:
        return is_flagged(self.bad.choice.grade)

    @property
    def are_two_discards(self) -> bool:
        good, bad = self.good, self.bad
        return {good.type, bad.type} <= {"discard", "riichi"} and good.tile != bad.tile

    def chance(self, side: Side) -> float:
        """That it deals in to `threat`."""
        return side.chance(self._nth)

    def links(self, side: Side) -> int:
        return connections(side.tile, self.view.unseen())

    def figure(self, name: str) -> Value | None:
        """A name that ends in 2 is the worse move's. None where the judge does not know it."""
        side = self.bad if name.endswith("2") else self.good
        choice, threat = side.choice, self.threat
        match name.removesuffix("2"):
            case "move":
                return move_phrase(side.facts.action)
            case "tile" if side.tile != HIDDEN:
                return marked([side.tile])
            case "shanten":
                return stage_phrase(side.shanten)
            case "outs":
                return side.outs
            case "useful":
                return phrase("coach.outs" if side.shanten else "coach.waits", count=side.outs)
            case "next":
                return f"{side.facts.next_outs:.1f}"
            case "links":
                return self.links(side)
            case "copies":
                return self.view.unseen()[kind_of(side.tile)]
            case "win" if choice.win is not None:
                return percent(choice.win)
            case "points" if choice.points:
                return f"{choice.points:,}"
            case "ron" if side.rons:
                return "–".join(f"{points:,}" for points in dict.fromkeys([side.rons[0], side.rons[-1]]))
            case "risk" if choice.risk is not None:
                return percent(choice.risk)
            case "chance" if threat:
                return percent(self.chance(side))
            case "sign" if choice.dangers:
                why = choice.dangers[self._nth].why
                return "" if why in ("open", "honour") else phrase("sign", why=phrase(f"danger.{why}"))
            case "who" if threat:
                return threat_phrase(threat)
            case "cost" if threat:
                return f"{threat.points:,}"
            case "left":
                return self.view.tiles_left
            case "place" if self.stakes:
                return phrase(f"place.{self.stakes.place}")
        return None


def move_phrase(action: Action) -> Phrase:
    return phrase(f"move.{action.type}", tiles=marked(shown_tiles(action)))


def stage_phrase(shanten: int) -> Phrase:
    return phrase("stage.shanten", count=shanten) if shanten else phrase("stage.tenpai")


def threat_phrase(threat: Threat) -> Phrase:
    return phrase(f"who.{threat.stance}", seat=phrase(f"seat.{threat.wind}"))
