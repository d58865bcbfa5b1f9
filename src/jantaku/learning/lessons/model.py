"""What a lesson's file holds, and which of it applies under given rules."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from jantaku.rules import Rules

Text = dict[str, str]  # by language; [3p] draws a tile, and {points} is one of `playing.figures`
When = dict[str, bool | int | str]  # rule options and the values that they must have; true stands for any but 0


class Step(Struct, forbid_unknown_fields=True):
    """Something to read, a move to make if it has `right`, or a question if it also has `options`."""

    say: Text
    when: When = {}
    play: str = ""  # what happens first, as `staging` reads it
    teaches: list[str] = []  # ids in the glossary; the table hides what has not been taught
    show: list[str] = []  # rows of tiles, with spaces between groups
    sheet: Literal["result", "standings"] | None = None
    options: list[str] = []  # tiles or figures
    right: list[str] = []  # options or actions; the first is the one that the wall is staged for
    wrong: Text = {}
    wrong_for: dict[str, Text] = {}  # by an option, an action, or an action's type or tile


class Scene(Struct, forbid_unknown_fields=True, eq=False):
    """One deal, in which the learner sits South. To suit all rules, it deals no five and no 2m to 8m."""

    hand: str
    steps: list[Step]
    when: When = {}
    right_hand: str = ""  # of the player on the right
    indicators: str = ""
    is_last_deal: bool = False
    leads: dict[str, int] = {}  # points above the start, for me, left and right


class Lesson(Struct, forbid_unknown_fields=True):
    title: Text
    scenes: list[Scene]


@cache
def lessons() -> dict[str, Lesson]:
    """By id: 03-tenpai.toml is ``tenpai``. Progress is stored by id."""
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return {file.stem.partition("-")[2]: msgspec.toml.decode(file.read_bytes(), type=Lesson) for file in files}


@lru_cache(64)
def scenes_of(id: str, rules: Rules) -> list[Scene]:
    options = rules.options() | {"red_fives": sum(rules.red_fives)}

    def applies(part: Scene | Step) -> bool:
        return all(type(value)(options[name]) == value for name, value in part.when.items())

    scenes = filter(applies, lessons()[id].scenes)
    return [msgspec.structs.replace(scene, steps=list(filter(applies, scene.steps))) for scene in scenes]


def taught_before(id: str, rules: Rules) -> set[str]:
    ids = list(lessons())
    scenes = [scene for earlier in ids[: ids.index(id)] for scene in scenes_of(earlier, rules)]
    return {term for scene in scenes for step in scene.steps for term in step.teaches}
