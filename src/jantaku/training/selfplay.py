"""Plays a round of deals with the policy, and finds what each choice was worth.

At most decisions it also tries a rival of the policy's best action, in a branch. The networks learn those gaps.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from jantaku.bots import make_bot
from jantaku.bots.master import afterstate, network
from jantaku.bots.master.features import Features
from jantaku.bots.master.network import Array, Weights
from jantaku.training.branch import Branch, Fork, Line, Verdict
from jantaku.training.deal import Start, lockstep
from jantaku.training.hidden import reading_samples
from jantaku.training.samples import Samples, joined, picked

_OLDER, _RARE_HAND = "older", "rare hand"
# How often one seat of a deal is theirs
_GUESTS = {_OLDER: 0.06, _RARE_HAND: 0.08, "steady": 0.05, "novice": 0.01, "expert": 0.004}
_READING_SHARE = 0.2
# Of each later turn's surprise, how much is credited to a decision: less is less noisy, but trusts the critic more.
_LAMBDA = 0.78
_LOUD = 0.4  # a surprise with this much noise is credited half as much again: the luck of a riichi, above all
# A rival is tried mostly within this share of the decision's noise from the best; twice that if it is of another sort.
_REACH = 0.09
_NO_TRIAL = 0.3  # the weight of trying no rival, where an equal one has 1
_LEAST_NOISE = 0.04
# How often the main line takes the rival. Only there does the critic see how a riichi ends.
_EXPLORING, _EXPLORING_RIICHI = 0.03, 0.5


class Experience(NamedTuple):
    choices: Samples
    trials: Samples
    reading: Samples
    following: list[Start]
    decisions: int  # in the main lines and their branches


class _MainLine(Line):
    def __init__(self, number: int, start: Start, guest: str, seed: int) -> None:
        seat = seed % start.rules.players
        self.number, self.replies, self.steps = number, {}, [[] for _ in range(start.rules.players)]
        self.older_seat = seat if guest == _OLDER else -1
        self.has_bot = guest not in (_OLDER, _RARE_HAND, "")  # a branch has no game for it to look at
        self.forks: dict[int, Fork] = {}  # by the number of the trial
        bots = {seat: make_bot(guest)} if self.has_bot else {}
        super().__init__(start, seed, bots, seat if guest == _RARE_HAND else -1)


def play_round(
    weights: Weights, older: Weights, starts: Sequence[Start], repeats: int, seed: Sequence[int]
) -> Experience:
    """Some deals from each start, which share the work on its stakes. The game goes on from the first of them."""
    random, count = np.random.default_rng(seed), len(starts) * repeats
    guests = random.choice([*_GUESTS, ""], count, p=[*_GUESTS.values(), 1 - sum(_GUESTS.values())]).tolist()
    seeds = random.integers(1 << 62, size=count).tolist()
    deals = [_MainLine(number, starts[number // repeats], guests[number], seeds[number]) for number in range(count)]
    player = _Player(weights, older, random)
    for waiting, _ in lockstep(deals):
        if waiting:
            player.choose(waiting)

    steps = _credited(player.steps, deals)
    choices = {name: steps[name] for name in ("row", "context", "noise", "value", "surprise", "win_points")}
    trials = joined(player.trials)
    trials["gap"], decisions = _play_branches(weights, deals, len(trials["other"]))
    following = [deal.following() for deal in deals[::repeats]]
    return Experience(choices, trials, joined(player.reading), following, decisions + len(steps["row"]))


def _verdicts(features: Features, rows: Array, values: Array, best: Array) -> list[Verdict]:
    """Of these afterstates. After a call, the discard is a decision of its own."""
    gives = features.moves[rows] <= afterstate.RIICHI
    risks, costs = features.deal_in_chances[rows] * gives, features.deal_in_costs[rows] * gives
    return list(map(Verdict, *(each.tolist() for each in (features.slots[rows], values, best, risks, costs))))


def _play_branches(weights: Weights, deals: list[_MainLine], count: int) -> tuple[Array, int]:
    """Each trial's gap, and how many decisions they took."""
    gaps, numbers, decisions = np.zeros(count, np.float32), {}, 0

    def branches() -> Iterator[Branch]:
        for deal in deals:
            for number, fork in deal.forks.items():
                branch = Branch(deal, fork)
                numbers[branch] = number
                yield branch

    for waiting, ended in lockstep(branches()):
        for branch in ended:
            gaps[numbers.pop(branch)] = branch.gap
        if waiting:
            features = Features(weights, [branch.decision for branch in waiting])
            values, rows = features.by_action(features.policy_values(weights))
            best = rows[np.arange(len(rows)), values.argmax(1)]
            worth = network.critic(weights, features.rows[best], features.context)[network.VALUE]
            for branch, verdict in zip(waiting, _verdicts(features, best, worth, worth), strict=True):
                branch.take(verdict)
            decisions += len(waiting)
    return gaps, decisions


class _Player:
    """Chooses in the main lines for every seat that is no bot, and keeps what it saw."""

    def __init__(self, weights: Weights, older: Weights, random: np.random.Generator) -> None:
        self._weights, self._older, self._random = weights, older, random
        self.steps: list[Samples] = []
        self.trials: list[Samples] = []
        self.reading: list[Samples] = []
        self._trial_count = 0

    def choose(self, deals: list[_MainLine]) -> None:
        decisions, every = [deal.decision for deal in deals], np.arange(len(deals))
        features = Features(self._weights, decisions)
        seats = np.array([seat for _, seat, _ in decisions])
        is_own = seats != [deal.older_seat for deal in deals]
        # A rare hand's opponents would learn to fear such hands too much.
        is_learning = is_own & [deal.rare_seat in (-1, deal.decision[1]) for deal in deals]
        shares = np.repeat(_READING_SHARE * is_learning, [tracker.table.seats - 1 for tracker, _, _ in decisions])
        self.reading.append(reading_samples(decisions, features.reading_inputs, shares, self._random))
        values, rows = features.by_action(self._values(features, is_own))
        best = rows[every, values.argmax(1)]
        # The noise decides how much a trial counts. It must rest on what the seat sees: if it knew who was ready, the
        # trials that deal in would count least, and the policy would learn to push.
        outcomes = network.critic(self._weights, features.rows[best], features.context)
        worth, noise = outcomes[network.VALUE], np.exp(outcomes[network.LOG_NOISE]).clip(_LEAST_NOISE)
        slots = self._rivals(features, values, rows, noise * is_learning * [not deal.has_bot for deal in deals])
        rival = rows[every, slots]
        rival_worth = network.critic(self._weights, features.rows[rival], features.context)[network.VALUE]

        chance = np.where(features.moves[rival] == afterstate.RIICHI, _EXPLORING_RIICHI, _EXPLORING)
        is_swapped = (self._random.random(len(deals)) < chance) & (rival != best)
        taken, other = np.where(is_swapped, [rival, best], [best, rival])
        taken_worth, other_worth = np.where(is_swapped, [rival_worth, worth], [worth, rival_worth])
        step = {
            "player": 4 * np.array([deal.number for deal in deals]) + seats,
            "nth": np.array([len(deal.steps[deal.decision[1]]) for deal in deals]),
            "turns_left": np.array([each.table.live_tiles / each.table.seats for each, _, _ in decisions], np.float32),
            "row": features.rows[taken].astype(np.float16),
            "context": features.context.astype(np.float16),
            "best": worth,
            "noise": noise,
            "loss": worth - taken_worth,
        }
        self.steps.append(picked(step, np.flatnonzero(is_learning)))

        tried = np.flatnonzero(rival != best)
        trial = {name: step[name][tried] for name in ("row", "context", "noise")}
        self.trials.append(trial | {"other": features.rows[other[tried]].astype(np.float16)})
        others = _verdicts(features, other[tried], other_worth[tried], other_worth[tried])
        for at, verdict in zip(tried.tolist(), others, strict=True):
            deal, seat = deals[at], decisions[at][1]
            fork = Fork(seat, len(deal.steps[seat]), len(deal.referee.log), verdict, float(noise[at]))
            deal.forks[self._trial_count] = fork
            self._trial_count += 1
        for deal, verdict in zip(deals, _verdicts(features, taken, taken_worth, worth), strict=True):
            deal.take(verdict)

    def _rivals(self, features: Features, values: Array, rows: Array, noise: Array) -> Array:
        """Places in the legal actions. It is the best one's where there is no trial, as where `noise` is 0."""
        every, best = np.arange(len(rows)), values.argmax(1)
        sorts = (features.moves * 16 + features.shanten)[rows]
        reach = _REACH * noise[:, None] * (1 + (sorts != sorts[every, best, None]))
        appeal = (1 + ((values.max(1, keepdims=True) - values) / (reach + 1e-9)) ** 2) ** -1.5 * (reach > 0)
        appeal[every, best] = _NO_TRIAL
        totals = appeal.cumsum(1)
        slots: Array = (totals <= self._random.random((len(rows), 1)) * totals[:, -1:]).sum(1)
        return slots

    def _values(self, features: Features, is_own: Array) -> Array:
        values, older = features.policy_values(self._weights), np.flatnonzero(~is_own[features.owners])
        owners, places = np.unique(features.owners[older], return_inverse=True)
        values[older] = network.policy(self._older, features.rows[older], features.context[owners], places)
        return values


def _credited(steps: list[Samples], deals: Sequence[Line]) -> Samples:
    """The steps, with the critic's targets."""
    rewards, win_points = np.zeros((2, len(deals), 4), np.float32)
    for number, deal in enumerate(deals):
        rewards[number, : len(deal.steps)] = [deal.reward(seat) for seat in range(len(deal.steps))]
        for win in deal.ending().wins:
            win_points[number, win.seat] = win.score.points / network.POINTS
    for step in steps:
        places = zip(step["player"].tolist(), step["nth"].tolist(), strict=True)
        lucks = [deals[at // 4].luck(at % 4, deals[at // 4].steps[at % 4][nth]) for at, nth in places]
        step["luck"] = np.array(lucks, np.float32)
    _credit(steps, rewards.ravel())
    found = joined(steps)
    found["surprise"] = found["value"] + found["luck"] - found["best"]
    return found | {"win_points": win_points.ravel()[found["player"]]}


def _credit(steps: list[Samples], rewards: Array) -> None:
    """Adds to each step its TD(λ) return: what the action was worth, if the best had been taken ever after."""
    next_value, (next_turns, later) = rewards.copy(), np.zeros((2, len(rewards)), np.float32)
    for step in reversed(steps):
        player = step["player"]
        credited = _LAMBDA ** (step["turns_left"] - next_turns[player]) * later[player]
        step["value"] = next_value[player] - step["luck"] + credited
        later[player] = (step["value"] + step["loss"] - step["best"]) / (1 + (step["noise"] / _LOUD) ** 2)
        next_value[player], next_turns[player] = step["best"], step["turns_left"]
