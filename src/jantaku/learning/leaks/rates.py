"""Win, deal-in, riichi and call rates, and the master's own, which ``python -m tools.judge_rates`` measures."""

from functools import cache
from math import sqrt
from pathlib import Path

import msgspec
from msgspec import Struct

from jantaku.game.tally import Tally
from jantaku.intervals import Interval
from jantaku.rules import Rules

FILE = Path(__file__).with_name("rates.json")
BOT = "master"
PRESETS = ("ema2008", "tenhou", "tenhou-3p")
RATES = {"win": "wins", "deal-in": "deal_ins", "riichi": "riichis", "call": "calls"}  # the count in a `Tally`
_Z = 1.96


class SelfPlay(Struct):
    bot: str
    games: int  # under each preset
    seed: int
    tallies: dict[str, Tally]  # by preset, of all the seats together


@cache
def self_play() -> SelfPlay:
    return msgspec.json.decode(FILE.read_bytes(), type=SelfPlay)


def nearest_preset(rules: Rules) -> str:
    """The number of players and open tanyao move the rates most."""
    return "tenhou-3p" if rules.players == 3 else "tenhou" if rules.open_tanyao else "ema2008"


def usual_rate(name: str, deals: dict[str, int]) -> float:
    """The bot's, if it had played so many deals under each preset."""
    tallies = self_play().tallies
    expected = sum(count * getattr(tallies[one], RATES[name]) / tallies[one].deals for one, count in deals.items())
    return float(expected / max(sum(deals.values()), 1))


def wilson(count: int, deals: int) -> Interval:
    """The 95% interval of a share. It stays wide where there are few deals, or the count is 0."""
    middle, spread = count + _Z**2 / 2, _Z * sqrt(count * (deals - count) / max(deals, 1) + _Z**2 / 4)
    return max((middle - spread) / (deals + _Z**2), 0), min((middle + spread) / (deals + _Z**2), 1)
