"""Mortal, or any MJAI bot, as an evaluator. Its values are the Q-values in its replies, or else just its choice."""

from dataclasses import replace
from math import inf, isfinite

import msgspec

from jantaku.engines.child import Fault
from jantaku.engines.mjai_judges import MjaiJudge, Session
from jantaku.engines.mjai_process import action_of
from jantaku.game import Action, View
from jantaku.records.mjai.message import Json
from jantaku.tiles import is_red, kind_of

# Bits 0 to 36 are discards. Chi takes three bits: the claimed tile is low, middle or high.
_KANS = ("daiminkan", "ankan", "kakan")
_FOUR = {"riichi": 37, "chi": 38, "pon": 41, **dict.fromkeys(_KANS, 42), "tsumo": 43, "ron": 43}
_FOUR |= {"nine-terminals": 44, "pass": 45}
_THREE = {"riichi": 37, "pon": 38, **dict.fromkeys(_KANS, 39), "north": 40, "tsumo": 41, "ron": 41}
_THREE |= {"nine-terminals": 42, "pass": 43}
_TIE_BREAK = 1e-6  # a call has one bit whether or not it uses a red five, and Mortal would use it


class _Meta(msgspec.Struct):
    mask_bits: int = 0
    q_values: list[float] = []  # one for each set bit, the lowest first
    kan_select: "_Meta | None" = None  # its bits are kinds

    def by_bit(self) -> dict[int, float]:
        bits = [bit for bit in range(64) if self.mask_bits >> bit & 1]
        if len(bits) != len(self.q_values) or not all(map(isfinite, self.q_values)):
            raise Fault(f"gave {len(self.q_values)} q_values for {len(bits)} mask_bits, or one that is not finite")
        return dict(zip(bits, self.q_values, strict=True))


class Mortal(MjaiJudge):
    unit = "preference"
    temperature = 0.1  # as mjai-reviewer shows Q-values

    def values(self, session: Session, news: list[Json], view: View, legal: list[Action]) -> list[float]:
        session.unsent += [*(message | {"can_act": False} for message in news[:-1]), news[-1]]
        session.add_hints(view, legal)
        reply = session.send(is_question=True)
        meta = _meta_of(reply)
        wants_riichi = reply.get("type") == "reach"
        second: Json = {}
        if wants_riichi or (meta.mask_bits >> _FOUR["riichi"] & 1 and any(each.type == "riichi" for each in legal)):
            # If the player does not declare, the next question begins the deal again.
            session.told.append({"type": "reach", "actor": view.seat})
            second = session.ask_riichi_discard(view, legal)
        choice = replace(action_of(second if wants_riichi else reply, view, riichi=wants_riichi), held=False)
        if not meta.q_values:
            if choice not in legal:
                raise Fault(f"chose {choice}, which is not legal here")
            self.unit = "choice"
            return [float(action == choice) for action in legal]

        self.unit = Mortal.unit
        first = meta.by_bit()
        tiles = _shortfalls(_meta_of(second)) or ({action_of(second, view, riichi=True).tile: 0.0} if second else {})
        kinds = _shortfalls(meta.kan_select or _Meta())
        values = [_value(action, view.rules.players, first, tiles, kinds) for action in legal]
        if max(values) == -inf:
            raise Fault(f"answered {choice}, and valued none of the legal actions")
        return values


def _meta_of(reply: Json) -> _Meta:
    """Other bots put what they like in ``meta``."""
    meta = reply.get("meta")
    try:
        return msgspec.convert(meta, _Meta) if isinstance(meta, dict) and "q_values" in meta else _Meta()
    except msgspec.ValidationError as error:
        raise Fault(f"gave a meta that cannot be read: {error}") from None


def _shortfalls(meta: _Meta) -> dict[int, float]:
    """How far each of a second question's answers is below the best of them."""
    values = meta.by_bit()
    return {bit: value - max(values.values()) for bit, value in values.items()}


def _value(
    action: Action, players: int, first: dict[int, float], tiles: dict[int, float], kinds: dict[int, float]
) -> float:
    """Minus infinity where Mortal did not consider the action. A riichi's tile and a kan's kind are second answers."""
    if action.type == "discard":
        return first.get(action.tile, -inf)
    bit = (_FOUR if players == 4 else _THREE)[action.type]
    if action.type == "chi":
        bit += sum(kind_of(own) < kind_of(action.tile) for own in action.tiles)
    value = first.get(bit, -inf)
    if action.type == "riichi":
        return value + tiles.get(action.tile, -inf)
    if action.type in ("ankan", "kakan") and kinds:
        return value + kinds.get(kind_of(action.tile), -inf)
    if action.type in ("chi", "pon") and not any(map(is_red, action.tiles)):
        return value - _TIE_BREAK
    return value
