"""A run of training: copy the expert, then learn by self-play, and promote the weights whenever they win a match."""

import csv
import io
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from time import monotonic
from typing import Protocol

import numpy as np

from jantaku.bots.master.network import Weights
from jantaku.bots.master.weights import Header, save_weights
from jantaku.files import write_file
from jantaku.rules import Rules
from jantaku.runner.workers import cores
from jantaku.training import teacher
from jantaku.training.checkpoint import Checkpoint, checkpoint_path
from jantaku.training.deal import Start, random_start
from jantaku.training.duel import duel
from jantaku.training.fit_blend import fit_blend
from jantaku.training.learner import Learner, fresh_weights
from jantaku.training.pool import Pool
from jantaku.training.samples import Samples, joined
from jantaku.training.selfplay import play_round

MIX = (
    *("tenhou", "ema2008", "tenhou", "tenhou-3p", "ema2008", "tenhou", "ema2016", "tenhou-3p"),
    *("tenhou", "ema2008", "majsoul", "tenhou-3p", "ema2008", "tenhou", "jpml", "mleague"),
)
TEACHER_MIX = 8  # the expert shows only the first of them
_TEACHER_SEEDS = 1 << 40  # far from any match's
_SAVE_SECONDS = 60
_MOST_TRIALS = 300_000


@dataclass(frozen=True)
class Sizes:
    teacher_games: int = 576  # or as many as a third of the time allows
    teacher_batch: int = 288  # games that are replayed together
    reading_epochs: int = 3
    copying_epochs: int = 5
    round_starts: int = 128  # for each worker
    minibatch: int = 2048
    warm_up: int = 300_000  # decisions from which only the critic learns
    match_every: int = 2_500_000  # decisions
    match_deals: int = 1024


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
        self._threads = min(pool.width, cores())  # the workers wait while it learns
        self._trials = [Samples(state.trials)]
        self._figures: dict[str, list[float]] = defaultdict(list)

    def train(self, seconds: float) -> None:
        """At least one round, and then a last match."""
        state, sizes, began = self._state, self._sizes, monotonic()
        self._save()  # so that an unwritable place shows before any work is done
        if not state.current:
            self._copy_expert(self._demonstrations(began + seconds / 3))
        self._write_weights()
        learner = Learner(state.current, self._threads)
        count = sizes.round_starts * self._pool.width
        starts = [random_start(rules, self._random) for rules in islice(cycle(self._mix), count)]
        while True:
            self._listener.working("Self-play")
            starts = self._round(learner, starts)
            is_last = monotonic() - began >= seconds
            if is_last or self._progress.decisions - self._progress.matched_at >= sizes.match_every:
                self._match(starts)
            if is_last:
                return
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
        weights = fresh_weights(self._progress.seed)
        learner = Learner(weights, self._threads)
        self._listener.working("Learning to read hands")
        self._fit(
            learner.read, self._pool.map(teacher.reading_samples, [(batch,) for batch in batches]), sizes.reading_epochs
        )
        self._listener.working("Copying the expert")
        parts = self._pool.map(teacher.choice_samples, [(batch, learner.weights()) for batch in batches])
        self._fit(learner.imitate, parts, sizes.copying_epochs)

        weights |= learner.weights()
        weights |= {name.replace("policy", "anchor"): weights[name] for name in weights if name.startswith("policy")}
        state.current = state.average = state.promoted = weights
        state.demonstrations, self._progress.prior = {}, weights["blend"].tolist()
        self._save()

    def _fit(self, learn: Callable[[Samples, float], object], parts: list[Samples], epochs: int) -> None:
        """Supervised, at a rate that falls to nothing."""
        total, done = epochs * sum(map(len, parts)), 0
        for _ in range(epochs):
            self._listener.working("")
            for part in parts:
                for batch in part.minibatches(min(256, len(part) // 32 + 1), self._random):
                    learn(batch, 3e-3 * (1 - done / total))
                    done += len(batch)

    def _shares(self, starts: list[Start]) -> Iterable[tuple[list[Start], list[int]]]:
        """For each worker, its deals and a seed. A share has few deals with three players, or many."""
        ordered = sorted(starts, key=lambda start: start.rules.players)
        size = -(-len(starts) // self._pool.width)
        for at in range(0, len(starts), size):
            yield ordered[at : at + size], [int(self._random.integers(1 << 62))]

    def _round(self, learner: Learner, starts: list[Start]) -> list[Start]:
        state, progress, sizes = self._state, self._progress, self._sizes
        # The policy that plays must be the one that learns. The other networks are steadier on average.
        playing = state.average | {name: array for name, array in state.current.items() if name.startswith("policy")}
        played = self._pool.map(play_round, [(playing, state.promoted, *share) for share in self._shares(starts)])
        choices, reading = joined([each.choices for each in played]), joined([each.reading for each in played])
        slowing = (1 + progress.decisions / 2e6) ** -0.5
        is_own = choices.columns["is_own"]
        if progress.decisions >= sizes.warm_up:
            for batch in choices.minibatches(sizes.minibatch, self._random, is_own):
                self._note(learner.reinforce(batch, 4e-4 * slowing))
            self._trials += [each.trials for each in played]
        for batch in Samples(choices.columns).minibatches(sizes.minibatch // 4, self._random, is_own):
            self._note(learner.predict(batch, 1e-3 * slowing))
        for batch in reading.minibatches(sizes.minibatch // 4, self._random):
            self._note(learner.read(batch, 6e-4 * slowing))

        progress.rounds, progress.decisions = progress.rounds + 1, progress.decisions + len(choices)
        state.current = state.current | learner.weights()
        share = np.float32(min(len(choices) / min(progress.decisions / 8, 3e6), 1))
        state.average = {name: old + share * (state.current[name] - old) for name, old in state.average.items()}
        return [start for each in played for start in each.following]

    def _match(self, starts: list[Start]) -> None:
        state, progress, sizes = self._state, self._progress, self._sizes
        self._listener.working("A match against the promoted weights")
        share = min((progress.decisions - progress.matched_at) / sizes.match_every, 1)
        count = max(int(share * sizes.match_deals), 16)
        starts = [starts[nth * len(starts) // count] for nth in range(count)]
        challenger: Weights = state.average
        gains = np.concatenate(
            self._pool.map(duel, [(challenger, state.promoted, *each) for each in self._shares(starts)])
        )
        progress.matched_at = progress.decisions
        if is_won := gains.mean() > 0:
            prior = np.array(progress.prior, np.float32)
            state.promoted = {**challenger, "blend": fit_blend(challenger, self._kept_trials(), prior)}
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

    def _kept_trials(self) -> Samples:
        trials = joined(self._trials)
        self._trials = [Samples({name: array[-_MOST_TRIALS:] for name, array in trials.columns.items()})]
        return self._trials[0]

    def _hours(self) -> float:
        return self._hours_before + self._pool.cpu_seconds() / 3600

    def _save_if_due(self) -> None:
        if monotonic() - self._saved_at >= _SAVE_SECONDS:
            self._save()

    def _save(self) -> None:
        self._state.trials, self._progress.core_hours = self._kept_trials().columns, self._hours()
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
