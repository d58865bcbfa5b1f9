"""Whole reviews, and ``jantaku review``."""

import copy
import csv
import json
import re
from dataclasses import replace
from html.parser import HTMLParser
from itertools import islice
from statistics import mean

import pytest

from jantaku import Action, Game
from jantaku.bots import make_bot
from jantaku.game.events import Discarded
from jantaku.records import FORMATS, Record, load_record, write_record
from jantaku.records.model import RecordedDeal
from jantaku.review import review, review_deal
from jantaku.review.game import moves_of
from tests.review.games import last_deals, record_of
from tests.support.play import bot_game
from tests.support.tables import Stage

HOSTILE = "</title></style><script>alert(1)</script>\"'&"


def blunder(names=()):
    """East breaks a ready hand, and the record stops."""
    return Record.from_game(Stage("tenhou", east="234567m234p2355s").play("later, E +1z discard 3p").game, names)


@pytest.fixture
def saved(tmp_path):
    def save(record, format="jantaku"):
        path = tmp_path / f"game.{format}"
        path.write_bytes(write_record(record, format))
        return path

    return save


def test_a_review_has_each_real_choice_of_its_seat():
    record = record_of()
    found = review(record, 0)
    made = [
        (number + 1, str(move.action))
        for number in range(len(record.deals))
        for move in moves_of(record, number, 0)
        if len(move.legal) > 1
    ]
    assert [(one.deal, one.played) for one in found.decisions] == made
    assert all((one.played == one.best) == (one.grade == "best") for one in found.decisions)
    assert all((one.loss == 0) == (one.grade == "best" or one.is_repeat) for one in found.decisions)
    assert found.result == last_deals().results()[0]
    for one in found.decisions:
        assert one.choices[0].action == one.best
        assert bool(one.offered) == any(choice.type == "pass" for choice in one.choices)


def test_a_riichi_declined_turn_after_turn_counts_once():
    script = "later, E +1z discard 1z, E +2z discard 2z, E +3z discard 3z"
    found = review(Record.from_game(Stage("tenhou", east="234567m234p2355s").play(script).game), 0)
    declined = [one for one in found.decisions if one.category == "should-riichi"]
    assert [(one.is_repeat, one.loss > 0) for one in declined] == [
        (False, True),
        *[(True, False)] * (len(declined) - 1),
    ]
    assert len(declined) >= 3 and [one for one in found.flagged if one in declined] == declined[:1]


def test_a_review_ignores_hidden_tiles_and_what_came_later():
    record = record_of()
    whole = review_deal(record, 0, 0).decisions
    move = next(islice((move for move in moves_of(record, 0, 0) if len(move.legal) > 1), 5, None))
    twin = move.game.reshuffled(0, seed=7)
    twin.act(0, move.action)
    while Action("pass") in twin.legal_actions(twin.waiting[0]):
        twin.act(twin.waiting[0], Action("pass"))
    other = Record.from_game(twin)
    assert other.deals[0].start.hands[1:] != record.deals[0].start.hands[1:]
    assert review_deal(other, 0, 0).decisions[:6] == whole[:6]


def opening_deals(record, count):
    return replace(record, deals=record.deals[:count], final=None)


def phoenix_games(shared, count):
    with (shared / "records" / "index.tsv").open(encoding="utf-8") as index:
        rows = [row for row in csv.DictReader(index, delimiter="\t") if row["rules"].startswith("type=0x00a9")]
    return [load_record(shared / "records" / row["file"]) for row in rows[:count]]


def mean_losses(records):
    """Of seat 0 as it played, and of a novice and of chance in its place. The same positions leave little to luck."""
    novice, losses = make_bot("novice"), []
    for record in records:
        for number in range(len(record.deals)):
            moves = (move for move in moves_of(record, number, 0) if len(move.legal) > 1)
            for move, decision in zip(moves, review_deal(record, number, 0).decisions, strict=True):
                by_action = {choice.action: choice.loss for choice in decision.choices}
                raced = by_action[str(novice.act(move.game.view(0), move.legal))]
                losses.append((by_action[decision.played], raced, mean(by_action.values())))
    return [mean(column) for column in zip(*losses, strict=True)]


def test_random_moves_lose_far_more_than_a_novices():
    played, novice, random = mean_losses([record_of(seed=seed) for seed in (1, 2)])
    assert 0 < played == novice < random / 2


def test_strong_people_lose_less_than_a_novice_would(shared, scale):
    people, novice, random = mean_losses([opening_deals(record, scale(4, 8)) for record in phoenix_games(shared, 4)])
    assert 0 < people < novice < random / 2


def test_whole_games_rank_their_players(shared, scale):
    if scale(True, False):
        pytest.skip("it takes 20 games each to outweigh luck: set JANTAKU_FULL=1")

    def mean_loss(records):
        return mean(one.loss for record in records for one in review(record, 0).decisions)

    random, novice = (
        mean_loss(Record.from_game(bot_game("tenhou", seed, (name, *["steady"] * 3))) for seed in range(20))
        for name in ("random", "novice")
    )
    assert mean_loss(phoenix_games(shared, 20)) < novice < random / 1.5


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-3p"])
def test_every_format_gives_the_same_review(cli, saved, preset):
    record, answers = opening_deals(record_of(preset), 1), []
    for format in FORMATS:
        code, output, errors = cli("review", saved(record, format), "--seat", 1, "--json", "--rules", preset)
        assert (code, errors) == (0, "")
        answers.append(
            [[one[key] for key in ("played", "best", "loss", "reason")] for one in json.loads(output)["decisions"]]
        )
    assert answers[0] and all(answer == answers[0] for answer in answers)
    assert all(Action.parse(played) and Action.parse(best) and loss >= 0 for played, best, loss, _ in answers[0])


@pytest.mark.parametrize(
    ("language", "said"), [("en", "leaves the hand in tenpai"), (" ZH-cn", "即可听牌"), ("ja_JP", "テンパイですが")]
)
def test_the_text_gives_the_mistakes_and_why(cli, saved, language, said):
    code, output, _ = cli("review", saved(blunder(["A\x1b[2J", "", "", ""])), "--seat", 0, "--language", language)
    assert code == 0
    assert "234567m234p2355s 1z" in output and "discard 3p" in output and said in output
    assert "\x1b" not in output


@pytest.mark.parametrize(("typed", "seat"), [("1", 1), (" ２", 2), ("aki ", 2), ("ゆき", 3)])
def test_a_seat_is_a_number_or_a_name(cli, saved, typed, seat):
    path = saved(Record.from_game(Game(seed=1), ["1", "Ben", "Aki", "ゆき"]))
    assert json.loads(cli("review", path, "--seat", typed, "--json")[1])["seat"] == seat


def test_the_text_shows_melds_and_dora(cli, saved):
    stage = Stage("tenhou", south="234567m23p55s1z77z", indicators="4s").play("later, E 7z, S pon 7z 77z, S discard 5s")
    assert "234567m23p55s1z [777z] · Dora 5s" in cli("review", saved(Record.from_game(stage.game)), "--seat", 1)[1]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.texts.append(data)

    def values(self, name):
        return {value for key, value in self.attributes if key == name}


def test_the_html_needs_no_other_file_and_keeps_names_as_text(cli, saved, tmp_path):
    out = tmp_path / "review.html"
    code, output, _ = cli(
        "review", saved(record_of(first="random", names=[HOSTILE] * 4)), "--seat", 0, "--json", "--html", out
    )
    text = out.read_text(encoding="utf-8")
    page = Page(text)
    assert code == 0 and page.texts.count(f"Review: {HOSTILE}") == 2
    assert not {"script", "link", "img"} & set(page.tags) and "@import" not in text
    assert set(re.findall(r'url\("?(\w+)', text)) == {"data"}
    assert all(f'[data-tile="{tile}"]{{--face' in text for tile in page.values("data-tile"))
    assert text.count('class="decision"') == len(json.loads(output)["decisions"])
    assert page.values("href") and page.values("href") <= {f"#{id}" for id in page.values("id")}


def test_a_record_with_nothing_to_decide(cli, saved, tmp_path):
    record = blunder()
    empty = replace(record, deals=[RecordedDeal(record.deals[0].start)])
    code, output, _ = cli("review", saved(empty), "--seat", 2, "--json", "--html", tmp_path / "out.html")
    assert (code, json.loads(output)["decisions"]) == (0, [])


def test_an_impossible_move_ends_only_its_own_deal(cli, saved):
    record = copy.deepcopy(record_of())
    play = record.deals[0].play
    at = [at for at, event in enumerate(play) if isinstance(event, Discarded)][8]
    play[at] = replace(play[at], seat=(play[at].seat + 1) % 4)
    code, output, errors = cli("review", saved(record), "--seat", 0, "--json")
    found = json.loads(output)["decisions"]
    assert code == 1 and "deal 1" in errors
    assert 0 < max(one["step"] for one in found if one["deal"] == 1) <= at
    assert found[-1]["deal"] == len(record.deals)


def test_bad_input_is_named(cli, saved, tmp_path):
    path = saved(blunder(["Aki", "Ben", "Ben", ""]))
    before = path.read_bytes()
    (tmp_path / "junk").write_text("hello")
    for arguments, cause in [
        ((path, "--seat", 4), "choose from 0 Aki, 1 Ben, 2 Ben, 3"),
        ((path, "--seat", -1), "'-1' is not one seat"),
        ((path, "--seat", "Ben"), "'Ben' is not one seat"),
        ((path, "--seat", ""), "'' is not one seat"),
        ((path, "--seat", 0, "--language", "fr"), "choose from en, zh, ja"),
        ((path, "--seat", 0, "--html", path), "the record being read"),
        ((path, "--seat", 0, "--html", tmp_path / "no" / "out.html"), "No such file"),
        ((tmp_path / "absent", "--seat", 0), "absent"),
        ((tmp_path / "junk", "--seat", 0), "junk"),
    ]:
        code, output, errors = cli("review", *arguments)
        assert (code, output) == (2, "") and cause in errors and errors.count("\n") == 1
    assert path.read_bytes() == before
