"""A run of training: copy the expert, then learn by self-play, and promote the weights whenever they win a match."""

import csv
import io
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from time import monotonic
from typing import Protocol

import numpy as np

from jantaku.bots.master.weights import Header, save_weights
from jantaku.files import write_file
from jantaku.rules import Rules
from jantaku.runner.workers import cores
from jantaku.training import teacher
from jantaku.training.checkpoint import Checkpoint, checkpoint_path
from jantaku.training.deal import Start, random_start
from jantaku.training.duel import duel
from jantaku.training.learner import Learner, fresh_weights
from jantaku.training.pool import Pool
from jantaku.training.samples import Samples, minibatches, size_of
from jantaku.training.selfplay import Experience, play_round

MIX = (
    *("tenhou", "ema2008", "tenhou", "tenhou-3p", "ema2008", "tenhou", "ema2016", "tenhou-3p"),
    *("tenhou", "ema2008", "majsoul", "tenhou", "tenhou", "ema2008", "tenhou", "tenhou-3p"),
    *("tenhou", "ema2008", "jpml", "tenhou", "tenhou", "mleague", "tenhou", "tenhou"),
)
TEACHER_MIX = 8  # the expert shows only the first of them
_TEACHER_SEEDS = 1 << 40  # far from any match's
_SAVE_SECONDS = 60


@dataclass(frozen=True)
class Sizes:
    teacher_games: int = 576  # or as many as a third of the time allows
    teacher_batch: int = 144  # games that are replayed together
    reading_epochs: int = 2
    copying_epochs: int = 4
    round_starts: int = 120  # for each worker
    repeats: int = 8  # deals from each start
    minibatch: int = 1536
    warm_up: int = 1_500_000  # decisions from which the policy does not learn, while the critic does
    match_every: int = 25_000_000  # decisions
    match_deals: int = 6000


class Listener(Protocol):
    def working(self, stage: str) -> None:
        """An empty stage is the same as the last."""

    def matched(self, row: dict[str, float]) -> None: ...


def curve_path(output: Path) -> Path:
    return output.with_name(f"{output.name}.csv")


class Run:
    def __init__(
        self, output: Path, mix: Sequence[Rules], state: Checkpoint, pool: Pool, listener: Listener, sizes: Sizes
    ) -> None:
        self._output, self._mix, self._state, self._progress = output, mix, state, state.progress
        self._pool, self._listener, self._sizes = pool, listener, sizes
        self._random = np.random.default_rng([state.progress.seed, state.progress.rounds])
        self._hours_before, self._saved_at = state.progress.core_hours, monotonic()
        self._figures: dict[str, list[float]] = defaultdict(list)

    def train(self, seconds: float) -> None:
        """At least one round for each worker, and then a last match."""
        state, sizes, began = self._state, self._sizes, monotonic()
        self._save()  # so that an unwritable place shows before any work is done
        if not state.current:
            self._copy_expert(self._demonstrations(began + seconds / 3))
        self._write_weights()
        learner = Learner(state.current)
        mixes = [islice(cycle(self._mix), sizes.round_starts) for _ in range(self._pool.width)]
        self._listener.working("Self-play")
        rounds = deque(self._start_round([random_start(rules, self._random) for rules in mix]) for mix in mixes)
        while rounds:
            played = rounds.popleft()()
            if monotonic() - began < seconds:
                rounds.append(self._start_round(played.following))  # the workers play on while this one learns
            self._listener.working("Self-play")
            self._learn(learner, played)
            if not rounds or self._progress.decisions - self._progress.matched_at >= sizes.match_every:
                self._match(played.following)
            self._save_if_due()

    def _demonstrations(self, deadline: float) -> list[teacher.Demonstration]:
        mix, kept = self._mix[:TEACHER_MIX], self._state.demonstrations

        def setup(number: int) -> tuple[Rules, int]:
            return mix[number % len(mix)], (self._progress.seed + 1) * _TEACHER_SEEDS + number

        while len(kept) < self._sizes.teacher_games and (not kept or monotonic() < deadline):
            self._listener.working("The expert plays")
            numbers = range(len(kept), len(kept) + self._pool.width)
            for number, game in zip(
                numbers, self._pool.map(teacher.demonstrate, list(map(setup, numbers))), strict=True
            ):
                kept[str(number)] = game.values
            self._save_if_due()
        return [teacher.Demonstration(*setup(int(number)), values) for number, values in kept.items()]

    def _copy_expert(self, games: list[teacher.Demonstration]) -> None:
        state, sizes = self._state, self._sizes
        batches = [games[at : at + sizes.teacher_batch] for at in range(0, len(games), sizes.teacher_batch)]
        learner = Learner(fresh_weights(self._progress.seed), min(self._pool.width, cores()))
        self._listener.working("Learning to read hands")
        parts = self._pool.map(teacher.reading_samples, [(batch,) for batch in batches])
        self._fit(learner.read, parts, sizes.reading_epochs)
        self._listener.working("Copying the expert")
        # A first rough copy chooses the discard after each call, for the samples of the second.
        for shown, epochs in (([games[: len(games) // 12 + 1]], 1), (batches, sizes.copying_epochs)):
            parts = self._pool.map(teacher.comparisons, [(batch, learner.weights()) for batch in shown])
            self._fit(learner.compare, parts, epochs)
        state.current = state.average = state.promoted = learner.weights()
        state.demonstrations = {}
        self._save()

    def _fit(self, learn: Callable[[Samples, float], object], parts: list[Samples], epochs: int) -> None:
        """Supervised, at a rate that falls to nothing."""
        total, done = epochs * sum(map(size_of, parts)), 0
        for _ in range(epochs):
            self._listener.working("")
            for part in parts:
                for batch in minibatches(part, min(1024, size_of(part) // 32 + 1), self._random):
                    learn(batch, 5e-3 * (1 - done / total))
                    done += size_of(batch)

    def _start_round(self, starts: list[Start]) -> Callable[[], Experience]:
        state, seed = self._state, [int(self._random.integers(1 << 62))]
        return self._pool.start(play_round, state.average, state.promoted, starts, self._sizes.repeats, seed)

    def _learn(self, learner: Learner, played: Experience) -> None:
        state, progress, sizes = self._state, self._progress, self._sizes
        slowing = (1 + progress.decisions / 5e6) ** -0.5
        share = size_of(played.choices) / max(size_of(played.trials), 1)
        for trials, choices in zip(
            minibatches(played.trials, sizes.minibatch, self._random),
            minibatches(played.choices, round(share * sizes.minibatch), self._random),
            strict=False,
        ):
            if progress.decisions >= sizes.warm_up:
                self._note(learner.compare(trials, 3e-3 * slowing))
            self._note(learner.predict(choices, trials, 2e-3 * slowing))
        for batch in minibatches(played.reading, sizes.minibatch, self._random):
            self._note(learner.read(batch, 3e-3 * slowing))

        decisions = played.decisions
        progress.rounds, progress.decisions = progress.rounds + 1, progress.decisions + decisions
        state.current = learner.weights()
        weight = np.float32(min(decisions / (progress.decisions / 7), 1))
        state.average = {name: old + weight * (state.current[name] - old) for name, old in state.average.items()}

    def _match(self, starts: list[Start]) -> None:
        state, progress, sizes, width = self._state, self._progress, self._sizes, self._pool.width
        self._listener.working("A match against the promoted weights")
        share = min((progress.decisions - progress.matched_at) / sizes.match_every, 1)
        count = max(int(share * sizes.match_deals / width), 16)
        starts = [starts[nth * len(starts) // count] for nth in range(count)]
        seeds = self._random.integers(1 << 62, size=(width, 1)).tolist()
        gains = np.concatenate(self._pool.map(duel, [(state.average, state.promoted, starts, seed) for seed in seeds]))
        progress.matched_at = progress.decisions
        if is_won := gains.mean() > 0:
            state.promoted = state.average
        row = {
            "core_hours": self._hours(),
            "decisions": progress.decisions,
            "match_deals": len(gains),
            "gain": float(gains.mean()),
            "interval": float(1.96 * gains.std(ddof=1) / len(gains) ** 0.5),
            "promoted": int(is_won),
        }
        progress.curve.append(row | {name: float(np.mean(values)) for name, values in self._figures.items()})
        self._figures.clear()
        self._save()
        self._write_weights()
        self._listener.matched(progress.curve[-1])

    def _note(self, figures: dict[str, float]) -> None:
        for name, figure in figures.items():
            self._figures[name].append(figure)

    def _hours(self) -> float:
        return self._hours_before + self._pool.cpu_seconds() / 3600

    def _save_if_due(self) -> None:
        if monotonic() - self._saved_at >= _SAVE_SECONDS:
            self._save()

    def _save(self) -> None:
        self._progress.core_hours = self._hours()
        self._state.save(checkpoint_path(self._output))
        self._saved_at = monotonic()

    def _write_weights(self) -> None:
        """The promoted weights, and the learning curve."""
        curve = self._progress.curve
        won = [row for row in curve if row["promoted"]] or [
            {"decisions": self._progress.matched_at, "core_hours": self._hours()}
        ]
        header = Header(decisions=int(won[-1]["decisions"]), core_hours=round(won[-1]["core_hours"], 2))
        save_weights(self._output, self._state.promoted, header)
        text = io.StringIO()
        writer = csv.DictWriter(text, list(dict.fromkeys(name for row in curve for name in row)))
        writer.writeheader()
        writer.writerows({name: f"{figure:.10g}" for name, figure in row.items()} for row in curve)
        write_file(curve_path(self._output), text.getvalue())
