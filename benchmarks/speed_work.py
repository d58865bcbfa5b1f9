"""The work that `speed.py` times. Inputs are put into each engine's own form before the clock starts."""

import random
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import riichienv

from jantaku import Game, Meld, Rules, score, shanten
from jantaku.bots import make_bot
from jantaku.env import Observer
from jantaku.records import Record, load_record, verify, write_record

SEED = 1
TENHOU = Rules.preset("tenhou")
RED_IDS = {16: 34, 52: 35, 88: 36}


def same(ours: Any, theirs: Any) -> None:
    assert ours == theirs, "the two engines disagree"


def as_long(ours: float, theirs: float) -> None:
    assert abs(ours / theirs - 1) < 0.1, f"games of unlike length: {ours:.0f} decisions against {theirs:.0f}"


@dataclass
class Work:
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    our_count: int
    their_count: int
    check: Callable[[Any, Any], None] = same


def our_tiles(ids: list[int]) -> list[int]:
    """riichienv numbers the 136 tiles."""
    return [RED_IDS.get(tile, tile // 4) for tile in ids]


def our_games(count: int) -> float:
    choose, decisions = random.Random(SEED).choice, 0
    for seed in range(count):
        game = Game(TENHOU, seed=seed)
        while not game.is_over:
            seat = game.waiting[0]
            game.act(seat, choose(game.legal_actions(seat)))
            decisions += 1
    return decisions / count


def their_games(count: int, encoded: bool = False) -> float:
    choose, decisions = random.Random(SEED).choice, 0
    rule = riichienv.GameRule.default_tenhou()
    for number in range(count):
        # Its neighbouring seeds share walls. Its MJAI log is off, which makes it faster.
        env = riichienv.RiichiEnv("4p-red-half", True, seed=SEED + 1000 * number, rule=rule)
        views = env.reset()
        while not env.done():
            decisions += len(views)
            if encoded:
                for view in views.values():
                    view.encode()
            views = env.step({seat: choose(view.legal_actions()) for seat, view in views.items()})
    return decisions / count


def games() -> Work:
    return Work(lambda: our_games(60), lambda: their_games(12), 60, 12, as_long)


def our_observed_games(count: int) -> float:
    choose, decisions = random.Random(SEED).choice, 0
    for seed in range(count):
        game = Game(TENHOU, seed=seed)
        observer = Observer(game)
        while not game.is_over:
            seat = game.waiting[0]
            observer.observe(seat)
            game.act(seat, choose(game.legal_actions(seat)))
            decisions += 1
    return decisions / count


def planes() -> Work:
    """A new array for every decision: our 144 uint8 planes, and its 74 float planes."""
    return Work(lambda: our_observed_games(50), lambda: their_games(12, encoded=True), 50, 12, as_long)


def shanten_work() -> Work:
    """Random hands, with their tiles in any order."""
    rng = random.Random(SEED)
    theirs = [rng.sample(range(136), 14) for _ in range(100_000)]
    ours = [our_tiles(hand) for hand in theirs]
    peer = riichienv.calculate_shanten
    return Work(lambda: [shanten(h) for h in ours], lambda: [peer(h) for h in theirs], len(ours), len(theirs))


def random_win(rng: random.Random) -> tuple[list[int], list[list[int]], int, int, bool]:
    """South's hand, melds, winning tile, indicator and tsumo: closed with riichi, or open with a dragon pon."""
    while True:
        sets = []
        for _ in range(4):
            low = 9 * rng.randrange(3) + rng.randrange(7)
            sets.append([low, low + 1, low + 2] if rng.random() < 0.8 else [rng.randrange(34)] * 3)
        sets.append([rng.randrange(34)] * 2)
        if calls := rng.choice((0, 0, 0, 1, 2)):
            sets[0] = [rng.randrange(31, 34)] * 3
        if max(Counter(kind for kinds in sets for kind in kinds).values()) <= 4:
            break
    pool = [rng.sample(range(4 * kind, 4 * kind + 4), 4) for kind in range(34)]
    tiles = [[pool[kind].pop() for kind in kinds] for kinds in sets]
    hand = sorted(tile for group in tiles[calls:] for tile in group)
    indicator = rng.choice([tile for rest in pool for tile in rest])
    return hand, tiles[:calls], rng.choice(hand), indicator, rng.random() < 0.4


def scoring() -> Work:
    rng = random.Random(SEED)
    rules = Rules.preset("majsoul")  # riichienv's scorer takes no rules, and has the double yakuman
    ours, theirs = [], []
    for hand, melds, tile, indicator, tsumo in (random_win(rng) for _ in range(10_000)):
        pons = [meld[0] // 4 == meld[1] // 4 for meld in melds]
        laid = [Meld("pon" if pon else "chi", tuple(our_tiles(meld))) for pon, meld in zip(pons, melds, strict=True)]
        before = our_tiles([other for other in hand if other != tile])
        ours.append((before, *our_tiles([tile]), laid, tsumo, our_tiles([indicator]), [] if melds else ["riichi"]))

        types = [riichienv.MeldType.Pon if pon else riichienv.MeldType.Chi for pon in pons]
        laid = [riichienv.Meld(type, meld, True) for type, meld in zip(types, melds, strict=True)]
        how = riichienv.Conditions(tsumo, not melds, player_wind=riichienv.SOUTH, round_wind=riichienv.EAST)
        theirs.append((hand, laid, tile, [indicator], how))

    def our_points() -> list[int]:
        return [
            score(hand, tile, melds=melds, tsumo=tsumo, dora=dora, flags=flags, rules=rules).points
            for hand, tile, melds, tsumo, dora, flags in ours
        ]

    def their_points() -> list[int]:
        points = []
        for hand, melds, tile, dora, how in theirs:
            result = riichienv.HandEvaluator(hand, melds).calc(tile, dora, conditions=how)
            points.append(result.ron_agari + result.tsumo_agari_oya + 2 * result.tsumo_agari_ko)
        return points

    return Work(our_points, their_points, len(ours), len(ours))


def verifying() -> Work:
    """MJAI logs of bots' games, from the file on. riichienv checks the moves, and we the scores and results too."""
    folder = TemporaryDirectory()
    names = [f"{seed}.jsonl" for seed in range(40)]
    for seed, name in enumerate(names):
        game, bots = Game(TENHOU, seed=seed), [make_bot(bot) for bot in ("steady", "novice") * 2]
        while not game.is_over:
            seat = game.waiting[0]
            game.act(seat, bots[seat].act(game.view(seat), game.legal_actions(seat)))
        Path(folder.name, name).write_bytes(write_record(Record.from_game(game), "mjai"))

    def our_deals() -> int:
        records = (load_record(f"{folder.name}/{name}") for name in names)
        return sum(len(record.deals) for record in records if verify(record) is None)

    def their_deals() -> int:
        deals = 0
        for name in names:
            for deal in riichienv.MjaiReplay.from_jsonl(f"{folder.name}/{name}", rule="tenhou").take_kyokus():
                deque(deal.steps(), 0)  # raises at an illegal move
                deals += 1
        return deals

    return Work(our_deals, their_deals, len(names), len(names))


WORK = {"games": games, "planes": planes, "shanten": shanten_work, "scoring": scoring, "verify": verifying}
