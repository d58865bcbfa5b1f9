"""Plays a round of deals with the policy, and works out each decision's advantage."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jantaku.bots import make_bot
from jantaku.bots.expert import Expert
from jantaku.bots.master.features import Features
from jantaku.bots.master.network import LOG_NOISE, Weights, score_rows
from jantaku.bots.master.observation import Decision
from jantaku.bots.master.policy import by_action, logits_of
from jantaku.bots.master.shapes import Array
from jantaku.bots.master.stakes import UNIT
from jantaku.training.deal import Deal, Start, lockstep
from jantaku.training.hidden import HiddenHands
from jantaku.training.samples import Samples, joined

# How often one seat of a deal is another player's. The first two are older policies.
_GUESTS = {"anchor": 0.1, "promoted": 0.15, "steady": 0.2, "novice": 0.03, "expert": 0.01}
_READING_SHARE = 0.12
# Of the later decisions' surprises, how much is credited to a decision: less is less noisy, but trusts the critic more.
_LAMBDAS = {"advantage": 0.6, "critic_advantage": 0.85, "trial_advantage": 0.95}
# Trials gather in a few seats, where the expert can reuse its work. There they are this share of the decisions that
# the policy is unsure of, and a fifth of it among the others.
_TRIAL_DEALS, _TRIAL_SHARE = 0.3, 0.4
DEALS_FROM_A_START = 4  # they share the work on its stakes
_LEAST_NOISE = 0.08
_POINTS_PER_LOGIT = 40  # roughly, once the policy has learned by itself


class Experience(NamedTuple):
    choices: Samples
    reading: Samples
    trials: Samples  # where a coin chose between the expert's best action and another; they fit the blend
    following: list[Start]


class _MixedDeal(Deal):
    def __init__(self, number: int, start: Start, random: np.random.Generator) -> None:
        self.number = number
        self.guest = random.choice([*_GUESTS, ""], p=[*_GUESTS.values(), 1 - sum(_GUESTS.values())])
        self.guest_seat = int(random.integers(start.rules.players)) if self.guest else -1
        self.trial_seat = int(random.integers(start.rules.players)) if random.random() < _TRIAL_DEALS else -1
        bots = {} if self.guest in ("anchor", "promoted", "") else {self.guest_seat: make_bot(self.guest)}
        super().__init__(start, int(random.integers(1 << 62)), bots)


def play_round(weights: Weights, promoted: Weights, starts: Sequence[Start], seed: Sequence[int]) -> Experience:
    """A few deals from each start. The game goes on from the first of them."""
    random = np.random.default_rng(seed)
    repeated = [start for start in starts for _ in range(DEALS_FROM_A_START)]
    deals = [_MixedDeal(number, start, random) for number, start in enumerate(repeated)]
    player = _Player(weights, promoted, random)
    for waiting, decisions in lockstep(deals):
        for deal, slot in zip(waiting, player.choose(waiting, decisions).tolist(), strict=True):
            deal.choose(slot)

    _credit(player.steps, deals)
    choices, trials = joined(player.steps), joined(player.trials)
    for name, source in (("advantage", "trial_advantage"), ("noise", "noise")):
        trials.columns[name] = choices.columns[source][choices.columns["is_trial"]]
    following = [deal.following() for deal in deals[::DEALS_FROM_A_START]]
    return Experience(choices, joined(player.reading), trials, following)


def log_softmax(logits: Array) -> Array:
    shifted = logits - logits.max(-1, keepdims=True)
    logarithms: Array = shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))
    return logarithms


class _Player:
    """Chooses for every seat that is no bot, and keeps what it saw."""

    def __init__(self, weights: Weights, promoted: Weights, random: np.random.Generator) -> None:
        self._weights, self._promoted, self._random = weights, promoted, random
        self._expert = Expert()
        self.steps: list[Samples] = []
        self.reading: list[Samples] = []
        self.trials: list[Samples] = []

    def choose(self, deals: list[_MixedDeal], decisions: list[Decision]) -> Array:
        """Each decision's place in its legal actions."""
        weights, random = self._weights, self._random
        features = Features(weights, decisions)
        after, context, inputs = features.after, features.context, np.ascontiguousarray(features.rows)
        seats = np.array([decision.seat for decision in decisions])
        is_guest = seats == [deal.guest_seat for deal in deals]
        is_promoted = (is_guest & [deal.guest == "promoted" for deal in deals])[after.owners]
        anchor = logits_of(weights, features, "anchor")
        logits = np.where(is_guest[after.owners], anchor, logits_of(weights, features))
        older = score_rows(self._promoted, "policy", inputs[is_promoted], context, after.owners[is_promoted])
        logits[is_promoted] = older[:, 0]

        by_slot, rows = by_action(after, logits)
        log_chances = log_softmax(by_slot)
        slots: Array = (log_chances + random.gumbel(size=log_chances.shape)).argmax(1)
        is_unsure = log_chances.max(1) < np.log(0.9)
        is_trial = ~is_guest & (seats == [deal.trial_seat for deal in deals])
        is_trial &= random.random(len(deals)) < _TRIAL_SHARE * np.where(is_unsure, 1, 0.2)
        for nth in np.flatnonzero(is_trial):
            pair, values = self._trial_pair(deals[nth], decisions[nth], log_chances[nth])
            slots[nth] = pair[0]
            trial = {"inputs": inputs[rows[nth, pair]], "context": context[nth], "searched": values}
            self.trials.append(Samples({name: array[None].astype(np.float16) for name, array in trial.items()}))

        chances = np.zeros(len(inputs), np.float32)
        chances[rows[rows >= 0]] = np.exp(log_chances[rows >= 0])
        hidden, every = HiddenHands(features.seen), np.arange(len(deals))
        self.reading.append(hidden.reading_samples(features.reading_inputs, _READING_SHARE, random))
        mean_inputs = np.add.reduceat(features.rows.T * chances, after.firsts, 1).T
        critic_context = np.hstack([context, hidden.oracle(features, chances)])
        value, log_noise = score_rows(weights, "critic", mean_inputs, critic_context).T
        columns = {
            "counts": np.bincount(after.owners),
            "player": 4 * np.array([deal.number for deal in deals]) + seats,
            "is_own": ~is_guest & ~is_trial,  # the policy chose
            "is_trial": is_trial,
            "slot": slots,
            "log_chance": log_chances[every, slots],
            "chosen_inputs": inputs[rows[every, slots]],
            "mean_inputs": mean_inputs,
            "critic_context": critic_context,
            "value": value,
            "noise": np.exp(log_noise + LOG_NOISE).clip(_LEAST_NOISE),
        }
        self.steps.append(Samples(columns, {"inputs": inputs, "slots": after.slots, "anchor": anchor}))
        return slots

    def _trial_pair(self, deal: Deal, decision: Decision, log_chances: Array) -> tuple[Array, Array]:
        """The expert's best action and a rival, in random order, with the expert's values less the best."""
        random, legal = self._random, decision.legal
        values = np.array(self._expert.evaluate([(deal.game.view(decision.seat), legal)])[0])
        best, values = values.argmax(), values - values.max()
        # Most is learned from an action that search and policy value differently, and that one of them likes.
        liked = _POINTS_PER_LOGIT * (log_chances[: len(legal)] - log_chances[best])
        appeal = 2 * np.log(abs(values - liked) + 10) + np.maximum(values, liked) / 250
        appeal[best] = -np.inf
        pair = random.permutation([best, (appeal + random.gumbel(size=len(legal))).argmax()])
        return pair, values[pair].clip(-60_000)  # within a 16-bit float


def _credit(steps: list[Samples], deals: list[_MixedDeal]) -> None:
    """Adds to each step how its deals ended, and each decision's advantage by generalized advantage estimation."""
    rewards, win_points = np.zeros((2, len(deals), 4), np.float32)
    for deal in deals:
        rewards[deal.number, : deal.start.rules.players] = deal.rewards()
        for win in deal.ending().wins:
            win_points[deal.number, win.seat] = win.score.points
    next_value, later = rewards.ravel() / UNIT, np.zeros((len(_LAMBDAS), rewards.size), np.float32)
    lambdas = np.array(list(_LAMBDAS.values()))[:, None]
    for step in reversed(steps):
        player, value = step.columns["player"], step.columns["value"]
        later[:, player] = next_value[player] - value + lambdas * later[:, player]
        next_value[player] = value
        step.columns.update(zip(_LAMBDAS, later[:, player], strict=True))
        step.columns["win_points"] = win_points.ravel()[player] / UNIT
