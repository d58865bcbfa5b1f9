"""Holds the product to docs/reference.md and the tables of docs/rules.md: all that later releases must keep.

If one of these fails after a change, the change is what to mend. `python -m tools.reference` lists additions.
"""

import json
import re
from dataclasses import fields
from pathlib import Path

import pytest

import jantaku
from jantaku import Game
from jantaku.arena import BotResult, progress
from jantaku.bots.master import weights
from jantaku.env import dataset
from jantaku.learning.positions import string as position
from jantaku.records import Record, native, write_record
from jantaku.rules import house
from jantaku.server.storage import migrations
from jantaku.training import checkpoint
from tools.reference.markdown import tables
from tools.reference.pages import DOCS, MARKER, PARTS, fresh, promises

STORED = Path(__file__).with_name("stored")


def page(name="reference.md"):
    return (DOCS / name).read_text("utf-8")


def listed(heading):
    """The first two columns of the reference's table under this heading."""
    return dict(list(row.values())[:2] for row in dict(tables(page()))[heading])


@pytest.mark.parametrize("name", PARTS)
def test_all_that_is_listed_is_still_there_and_all_that_is_public_is_listed(name):
    promised, offered = promises(page(name)), promises(fresh(name))
    assert len(promised) > 500
    assert sorted(promised - offered) == [], "these promises are broken"
    assert sorted(offered - promised) == [], "make these private, or run: python -m tools.reference"


@pytest.mark.parametrize("release", sorted(STORED.glob("surface-*.md")), ids=lambda path: path.stem)
def test_all_that_a_release_listed_is_still_listed(release):
    """Writing the pages anew would hide a removal from the test above, so each release's tables are kept."""
    then = release.read_text("utf-8").replace("review FILE --seat ...", "review FILE")  # it has become optional
    assert len(promises(then)) > 500
    assert sorted(promises(then) - promises(page(release.name.rpartition("-")[2]))) == []


def test_a_name_that_goes_or_changes_shape_is_noticed(monkeypatch):
    monkeypatch.delattr(Game, "results")
    monkeypatch.setattr(jantaku, "parse_tiles", jantaku.format_tiles)
    lost = promises(page()) - promises(fresh("reference.md"))
    assert {promise.split(" | ")[1] for promise in lost} == {"Game.results", "parse_tiles"}


@pytest.mark.parametrize(
    ("row", "is_kept"),
    [
        ("`f(a, b=1, *, c=2, d=3)` | `x`, `y`, `z` | Reworded", True),
        ("`f(a, b=1, e=0, *, c=2)` | `y`, `x` | Words", True),
        ("`g(a, b=1, *, c=2)` | `x`, `y` | Words", False),
        ("`f(a, *, b=1, c=2)` | `x`, `y` | Words", False),
        ("`f(a, /, b=1, *, c=2)` | `x`, `y` | Words", False),
        ("`f(a, e=0, b=1, *, c=2)` | `x`, `y` | Words", False),
        ("`f(a, b=1, *, c=5)` | `x`, `y` | Words", False),
        ("`f(a, b=1, *, c=2, d)` | `x`, `y` | Words", False),
        ("`f(a, b=1, *, c=2)` | `x` | Words", False),
    ],
)
def test_only_an_addition_keeps_a_promise(row, is_kept):
    head = f"{MARKER}| Name | Has | Is |\n| --- | --- | --- |\n"
    assert (
        promises(f"{head}| `f(a, b=1, *, c=2)` | `x`, `y` | Words |\n") <= promises(f"{head}| {row} |\n")
    ) == is_kept


def shapes(value, path=""):
    """Each place in some JSON, with its type."""
    if isinstance(value, list):
        return {shape for item in value for shape in shapes(item, f"{path}[]")}
    if isinstance(value, dict):
        inner = [shapes(item, f"{path}.{key}".lstrip(".")) for key, item in value.items()]
        return {(path, "object")}.union(*inner)
    return {(path, "null" if value is None else type(value).__name__)}


RUNS = {
    "`score`, a win": "score 24m456p777z99p --kan 2222s --win 3m",
    "`score`, a yakuman": "score 19m19p19s1234567z --win 1m",
    "`score`, a refusal": "score 19m19p19s1234567z --win 2m",
    "`hand`, waiting to draw": "hand 123m456p789s1122z",
    "`hand`, with a tile to discard": "hand 123m456p789s11226z",
    "`rules`": "rules",
    "`rules NAME`": "rules tenhou",
    "`verify`": "verify opening.json --rules tenhou-3p",
    "`review`": "review opening.json --seat 0",
    "`advise`": "advise 123m456p46789s223z",
    "`leaks`": "leaks opening.json --player Aki --jobs 1",
    "`seating`": "seating --players 8 --rounds 1",
    "`dataset`": "dataset opening.json short.toml -o shards",
    "`arena`": "arena random random random --games 3 --jobs 1 --rules short.toml --progress saved.json",
}


@pytest.mark.parametrize("output", listed("JSON output"))
def test_json_output_has_its_keys_and_types(output, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = Game(seed=1)
    for _ in range(30):  # poor enough play to have leaks
        game.act(game.waiting[0], game.legal_actions(game.waiting[0])[0])
    Path("opening.json").write_bytes(write_record(Record.from_game(game, ["Aki", "Ben", "Chie", "Dan"])))
    Path("short.toml").write_text('preset = "tenhou-3p"\nrounds = 1\nextension_rounds = 0\n')

    found = shapes(json.loads(cli(*RUNS[output].split(), "--json")[1]))
    keys = re.findall(r"`([\w.\[\]]+): (\w+)(\??)`", listed("JSON output")[output])
    assert keys
    for key, kind, may_be_null in keys:
        allowed = {kind, "null" if may_be_null else kind, "int" if kind == "float" else kind}
        types = {type for place, type in found if place == key}
        assert types and types <= allowed, key
    if output == "`arena`":
        assert {f"bots[].{field.name}" for field in fields(BotResult)} <= {
            place.removesuffix("[]") for place, _ in found
        }


def test_every_version_of_every_stored_format_has_a_sample():
    modules = {"rules": house, "record": native, "progress": progress, "dataset": dataset, "database": migrations}
    modules |= {"position": position, "weights": weights, "checkpoint": checkpoint}
    latest = {name: module.VERSION for name, module in modules.items()}
    assert listed("Stored formats") == {f"`{name}`": str(version) for name, version in latest.items()}
    unreleased = {("database", each) for each in range(2, 7)}  # steps of the one upgrade from 1 to 7
    for name, version in latest.items():
        released = [each for each in range(1, version + 1) if (name, each) not in unreleased]
        assert all(list(STORED.glob(f"{name}-v{each}[-.]*")) for each in released), name
