"""Where a learner's answers so far lead. It keeps no state: each call plays the lesson from its start."""

from collections.abc import Sequence
from dataclasses import dataclass

from jantaku.game import Action
from jantaku.game.events import DealEnded, Event
from jantaku.learning.lessons.model import Step, Text, scenes_of, taught_before
from jantaku.learning.lessons.staging import StagedDeal
from jantaku.rules import Rules

NEXT = "next"  # the answer to a step that only has something to read
# The term that must have been taught before a move is offered.
_TERMS = {"daiminkan": "kan", "ankan": "kan", "kakan": "kan", "pass": "discard", "nine-terminals": "abortive"}


@dataclass(frozen=True, slots=True)
class Stop:
    """A step, as it waits for an answer."""

    step: Step
    number: int  # from 0
    steps: int
    seat: int
    events: list[Event]  # of its scene, as the learner has seen them
    fresh: int  # how many of them the step before had not shown; 0 in a new scene
    moves: list[Action]
    taught: frozenset[str]
    figures: dict[str, str]
    wrong: Text | None  # why the last answer was not taken

    def filled(self, text: str) -> str:
        return text.format_map(self.figures)


def play(id: str, rules: Rules, answers: Sequence[str]) -> Stop | None:
    """None once the lesson is finished. The first wrong answer stops it, with the reason."""
    scenes = scenes_of(id, rules)
    steps = sum(len(scene.steps) for scene in scenes)
    taught = taught_before(id, rules)
    number = 0
    for scene in scenes:
        deal = StagedDeal(scene, rules)
        shown = 0
        for step in scene.steps:
            deal.play(step.play)
            taught.update(step.teaches)
            events, is_move = deal.events, bool(step.right and not step.options)
            moves = [one for one in deal.legal_actions() if is_move and _TERMS.get(one.type, one.type) in taught]
            values = figures(rules, events, deal.seat)
            answer = answers[number].removesuffix(" held") if number < len(answers) else None
            if answer not in [right.format_map(values) for right in step.right or [NEXT]]:
                wrong = None if answer is None else _reason(step, answer)
                fresh = len(events) - shown if shown and answer is None else 0
                return Stop(step, number, steps, deal.seat, events, fresh, moves, frozenset(taught), values, wrong)
            shown = len(events)
            if is_move:
                deal.act(Action.parse(answer))
            number += 1
    return None


def figures(rules: Rules, events: list[Event], seat: int) -> dict[str, str]:
    """What a lesson's text may quote. All of it comes from the rules and the referee."""
    found = {"deals": 1 if rules.single_deal else rules.rounds * rules.players}
    for ended in (event for event in events if isinstance(event, DealEnded)):
        found["gain"] = ended.changes[seat]
        for win in ended.wins:
            found |= {"han": win.score.han, "fu": win.score.fu, "points": win.score.points}
    return {name: f"{value:,}" for name, value in found.items()}


def _reason(step: Step, answer: str) -> Text:
    return next((step.wrong_for[key] for key in (answer, *answer.split()) if key in step.wrong_for), step.wrong)
