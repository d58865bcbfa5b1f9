"""Every message sent to each seat and spectator, in whole games, holds no hidden tile, wall or seed."""

import copy
import itertools
import random
from collections import Counter

import pytest

from jantaku import Game, Rules
from jantaku.bots import make_bot
from jantaku.game.events import Called, DealEnded
from jantaku.rules.presets import PRESETS
from jantaku.server.messages import RulesChoice
from jantaku.server.rooms import fairness, match
from jantaku.server.storage import games
from tests.server.audit import Leak, audit, moments
from tests.server.hall import Hall


class Played:
    """A game of people, bots and a spectator, with reloads and refused messages along the way."""

    def __init__(self, hall, seed, rules):
        self.game, self._chance = Game(rules, seed=2**200 + seed), random.Random(seed)
        hall.configure(new_game=lambda _: self.game, shuffle=self._chance.shuffle)
        people = rules.players - seed % 2
        pages = hall.gather(people, rules=RulesChoice.of(rules).model_dump(), bots=["novice"])
        pages.append(hall.visit(pages[0]))
        pages[0].send("start")
        self._bot = make_bot("novice")
        while pages[0].room["phase"] == "playing":
            place = self._chance.randrange(len(pages))
            if self._chance.random() < 0.01:
                pages[place].send("act", prompt=0, action="ron")
                pages[place], old = pages[place].again(), pages[place]
                old.drop()
            if asked := [page for page in pages if page.prompt]:
                page = self._chance.choice(asked)
                page.act(self._choose(page) if page.offered else "next")
            else:
                hall.wait()
        self.pages, self.timeline = hall.pages, list(moments(self.game))
        with hall.store.reading() as connection:
            secret = games.load(connection, pages[0].room["game"]).secret
        self.secrets = [secret, str(self.game.seed), f"{self.game.seed:x}", *{page.player for page in pages}]

    def _choose(self, page):
        """Well enough to win, but eager for the calls that are rare."""
        seat = page.room["you"]
        legal = self.game.legal_actions(seat)
        rare = [action for action in legal if action.type.endswith("kan") or action.type == "nine-terminals"]
        calls = [action for action in legal if action.type in ("chi", "pon") and self._chance.random() < 0.1]
        return str((rare + calls)[0] if rare + calls else self._bot.act(self.game.view(seat), legal))

    def audit(self):
        for page in self.pages:
            audit(page.received, page.room["you"], self.timeline, self.secrets)


def test_no_message_holds_a_hidden_tile_a_wall_or_a_seed(hall, scale):
    presets = itertools.cycle(["tenhou-3p", *PRESETS])
    seen, messages = Counter(), 0
    for seed in range(scale(3, 200)):
        played = Played(hall, seed, Rules.preset(next(presets)))
        played.audit()
        messages += sum(len(page.received) for page in played.pages)
        seen.update(event.ending for event in played.game.events if isinstance(event, DealEnded))
        seen.update(event.meld.type for event in played.game.events if isinstance(event, Called))
    print(f"{messages} messages: {dict(seen)}")
    assert seen.keys() >= {"ron", "tsumo", "exhaustive", "chi", "pon", "ankan", "kakan", "daiminkan"}


SHORT = Rules.preset("tenhou", rounds=1)


@pytest.mark.parametrize("option", ["ura_dora", "kan_ura_dora"])
def test_ura_that_the_rules_do_not_count_stay_hidden(hall, option):
    for seed in range(20):
        played = Played(hall, seed, Rules.preset("tenhou", rounds=1, **{option: False}))
        played.audit()
        if any(now.is_riichi_win and len(now.indicators) > 1 for now in played.timeline):
            return
    pytest.fail("nobody won in riichi after a kan")


@pytest.mark.parametrize(
    ("module", "name", "fault", "found"),
    [
        (match, "seen_by", lambda event, seat: event, "a hand"),
        (match.Match, "is_over", True, "a wall"),
        (fairness, "commitment", lambda secret, number, deal: secret, "a secret"),
    ],
)
def test_the_audit_catches_a_server_that_leaks(hall, monkeypatch, module, name, fault, found):
    game = Game(SHORT, seed=1)
    hall.configure(new_game=lambda _: game)
    monkeypatch.setattr(module, name, fault)
    host, *_ = hall.gather(4, rules=RulesChoice.of(SHORT).model_dump())
    host.send("start")
    secret = hall.rooms.in_memory[host.room_id].match.saved.secret
    with pytest.raises(Leak, match=f"^{found}$"):
        audit(host.received, host.room["you"], list(moments(game)), [secret])


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    hall = Hall(tmp_path_factory.mktemp("data"))
    yield Played(hall, 0, SHORT)
    hall.close()


def other(snapshot):
    return snapshot["seats"][snapshot["seat"] - 1]


def is_others_draw(snapshot):
    return [one for one in snapshot["happened"] if one["type"] == "draw" and one["seat"] != snapshot["seat"]]


# What the audit should say; which snapshots can take the leak; and the leak.
PLANTED = {
    "a hand": (lambda s: other(s)["drawn"], lambda s: other(s).update(drawn="1m")),
    "a draw": (is_others_draw, lambda s: is_others_draw(s)[0].update(tile="1m")),
    "a table that never was": (lambda s: True, lambda s: s["indicators"].extend(["1m"] * 5)),
    "ura": (lambda s: s["result"], lambda s: s["result"]["ura"].append("1m")),
    "a count of hidden tiles": (lambda s: s["hints"]["waits"], lambda s: s["hints"]["waits"][0].update(left=-1)),
    "an unknown field in a seat": (lambda s: True, lambda s: other(s).update(is_ready=True)),
    "a secret": (lambda s: True, lambda s: s.update(dice=[2**200])),
}


@pytest.mark.parametrize("found", PLANTED)
def test_the_audit_catches_one_leak_in_one_message(played, found):
    fits, plant = PLANTED[found]
    page, message = next(
        (page, message)
        for page in played.pages
        for message in page.received
        if page.room["you"] is not None and message["type"] == "table" and fits(message["snapshot"])
    )
    audit([message], page.room["you"], played.timeline, played.secrets)
    message = copy.deepcopy(message)
    plant(message["snapshot"])
    with pytest.raises(Leak, match=f"^{found}$"):
        audit([message], page.room["you"], played.timeline, played.secrets)
