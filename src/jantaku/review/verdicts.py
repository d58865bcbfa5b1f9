"""The verdicts in an mjai-reviewer report, Mortal's or akochan's, as the judge of that report's own game."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf

from jantaku.bots.protocol import EvaluatorError, Positions
from jantaku.game import Action, View
from jantaku.game.events import Event
from jantaku.records import Record, RecordError
from jantaku.records.mjai import read_action
from jantaku.records.mjai.message import TILE_NAMES
from jantaku.records.report import Choice, Move, Verdict
from jantaku.review.game import moves_of
from jantaku.review.judge import Judge, make_judge
from jantaku.tiles import HIDDEN, kind_of

REPORT = "report"  # as the name of a judge
_TEMPERATURE = 0.1  # mjai-reviewer's own
_REACH = Action("riichi")  # before its tile is chosen


def has_verdicts(record: Record, seat: int) -> bool:
    return record.report is not None and record.report.seat == seat and any(record.report.deals)


def report_judge(record: Record) -> Judge:
    evaluator = ReportEvaluator(record)
    return make_judge(evaluator, name=evaluator.report.engine[:40])


class ReportEvaluator:
    """It knows only the positions that the report's seat met, and finds each by its deal and its number of events."""

    def __init__(self, record: Record) -> None:
        assert record.report
        self.report, self._record = record.report, record
        is_akochan = self.report.engine.lower() == "akochan" and record.rules.players == 4
        self.unit = "placement" if is_akochan else "preference"
        self.temperature = max(self.report.temperature or 0, 0) or _TEMPERATURE
        self._deals: dict[Event, dict[int, dict[Action, float]]] = {}

    def has_verdict(self, view: View) -> bool:
        return self._values(view) is not None

    def evaluate(self, positions: Positions) -> list[list[float]]:
        rows = []
        for view, legal in positions:
            if (values := self._values(view)) is None:
                raise EvaluatorError("the report has no verdict on this position")
            rows.append([values.get(action, -inf) for action in legal])
        return rows

    def _values(self, view: View) -> dict[Action, float] | None:
        start = view.events[0]
        if start not in self._deals:
            self._deals[start] = {}
            for number, verdicts in enumerate(self.report.deals[: len(self._record.deals)]):
                if self._record.deals[number].start.position == getattr(start, "position", None):
                    self._deals[start] |= self._matched(number, verdicts, start)
        return self._deals[start].get(len(view.events))

    def _matched(self, number: int, verdicts: list[Verdict], start: Event) -> dict[int, dict[Action, float]]:
        """A verdict that fits no move is passed over: the report also has claims that another seat's claim beat."""
        found, at = {}, 0
        for move in moves_of(self._record, number, self.report.seat):
            view, played = move.game.view(move.seat), replace(move.action, held=False)
            nth = next((nth for nth in range(at, len(verdicts)) if _fits(verdicts[nth], view, played)), None)
            if nth is None or view.events[0] != start:
                continue
            at = nth + 1
            discards = verdicts[at].choices if at < len(verdicts) and verdicts[at].after_riichi else []
            values = _values_of(verdicts[nth].choices, discards, view, move.legal, played)
            if played in values:
                found[len(view.events)] = values
        return found


def _fits(verdict: Verdict, view: View, played: Action) -> bool:
    if verdict.after_riichi or verdict.tiles_left not in (None, view.tiles_left):
        return False
    if view.offer != HIDDEN and (
        verdict.last_actor not in (None, view.turn) or verdict.tile not in ("", TILE_NAMES[view.offer])
    ):
        return False
    return _action(verdict.actual, view) == (_REACH if played.type == "riichi" else played)


def _values_of(
    choices: list[Choice], discards: list[Choice], view: View, legal: list[Action], played: Action
) -> dict[Action, float]:
    values = _read(choices, view)
    if (reach := values.pop(_REACH, None)) is not None:
        # Its best discard gets the riichi's value. Where no riichi was declared, the best of them as a plain discard.
        riichis = [action for action in legal if action.type == "riichi"]
        after = {replace(action, type="riichi"): value for action, value in _read(discards, view).items()}
        if not after.keys() & riichis and riichis:
            widest = max(riichis, key=lambda one: (one == played, values.get(Action("discard", one.tile), -inf)))
            after = {widest: 0.0}
        values |= {action: reach + value - max(after.values()) for action, value in after.items()}
    if played not in values and played.type in ("chi", "pon"):
        # Mortal knows one way of each call, which uses any red five.
        for action in [one for one in values if _kinds(one) == _kinds(played)][:1]:
            values[played] = values.pop(action)
    return {action: value for action, value in values.items() if action in legal}


def _read(choices: Iterable[Choice], view: View) -> dict[Action, float]:
    values: dict[Action, float] = {}
    for choice in choices:
        if action := _action(choice.action, view):
            values[action] = max(choice.value, values.get(action, -inf))
    return values


def _action(move: Move, view: View) -> Action | None:
    if move.get("type") == "reach":
        return _REACH
    try:
        return replace(read_action({**move, "target": None}, view), held=False)
    except RecordError:
        return None


def _kinds(action: Action) -> tuple[str, list[int]]:
    return action.type, list(map(kind_of, action.tiles))
