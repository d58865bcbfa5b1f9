"""The expert's games, which the policy copies before it learns by itself.

The expert is slow, so a game is played once and kept as its values. Replaying it gives the networks' inputs.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from jantaku.bots.expert import Expert
from jantaku.bots.master.endings import stakes_at
from jantaku.bots.master.features import Features
from jantaku.bots.master.network import Array, Weights
from jantaku.bots.master.reading import Decision, reading_inputs
from jantaku.bots.master.tracker import DealTracker
from jantaku.game import Game
from jantaku.game.internal import deal_of
from jantaku.rules import Rules
from jantaku.training import hidden
from jantaku.training.deal import ENDINGS
from jantaku.training.samples import Samples, joined

_READING_SHARE = 0.5
_RIVALS = 4  # of the expert's best action, at each decision
_CLOSE = 0.01  # in the stakes' unit: the closer a rival, the more it counts, down to this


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
            tracker = DealTracker(deal_of(game).table, game.events, start, stakes_at(game.rules, game.position, ()))
        seat = game.waiting[0]
        legal, best = game.legal_actions(seat), 0
        if len(legal) > 1:
            own, values = values[: len(legal)], values[len(legal) :]
            if not any(action.type in ENDINGS for action in legal):
                yield (tracker, seat, legal), own
            best = int(own.argmax())
        game.act(seat, legal[best])


def _lockstep(games: Sequence[Demonstration]) -> Iterator[tuple[list[Decision], Sequence[Array]]]:
    replays = list(map(_replay, games))
    while steps := [step for replay in replays for step in islice(replay, 1)]:
        yield [decision for decision, _ in steps], [values for _, values in steps]


def reading_samples(games: Sequence[Demonstration]) -> Samples:
    random = np.random.default_rng(games[0].seed)
    batches = (decisions for decisions, _ in _lockstep(games))
    return joined([hidden.reading_samples(each, reading_inputs(each), _READING_SHARE, random) for each in batches])


def comparisons(games: Sequence[Demonstration], weights: Weights) -> Samples:
    """Like the trials of self-play, with the expert's gaps for the true ones."""
    random, parts = np.random.default_rng(games[0].seed), []
    for decisions, values in _lockstep(games):
        features = Features(weights, decisions)
        # The expert's discard after a call is not kept, so the policy's stands for it.
        rows = features.by_action(features.policy_values(weights))[1]
        losses = np.full(rows.shape, np.inf, np.float32)
        for own, shown, scale in zip(losses, values, features.scales(), strict=True):
            own[: len(shown)] = -shown / scale
        every, best = np.arange(len(rows)), losses.argmin(1)
        appeal = random.gumbel(size=rows.shape) - np.log(losses + _CLOSE)
        appeal[every, best] = -np.inf
        rivals = np.argsort(-appeal)[:, :_RIVALS]
        owners, nths = np.nonzero(np.isfinite(appeal[every[:, None], rivals]))
        rivals = rivals[owners, nths]
        inputs = {"row": features.rows[rows[owners, best[owners]]], "other": features.rows[rows[owners, rivals]]}
        inputs["context"], gaps = features.context[owners], losses[owners, rivals]
        parts.append(
            {name: array.astype(np.float16) for name, array in inputs.items()} | {"gap": gaps, "noise": gaps + _CLOSE}
        )
    return joined(parts)
