"""Outside bots for tests: `script(manner)` names an MJAI one, and `python("Class")` one of the classes here."""

import os
import random
import shlex
import sys
from pathlib import Path

from jantaku import Action
from jantaku.bots.novice import Novice

JANTAKU = [sys.executable, "-m", "jantaku"]


def script(manner, file=None, style="mjai"):
    """See mjai_script.py for the manners."""
    words = [sys.executable, "-IS", str(Path(__file__).with_name("mjai_script.py")), "{seat}", manner]
    return f"{style}:{shlex.join(words + ([str(file)] if file else []))}"


def python(name):
    return f"{__file__}:{name}"


class Chatty(Novice):
    def act(self, view, legal):
        print("thinking")
        return super().act(view, legal)


class Gambler:
    def act(self, view, legal):
        return random.choice(legal)


class Vandal:
    """Plays the first choice, and spoils all that it is handed."""

    def act(self, view, legal):
        choice = legal[0]
        legal.clear()
        object.__setattr__(view.rules, "start_points", 1)
        object.__setattr__(view.events[0].position, "counters", 9)
        view._table.scores[view.seat] = 99_000
        return choice


class First:
    def act(self, view, legal):
        return legal[0]


class Raises:
    def act(self, view, legal):
        return 1 / 0


class Dies:
    def act(self, view, legal):
        os._exit(7)


class Spins:
    def act(self, view, legal):
        while True:
            pass


class Cheats:
    def act(self, view, legal):
        legal.append(Action("tsumo"))
        return legal[-1]


class Mumbles:
    def act(self, view, legal):
        return 0


class NeedsArguments(First):
    def __init__(self, weights):
        self.weights = weights


class Leftmost:
    """An evaluator that plays as `First` does, or as it is told to."""

    def __init__(self, sign=1, notes=None):
        self.sign, self.notes, self.batches = float(sign), notes, []

    def evaluate(self, positions):
        self.batches.append(len(positions))
        if self.notes:
            with Path(self.notes).open("a") as notes:
                print(os.getpid(), id(self), len(positions), file=notes)
        return [[-self.sign * place for place in range(len(legal))] for _, legal in positions]


class Whim:
    batch_size = 2

    def evaluate(self, positions):
        return [[random.random() for _ in legal] for _, legal in positions]


class Counting:
    """Its values follow from all that the view holds."""

    unit = "points"

    def evaluate(self, positions):
        return [
            [len(view.events) + sum(view.hand()) + sum(view.scores) if a.tile else -float("inf") for a in legal]
            for view, legal in positions
        ]


class AfraidOfSouth(Leftmost):
    """Fails on one first turn in each rotation."""

    def evaluate(self, positions):
        if any(view.seat == 1 and view.dealer == 0 and not view.discards() for view, _ in positions):
            raise RuntimeError("\x1b[2Jboo")
        return super().evaluate(positions)


class OneAtATime(Leftmost):
    def evaluate(self, positions):
        return super().evaluate(positions[:1])


class OwnEvaluate(First):
    def evaluate(self, hand):
        raise AssertionError("this is the bot's own method")
