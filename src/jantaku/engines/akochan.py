"""akochan as an evaluator and a player. ``pipe_detailed`` values each move, and ``pipe`` gives only its choice."""

from dataclasses import replace
from math import inf

import msgspec

from jantaku.bots.protocol import Bot, EvaluatorBot
from jantaku.engines.child import Fault
from jantaku.engines.drivers import ViewDriver
from jantaku.engines.mjai_judges import MjaiJudge, Session
from jantaku.engines.mjai_process import Program, action_of, parsed
from jantaku.game import Action, View
from jantaku.records.mjai.message import Json


class _Review(msgspec.Struct):
    pt_exp_total: float | None = None  # absent where it plays by rule of thumb


class _Line(msgspec.Struct):
    """Up to two moves, such as a call and its discard."""

    moves: list[Json]
    review: _Review = msgspec.field(default_factory=_Review)


class Akochan(MjaiJudge):
    unit = "placement"  # expected points by place, as its tactics file sets them
    temperature = 1.0

    def values(self, session: Session, news: list[Json], view: View, legal: list[Action]) -> list[float]:
        for message in news:
            session.unsent.append(message)
            is_own = message.get("actor") == view.seat
            if message["type"] in (("tsumo",) if is_own else ("dahai", "kakan")):
                session.tell()
                session.last_answer = parsed(session.exchange(), list, "array")
        lines = _lines(session.last_answer)
        if view.phase == "call":
            # It chose the discard together with the call.
            lines = [_Line(line.moves[1:], line.review) for line in lines if _is_call(line.moves, news[-1])]
        found: dict[Action, float] = {}
        for line in lines:
            total = line.review.pt_exp_total
            if line.moves and (total is not None or not found):
                found.setdefault(_action(line.moves, view), total or 0.0)
                if total is None:
                    break
        if not found.keys() & legal:
            return [float(action.type == "ron") for action in legal]  # it has no opinion, bar taking a win
        return [found.get(action, -inf) for action in legal]


class AkochanBot(ViewDriver):
    def __init__(self, program: Program) -> None:
        self._judge = Akochan(program)

    def code_hash(self) -> str:
        return self._judge.program.code_hash()

    def new_bot(self, seed: int) -> Bot:
        self._judge.close()
        return EvaluatorBot(self._judge)

    def close(self) -> None:
        super().close()
        self._judge.close()


def _lines(answer: object) -> list[_Line]:
    """The best first."""
    assert isinstance(answer, list)
    is_plain = bool(answer) and isinstance(answer[0], dict) and "type" in answer[0]
    try:
        return msgspec.convert([{"moves": answer}] if is_plain else answer, list[_Line])
    except msgspec.ValidationError as error:
        raise Fault(f"gave an answer that cannot be read: {error}") from None


def _is_call(moves: list[Json], call: Json) -> bool:
    consumed = moves[0].get("consumed") if moves else None
    return isinstance(consumed, list) and sorted(map(str, consumed)) == sorted(call["consumed"])


def _action(moves: list[Json], view: View) -> Action:
    is_riichi = moves[0].get("type") == "reach" and len(moves) > 1
    return replace(action_of(moves[is_riichi], view, riichi=is_riichi), held=False)
