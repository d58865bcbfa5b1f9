"""Plays a round of deals with the policy, and finds what each choice was worth.

At most decisions a coin chooses between the policy's best action and a rival. Whatever else is true of the position,
what follows is then on average better or worse by half the gap between the two. The policy learns those gaps.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jantaku.bots import make_bot
from jantaku.bots.master import network
from jantaku.bots.master.features import Features
from jantaku.bots.master.network import Array, Weights
from jantaku.training.deal import Deal, Start, lockstep
from jantaku.training.hidden import reading_samples
from jantaku.training.samples import Samples, joined

_OLDER = "older"
_GUESTS = {_OLDER: 0.06, "steady": 0.05, "novice": 0.01, "expert": 0.002}  # how often one seat of a deal is theirs
_READING_SHARE = 0.08
# Of each later turn's surprise, how much is credited to a decision: less is less noisy, but trusts the critic more.
_LAMBDA = 0.78
_LOUD = 0.4  # a surprise with this much noise is credited half as much again: the luck of a riichi, above all
# A rival is tried mostly within this share of the decision's noise from the best; twice that if it is of another sort.
_REACH = 0.07
_NO_TRIAL = 0.6  # the weight of trying no rival, where an equal one has 1
_LEAST_NOISE = 0.04
# The critic learns from all positions and not only from pairs, so its own gap is a second opinion, with other errors.
_CRITIC_SHARE = 0.42


class Experience(NamedTuple):
    choices: Samples
    trials: Samples  # `choice` says which of the choices each was
    reading: Samples
    following: list[Start]


class _MixedDeal(Deal):
    def __init__(self, number: int, start: Start, guest: str, seed: int) -> None:
        self.number = number
        seat = seed % start.rules.players
        self.older_seat = seat if guest == _OLDER else -1
        super().__init__(start, seed, {seat: make_bot(guest)} if guest not in (_OLDER, "") else {})


def play_round(
    weights: Weights, older: Weights, starts: Sequence[Start], repeats: int, seed: Sequence[int]
) -> Experience:
    """Some deals from each start, which share the work on its stakes. The game goes on from the first of them."""
    random, count = np.random.default_rng(seed), len(starts) * repeats
    guests = random.choice([*_GUESTS, ""], count, p=[*_GUESTS.values(), 1 - sum(_GUESTS.values())]).tolist()
    seeds = random.integers(1 << 62, size=count).tolist()
    deals = (_MixedDeal(number, starts[number // repeats], guests[number], seeds[number]) for number in range(count))
    player, following = _Player(weights, older, random), list(starts)
    rewards, win_points = np.zeros((2, count, 4), np.float32)
    for waiting, ended in lockstep(deals):
        for deal in ended:
            for seat, (result, stakes) in enumerate(zip(deal.results(), deal.tracker.stakes, strict=True)):
                rewards[deal.number, seat] = (result - stakes.passive) / stakes.scale
            for win in deal.ending().wins:
                win_points[deal.number, win.seat] = win.score.points / network.POINTS
            if deal.number % repeats == 0:
                following[deal.number // repeats] = deal.following()
        if waiting:
            for deal, slot in zip(waiting, player.choose(waiting).tolist(), strict=True):
                deal.choose(slot)

    _credit(player.steps, rewards.ravel())
    steps = joined(player.steps)
    choices = {name: steps[name] for name in ("row", "context", "noise", "value")}
    choices |= {"surprise": steps["value"] - steps["best"], "win_points": win_points.ravel()[steps["player"]]}
    # A gap is the taken action's value less the other's. A trial is expected to lose half of what its rival would.
    gaps = 2 * choices["surprise"] + steps["rival_loss"]
    gaps += _CRITIC_SHARE * (steps["critic_gap"] - gaps)
    tried = np.flatnonzero(steps["is_trial"])
    trials = {"choice": tried, "other": np.concatenate(player.others), "gap": gaps[tried]}
    return Experience(choices, trials, joined(player.reading), following)


class _Player:
    """Chooses for every seat that is no bot, and keeps what it saw."""

    def __init__(self, weights: Weights, older: Weights, random: np.random.Generator) -> None:
        self._weights, self._older, self._random = weights, older, random
        self.steps: list[Samples] = []
        self.others: list[Array] = []  # each trial's afterstate that was not taken
        self.reading: list[Samples] = []

    def choose(self, deals: list[_MixedDeal]) -> Array:
        """Each decision's place in its legal actions."""
        decisions, every = [deal.decision for deal in deals], np.arange(len(deals))
        features = Features(self._weights, decisions)
        self.reading.append(reading_samples(decisions, features.reading_inputs, _READING_SHARE, self._random))
        seats = np.array([seat for _, seat, _ in decisions])
        is_own = seats != [deal.older_seat for deal in deals]
        values, rows = features.by_action(self._values(features, is_own))
        best, losses = values.argmax(1), values.max(1, keepdims=True) - values
        # The noise decides how much a trial counts. It must rest on what the seat sees: if it knew who was ready, the
        # trials that deal in would count least, and the policy would learn to push.
        outcomes = network.critic(self._weights, features.rows[rows[every, best]], features.context)
        noise = np.exp(outcomes[network.LOG_NOISE]).clip(_LEAST_NOISE)

        sorts = (features.moves * 16 + features.shanten)[rows]
        reach = _REACH * noise[:, None] * (1 + (sorts != sorts[every, best, None]))
        appeal = (1 + (losses / reach) ** 2) ** -1.5 * is_own[:, None]
        appeal[every, best] = _NO_TRIAL
        totals = appeal.cumsum(1)
        rival = (totals <= self._random.random((len(deals), 1)) * totals[:, -1:]).sum(1)
        is_swapped = self._random.random(len(deals)) < 0.5
        taken: Array = np.where(is_swapped, rival, best)
        other = np.where(is_swapped, best, rival)

        tried, critic_gaps = np.flatnonzero(rival != best), np.zeros(len(deals), np.float32)
        rivals = network.critic(self._weights, features.rows[rows[tried, rival[tried]]], features.context[tried])
        critic_gaps[tried] = outcomes[network.VALUE, tried] - rivals[network.VALUE]
        step = {
            "player": 4 * np.array([deal.number for deal in deals]) + seats,
            "turns_left": np.array([each.table.live_tiles / each.table.seats for each, _, _ in decisions], np.float32),
            "row": features.rows[rows[every, taken]].astype(np.float16),
            "context": features.context.astype(np.float16),
            "best": outcomes[network.VALUE],
            "noise": noise,
            "loss": losses[every, taken],
            "is_trial": rival != best,
            "rival_loss": losses[every, rival],
            "critic_gap": np.where(is_swapped, -critic_gaps, critic_gaps),
        }
        self.steps.append({name: array[is_own] for name, array in step.items()})
        self.others.append(features.rows[rows[tried, other[tried]]].astype(np.float16))
        return taken

    def _values(self, features: Features, is_own: Array) -> Array:
        values, older = features.policy_values(self._weights), np.flatnonzero(~is_own[features.owners])
        owners, places = np.unique(features.owners[older], return_inverse=True)
        values[older] = network.policy(self._older, features.rows[older], features.context[owners], places)
        return values


def _credit(steps: list[Samples], rewards: Array) -> None:
    """Adds to each step its TD(λ) return: what the action was worth, if the best had been taken ever after."""
    next_value, (next_turns, later) = rewards.copy(), np.zeros((2, len(rewards)), np.float32)
    for step in reversed(steps):
        player = step["player"]
        step["value"] = next_value[player] + _LAMBDA ** (step["turns_left"] - next_turns[player]) * later[player]
        later[player] = (step["value"] + step["loss"] - step["best"]) / (1 + (step["noise"] / _LOUD) ** 2)
        next_value[player], next_turns[player] = step["best"], step["turns_left"]
