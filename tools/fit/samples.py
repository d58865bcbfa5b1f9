"""Plays games, and labels what one seat could see with what the referee knows."""

from array import array
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby, pairwise
from random import Random

from jantaku import Action, Game, Rules
from jantaku.bots import Bot
from jantaku.bots.expert import Expert, features
from jantaku.bots.expert.scene import RIICHI, Clues, Scene
from jantaku.game.events import DealEnded, DealStarted, Event
from jantaku.game.player import Player
from jantaku.game.table import Table
from jantaku.game.wall import layout
from jantaku.scoring import win as flags
from jantaku.scoring.result import Score
from jantaku.tiles.kinds import KINDS, kind_of, kinds_in

_HORIZON = 6  # turns ahead, over which progress is sampled
_SAMPLED = 0.12  # of discards, for the models that have a row for every kind


@dataclass
class Samples:
    """By model: rows of features, each followed by its successes and its trials."""

    rows: dict[str, "array[int]"] = field(default_factory=lambda: defaultdict(partial(array, "B")))
    widths: dict[str, int] = field(default_factory=dict)
    turns: list[tuple[int, ...]] = field(default_factory=list)

    def add(self, model: str, row: list[int], successes: int, trials: int = 1) -> None:
        self.widths[model] = len(row) + 2
        self.rows[model].extend([*row, successes, trials])

    def extend(self, other: "Samples") -> None:
        self.widths |= other.widths
        self.turns += other.turns
        for model, rows in other.rows.items():
            self.rows[model] += rows


def rons(game: Game, player: Player) -> dict[int, Score]:
    """The kinds on which the player could now win by ron."""
    table = game._deal.table
    if player.waits & player.discarded or (player.riichi and player.passed):
        return {}
    how = (flags.RIICHI if player.riichi else 0) | (flags.IPPATSU if player.ippatsu else 0)
    ura = [game.walls[-1].tiles[place] for place in layout(table.seats).ura[: len(table.indicators)]]
    found = {}
    for kind in kinds_in(player.waits):
        player.hand.add(kind)
        if score := table.score_hand(player, kind, False, how, ura, table.minimum_han):
            found[kind] = score
        player.hand.remove(kind)
    return found


class _Watcher:
    """Follows one deal. Some labels come only a go-around later."""

    def __init__(self, game: Game, samples: Samples, random: Random) -> None:
        self.game, self.samples, self.random = game, samples, random
        self.table: Table = game._deal.table
        self.begins_at = game._begins_at
        # By seat, for each turn since the hand was last ready: how it looked, and the riichi against it.
        self.unready: dict[int, list[tuple[Clues, int]]] = defaultdict(list)
        self.clues: dict[int, Clues] = {}  # of unready seats, after their last discard
        self.ready: dict[int, list[tuple[int, list[int]]]] = {}  # by watching seat, each ready opponent's
        self.hopes: list[tuple[int, list[int]]] = []  # a seat, and the features of its chance to win
        self.release: Scene | None = None
        self.release_rows: dict[int, list[int]] = {}

    def ask(self, bot: Bot, seat: int) -> Action:
        view, legal = self.game.view(seat), self.game.legal_actions(seat)
        if not isinstance(bot, Expert) or len(legal) == 1:
            return bot.act(view, legal)
        judgement = bot.judge(view, legal)
        best = judgement.options[0]
        if best.prospect and self.random.random() < 2 * _SAMPLED:
            chance = judgement.outlook.race.chances(best.prospect, {})[-1][0] * best.share
            self.hopes.append((seat, judgement.win_features(best, round(features.win_step(chance)))))
        return best.action

    def before_discard(self, seat: int, tile: int) -> None:
        for _, row in self.ready.pop(seat, []):
            self.samples.add("finish", row, 0)
        if self.release and self.release.seat != seat and not self.table.players[seat].riichi:
            for kind, row in self.release_rows.items():
                self.samples.add("release", row, kind == kind_of(tile), self.release.unseen[kind])
        self.release = None

        scene = Scene(self.table, seat, self.game.events[self.begins_at :])
        if mine := self.clues.pop(seat, None):
            self.unready[seat].append((mine, scene.riichis))
        is_sampled = self.random.random() < _SAMPLED
        for clues in scene.others:
            self._read(scene, clues, is_sampled)
        if is_sampled:
            self._count_wall(scene)

    def after_discard(self, seat: int) -> None:
        scene = Scene(self.table, seat, self.game.events[self.begins_at :])
        is_ready = bool(scene.player.waits)
        for later, (clues, riichis) in enumerate(self.unready[seat][: -_HORIZON - 1 : -1]):
            self.samples.add("progress", features.progress(clues, later, riichis), is_ready)
        if is_ready:
            self.unready[seat].clear()
        else:
            self.clues[seat] = scene.mine
        if self.random.random() < 2 * _SAMPLED:
            self.release = scene
            stance = scene.mine.stance
            self.release_rows = {k: features.release(scene, k, stance) for k in range(KINDS) if scene.unseen[k]}

    def end(self, ended: DealEnded) -> None:
        for seat, row in self.hopes:
            self.samples.add("win", row, any(win.seat == seat for win in ended.wins))
        for seat, waiting in self.ready.items():
            winners = [win.seat for win in ended.wins if win.source != seat]
            for opponent, row in waiting:
                self.samples.add("finish", row, opponent in winners)
        for win in ended.wins:
            if self.table.players[win.seat].riichi and not win.score.yakuman:
                extra = sum(han for name, han in win.score.yaku if name in ("ura-dora", "ippatsu"))
                scene = Scene(self.table, win.seat, [])
                for han in range(1, 4):
                    self.samples.add("ura", features.ura(scene, win.seat == win.source, han), extra >= han)

    def _read(self, scene: Scene, clues: Clues, is_sampled: bool) -> None:
        wins = rons(self.game, clues.player)
        if clues.stance != RIICHI:
            self.samples.add("ready", features.ready(scene, clues), bool(wins))
        if wins or clues.stance == RIICHI:
            riichis = sum(player.riichi for player in self.table.players if player is not clues.player)
            self.ready.setdefault(scene.seat, []).append((clues.seat, features.finish(scene, clues.stance, 0, riichis)))
            if is_sampled or self.random.random() < _SAMPLED:
                suji = features.open_suji(scene, clues)
                for kind in range(KINDS):
                    if not clues.safe >> kind & 1 and (self.table.seats == 4 or not 0 < kind < 8):
                        self.samples.add("wait", features.wait(scene, clues, kind, suji), kind in wins)
                for level, least in enumerate(features.SIZES if wins else ()):
                    large = sum(score.base >= least for score in wins.values())
                    self.samples.add("size", features.size(scene, clues, clues.stance, level), large, len(wins))

    def _count_wall(self, scene: Scene) -> None:
        for kind, unseen in enumerate(scene.unseen):
            if unseen:
                held = sum(clues.player.hand.counts[kind] for clues in scene.others)
                self.samples.add("wall", features.wall(scene, kind), unseen - held, unseen)


def watch(rules: Rules, seed: int, bots: list[Bot], samples: Samples) -> None:
    """Plays one game into `samples`."""
    game, random = Game(rules, seed=seed), Random(seed)
    watcher = _Watcher(game, samples, random)
    while not game.is_over:
        seat = game.waiting[0]
        action = watcher.ask(bots[seat], seat)
        is_discard = action.type in ("discard", "riichi")
        if is_discard:
            watcher.before_discard(seat, action.tile)
        told = len(game.events)
        game.act(seat, action)
        if ended := next((event for event in game.events[told:] if isinstance(event, DealEnded)), None):
            watcher.end(ended)
            watcher = _Watcher(game, samples, random)
        elif is_discard:
            watcher.after_discard(seat)
    samples.turns += _turns(game.events)


def _turns(events: list[Event]) -> list[tuple[int, ...]]:
    """For each turn as dealer but the last, everyone's gain, the dealer's first."""
    starts = [event.position for event in events if isinstance(event, DealStarted)]
    firsts = [next(turn) for _, turn in groupby(starts, lambda position: position.dealer)]
    turns = []
    for start, end in pairwise(firsts):
        gains = [after - before for before, after in zip(start.scores, end.scores, strict=True)]
        turns.append(tuple(gains[start.dealer :] + gains[: start.dealer]))
    return turns
