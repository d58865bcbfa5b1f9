"""Computer players and evaluators. Each sees only its seat's view."""

from jantaku.bots.protocol import Bot, Evaluator
from jantaku.bots.random_bot import RandomBot as RandomBot
from jantaku.bots.registry import BOT_NAMES, make_bot, make_evaluator

__all__ = ["BOT_NAMES", "Bot", "Evaluator", "make_bot", "make_evaluator"]
