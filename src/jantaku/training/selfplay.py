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
_LAMBDAS = {"trial": 0.7, "long": 0.95}
# A rival is tried mostly within this share of the decision's noise from the best; twice that if it is of another sort.
_REACH = 0.06
_NO_TRIAL = 0.6  # the weight of trying no rival, where an equal one has 1
_LEAST_NOISE = 0.04
# The critic learns from all positions and not only from pairs, so its own gap is a second opinion, with other errors.
_CRITIC_SHARE = 0.42


class Experience(NamedTuple):
    choices: Samples
    trials: Samples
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
    steps, others = joined(player.steps), np.concatenate(player.others)
    choices = {name: steps[name] for name in ("row", "context", "noise")}
    choices |= {
        "value": steps["trial"],
        "surprise": steps["trial"] - steps["best"],
        "win_points": win_points.ravel()[steps["player"]],
    }
    tried = np.flatnonzero(steps["is_trial"])
    # Each gap is the taken action's value less the other's. Half of what the rival was thought to lose is no news.
    trials = {"choice": tried, "other": others}
    for name, source in (("gap", "trial"), ("long", "long")):
        trials[name] = (2 * (steps[source] - steps["best"]) + steps["rival_loss"])[tried]
    trials["raw"] = trials["gap"]
    trials["gap"] = trials["gap"] + _CRITIC_SHARE * (steps["critic_gap"][tried] - trials["gap"])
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
        decisions, random, every = [deal.decision for deal in deals], self._random, np.arange(len(deals))
        features = Features(self._weights, decisions)
        self.reading.append(reading_samples(decisions, features.reading_inputs, _READING_SHARE, random))
        facts = [
            (deal.number, seat, deal.older_seat, each.table.live_tiles / each.table.seats)
            for deal, (each, seat, _) in zip(deals, decisions, strict=True)
        ]
        numbers, seats, older_seats, turns_left = np.array(facts).T
        is_own = seats != older_seats

        values = features.policy_values(self._weights)
        if len(older := np.flatnonzero(~is_own[features.owners])):
            owners, places = np.unique(features.owners[older], return_inverse=True)
            values[older] = network.policy(self._older, features.rows[older], features.context[owners], places)
        by_slot, rows = features.by_action(values)
        best = by_slot.argmax(1)
        best_rows, losses = rows[every, best], by_slot.max(1, keepdims=True) - by_slot
        # The noise decides how much a trial counts. It must rest on what the seat sees: if it knew who was ready, the
        # trials that deal in would count least, and the policy would learn to push.
        outcomes = network.critic(self._weights, features.rows[best_rows], features.context)
        noise = np.exp(outcomes[network.LOG_NOISE]).clip(_LEAST_NOISE)

        sorts = features.moves * 16 + features.shanten
        reach = _REACH * noise[:, None] * (1 + (sorts[rows] != sorts[best_rows, None]))
        appeal = (1 + (losses / reach) ** 2) ** -1.5 * is_own[:, None]
        appeal[every, best] = _NO_TRIAL
        totals = appeal.cumsum(1)
        rival = (totals <= random.random(len(deals))[:, None] * totals[:, -1:]).sum(1)
        is_swapped = random.random(len(deals)) < 0.5
        taken, other = np.where(is_swapped, rival, best), np.where(is_swapped, best, rival)

        tried, critic_gaps = np.flatnonzero(rival != best), np.zeros(len(deals), np.float32)
        rivals = network.critic(self._weights, features.rows[rows[tried, rival[tried]]], features.context[tried])
        critic_gaps[tried] = outcomes[network.VALUE, tried] - rivals[network.VALUE]

        step = {
            "critic_gap": np.where(is_swapped, -critic_gaps, critic_gaps),
            "player": (4 * numbers + seats).astype(np.intp),
            "turns_left": turns_left,
            "row": features.rows[rows[every, taken]].astype(np.float16),
            "context": features.context.astype(np.float16),
            "best": outcomes[network.VALUE],
            "noise": noise,
            "loss": losses[every, taken],
            "rival_loss": losses[every, rival],
            "is_trial": rival != best,
        }
        self.steps.append({name: array[is_own] for name, array in step.items()})
        self.others.append(features.rows[rows[every, other][rival != best]].astype(np.float16))
        return np.asarray(taken)


def _credit(steps: list[Samples], rewards: Array) -> None:
    """Adds to each step its TD(λ) returns: what the action was worth, if the best had been taken ever after."""
    lambdas = np.array(list(_LAMBDAS.values()), np.float32)[:, None]
    next_value, next_turns = rewards.copy(), np.zeros(len(rewards), np.float32)
    later = np.zeros((len(lambdas), len(rewards)), np.float32)
    for step in reversed(steps):
        player = step["player"]
        returns = (
            next_value[player]
            + lambdas ** (step["turns_left"] - next_turns[player]).astype(np.float32) * later[:, player]
        )
        step.update(zip(_LAMBDAS, returns, strict=True))
        later[:, player] = returns + step["loss"] - step["best"]
        next_value[player], next_turns[player] = step["best"], step["turns_left"]
