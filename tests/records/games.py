"""Records of our own games, so that the tests need no outside files."""

from dataclasses import replace
from functools import cache
from random import Random

from jantaku import Game, Rules
from jantaku.bots import make_bot
from jantaku.records import Record, read_record, verify, write_record
from tests.records import mjlog
from tests.support.play import play
from tests.support.seekers import Seeker, rich_wall

READABLE = ("jantaku", "mjai", "tenhou-json", "tenhou-xml")
NAMES = ("Aki", "ゆき", "[Rin", '<Sora> & "Co"')


def mixed_game(rules, seed, after_each=lambda game: None):
    """Bots and seekers at one table. Every other game has walls that favour kans, big hands and shared waits."""
    random = Random(f"{rules.name} {seed}")
    names = [random.choice(["seeker", "seeker", "novice", "steady", "random"]) for _ in range(rules.players)]
    bots = [Seeker(random) if name == "seeker" else make_bot(name, seed=seed) for name in names]
    walls = [rich_wall(rules, random) for _ in range(12 * (seed % 2))]
    return play(Game(rules, seed=seed, walls=walls), bots, after_each)


@cache
def _stored(preset, seed):
    return write_record(Record.from_game(mixed_game(Rules.preset(preset), seed), NAMES[: Rules.preset(preset).players]))


def sample(preset="tenhou", seed=0):
    """A fresh copy each time, which a test may spoil."""
    return read_record(_stored(preset, seed))


def staged(table):
    """The record of the staged deal alone."""
    record = Record.from_game(table.game)
    return replace(record, deals=record.deals[:1], final=None)


def written(record, format):
    return mjlog.write(record) if format == "tenhou-xml" else write_record(record, format)


def verdict(record, format):
    """What `verify` makes of the record once it has been through a file."""
    return verify(read_record(written(record, format)))
