"""`steady`'s and `novice`'s games, and their planes, byte for byte as the first release made them."""

import hashlib

import pytest

from jantaku import Game, Rules
from jantaku.bots import make_bot
from jantaku.env import Batch, Observer, action_mask, observe


def digests(name, preset, seed):
    """Of the walls; of the moves and scores; and of all planes and masks at every decision."""
    game, bot = Game(Rules.preset(preset, rounds=1), seed=seed), make_bot(name)
    observer, moves, planes = Observer(game), hashlib.sha256(), hashlib.sha256()
    while not game.is_over:
        seat = game.waiting[0]
        view, legal = game.view(seat), game.legal_actions(seat)
        for array in (observer.observe(seat), observe(view), observer.hidden(seat), action_mask(legal)):
            planes.update(array.tobytes())
        action = bot.act(view, legal)
        game.act(seat, action)
        moves.update(f"{seat} {action} {game.scores}".encode())
    walls = hashlib.sha256(bytes(tile for wall in game.walls for tile in wall.tiles))
    return " ".join(digest.hexdigest()[:10] for digest in (walls, moves, planes))


def batch_digest():
    batch, digest = (
        Batch(2, Rules.preset("tenhou", rounds=1, extension_rounds=0), seed=1, reward="deal"),
        hashlib.sha256(),
    )
    for turn in range(500):
        step = batch.step([mask.nonzero()[0][turn % mask.sum()] for mask in batch.masks])
        for array in (batch.seats.astype("u1"), batch.observations, batch.masks, *step):
            digest.update(array.tobytes())
    return digest.hexdigest()[:10]


@pytest.mark.parametrize(
    ("name", "preset", "seed", "expected"),
    [
        ("steady", "ema2008", 1, "13be01e734 dc88b4d823 94b43d3e79"),
        ("steady", "tenhou", 2, "dc45f0714c 944b5db39f 936a93b3cb"),
        ("steady", "tenhou-3p", 3, "a54ac95807 c356cf00c8 e2238df2a1"),
        ("novice", "tenhou", 4, "766ca09d94 796005c207 b67d40bda8"),
        ("novice", "majsoul-3p", 5, "3f2b5b322f 7364c503dd a2d9075220"),
    ],
)
def test_a_frozen_bot_plays_and_sees_the_same_game(name, preset, seed, expected):
    assert digests(name, preset, seed) == expected


def test_a_batch_gives_the_same_arrays():
    assert batch_digest() == "47fad50f9e"
