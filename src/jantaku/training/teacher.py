"""The expert's games, which the policy copies before it learns by itself.

The expert is slow, so a game is played once and kept as its values. Replaying it gives the networks' inputs.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from jantaku.bots.expert import Expert
from jantaku.bots.master.afterstates import ENDS_THE_DEAL
from jantaku.bots.master.features import Features
from jantaku.bots.master.network import Weights
from jantaku.bots.master.observation import DealTracker, Decision, Observations
from jantaku.bots.master.reading import reading_inputs
from jantaku.bots.master.shapes import Array
from jantaku.game import Game
from jantaku.game.internal import deal_of
from jantaku.rules import Rules
from jantaku.training.hidden import HiddenHands
from jantaku.training.samples import Samples, joined

_READING_SHARE = 0.5


class Demonstration(NamedTuple):
    rules: Rules
    seed: int
    values: Array  # of each legal action wherever there was a choice, less the best one's, all in one row


def demonstrate(rules: Rules, seed: int) -> Demonstration:
    game, expert, values = Game(rules, seed=seed), Expert(), []
    while not game.is_over:
        seat = game.waiting[0]
        legal, best = game.legal_actions(seat), 0
        if len(legal) > 1:
            own = np.array(expert.evaluate([(game.view(seat), legal)])[0])
            values.append((own - own.max()).astype(np.float32))
            best = int(values[-1].argmax())
        game.act(seat, legal[best])
    return Demonstration(rules, seed, np.concatenate(values))


def _replay(shown: Demonstration) -> Iterator[tuple[Decision, Array]]:
    game, values, deals = Game(shown.rules, seed=shown.seed), shown.values, 0
    while not game.is_over:
        if deals < len(game.walls):
            deals, seat = len(game.walls), game.waiting[0]
            start = len(game.events) - len(game.view(seat).events)
            tracker = DealTracker(deal_of(game).table, game.events, start)
        seat = game.waiting[0]
        legal, best = game.legal_actions(seat), 0
        if len(legal) > 1:
            own, values = values[: len(legal)], values[len(legal) :]
            if not any(action.type in ENDS_THE_DEAL for action in legal):
                yield Decision(tracker, seat, legal), own
            best = int(own.argmax())
        game.act(seat, legal[best])


def _lockstep(games: Sequence[Demonstration]) -> Iterator[tuple[list[Decision], Sequence[Array]]]:
    for players in (3, 4):
        replays = [_replay(game) for game in games if game.rules.players == players]
        while steps := [step for replay in replays for step in islice(replay, 1)]:
            yield [decision for decision, _ in steps], [values for _, values in steps]


def reading_samples(games: Sequence[Demonstration]) -> Samples:
    random, parts = np.random.default_rng(games[0].seed), []
    for decisions, _ in _lockstep(games):
        seen = Observations(decisions)
        parts.append(HiddenHands(seen).reading_samples(reading_inputs(seen), _READING_SHARE, random))
    return joined(parts)


def choice_samples(games: Sequence[Demonstration], weights: Weights) -> Samples:
    parts = []
    for decisions, values in _lockstep(games):
        features = Features(weights, decisions)
        after, starts = features.after, np.cumsum([0, *map(len, values)])
        rows = {
            "inputs": features.rows.astype(np.float16, order="C"),  # these are most of the memory
            "slots": after.slots,
            "values": np.concatenate(values)[starts[after.owners] + after.slots],
        }
        parts.append(Samples({"counts": np.bincount(after.owners), "context": features.context}, rows))
    return joined(parts)
