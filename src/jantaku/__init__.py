"""Riichi mahjong: the rules engine behind the table, the scorer and the arena."""

from jantaku.club.refusals import EntryError
from jantaku.club.scoresheet import Scoresheet
from jantaku.game import Action, Game, IllegalAction, Position, View, Wall
from jantaku.game.standings import Standing
from jantaku.game.view import Discard, Wait
from jantaku.rules import Rules, RulesError
from jantaku.rules.house import format_rules, parse_rules
from jantaku.scoring.calculator import score
from jantaku.scoring.result import FuItem, Score, ScoreError, YakuItem
from jantaku.shape.analysis import useful_tiles
from jantaku.shape.distance import shanten
from jantaku.tiles import Meld, NotationError, format_tiles, parse_tiles
from jantaku.tiles.kinds import EAST, HIDDEN, NORTH, SOUTH, WEST

__version__ = "0.2.0"

__all__ = [
    "EAST",
    "HIDDEN",
    "NORTH",
    "SOUTH",
    "WEST",
    "Action",
    "Discard",
    "EntryError",
    "FuItem",
    "Game",
    "IllegalAction",
    "Meld",
    "NotationError",
    "Position",
    "Rules",
    "RulesError",
    "Score",
    "ScoreError",
    "Scoresheet",
    "Standing",
    "View",
    "Wait",
    "Wall",
    "YakuItem",
    "format_rules",
    "format_tiles",
    "parse_rules",
    "parse_tiles",
    "score",
    "shanten",
    "useful_tiles",
]
