import hashlib
import pickle
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import pytest

from jantaku import Game, Position, Rules, shanten
from jantaku.encoding import layout
from jantaku.env import ACTIONS, HIDDEN_PLANES, PLANES, VERSION, Observer, action_mask, action_number, observe
from jantaku.game.events import Called, Discarded, Drew, NorthSetAside
from jantaku.records import decisions, load_record
from jantaku.tiles import HIDDEN, is_red, kind_of, parse_tiles
from tests.support.play import bot_game
from tests.support.tables import Stage

HIGH = np.array(list(layout.VISIBLE.values()))[:, None]


def counted(tiles):
    return np.bincount([kind_of(tile) for tile in tiles], minlength=34) if tiles else np.zeros(34, int)


def marked(tile):
    return 0 if tile == HIDDEN else counted([tile]) * (1 + is_red(tile))


def dora_among(tiles, view):
    return sum(view.dora.count(kind_of(tile)) + is_red(tile) for tile in tiles)


def documented(view):
    """The planes as the manual words them, from a view's public methods."""
    players, hand, last = view.rules.players, view.hand(), view.events[-1]
    robbing = isinstance(last, NorthSetAside) or (isinstance(last, Called) and last.meld.type in ("ankan", "kakan"))
    offered = last.tile if isinstance(last, Discarded) else HIDDEN
    if robbing:
        offered = 30 if isinstance(last, NorthSetAside) else max(last.meld.added, last.meld.tiles[-1])
    waits = view.waits()
    unseen = np.array(view.unseen())
    if players == 3:
        unseen[1:8] = 4
    planes = {f"hand_{n}": counted(hand) >= n for n in range(1, 5)} | {
        "hand_red": counted(list(filter(is_red, hand))),
        "drawn": marked(view.drawn()),
        "offered": marked(offered),
        "waits": counted([wait.tile for wait in waits]),
        "shown": 4 - unseen - counted(hand),
        "shanten": shanten(hand, players=players) + 1,
        "ready": bool(waits),
        "furiten": any(wait.furiten for wait in waits),
        "hand_dora": dora_among(hand, view),
        "tiles_left": view.tiles_left,
        "turn": (view.turn - view.seat) % players,
        "robbing": robbing,
        "indicators": counted(view.indicators),
        "dora": counted(view.dora),
        "round_wind": counted([view.round_wind]),
        "seat_wind": counted([view.seat_wind()]),
        "deal": view.dealer,
        "progress": (view.round_wind - 27) * players + view.dealer,
        "counters": view.counters,
        "sticks": view.sticks,
    }
    for turn, player in enumerate(layout.PLAYERS[:players]):
        planes |= {f"{player}.{name}": plane for name, plane in of_player(view, (view.seat + turn) % players).items()}
    array = np.zeros((len(PLANES), 34), int)
    for name, plane in planes.items():
        array[PLANES[name]] = plane
    return array


def of_player(view, seat):
    discards, melds, score = view.discards(seat), view.melds(seat), view.scores[seat]
    tiles = [discard.tile for discard in discards]
    laid = [tile for meld in melds for tile in meld.tiles]
    order = np.zeros(34, int)
    for nth, tile in enumerate(tiles, 1):
        order[kind_of(tile)] = nth
    declared = [event for event in view.events if isinstance(event, Discarded) and event.riichi and event.seat == seat]
    since = view.events[view.events.index(declared[0]) + 1 :] if declared else []
    ends_ippatsu = [
        (isinstance(event, Discarded) and event.seat == seat)
        or (isinstance(event, Called) and event.meld.type not in ("ankan", "kakan"))
        or (isinstance(event, Drew) and event.replacement)
        for event in since
    ]
    ahead = [other for other, points in enumerate(view.scores) if points > score or (points == score and other < seat)]
    return (
        {f"recent_{age}": counted([tile]) for age, tile in enumerate(tiles[:-9:-1], 1)}
        | {f"meld_{nth}": counted(meld.tiles) for nth, meld in enumerate(melds, 1)}
        | {
            "discards": counted(tiles),
            "from_hand": counted([discard.tile for discard in discards if not discard.tsumogiri]),
            "red_discards": counted(list(filter(is_red, tiles))),
            "claimed": counted([discard.tile for discard in discards if discard.claimed]),
            "order": order,
            "riichi_tile": counted([event.tile for event in declared]),
            "discard_count": len(tiles),
            "tsumogiri": bool(discards) and discards[-1].tsumogiri,
            "riichi": view.in_riichi(seat),
            "ippatsu": bool(declared) and not any(ends_ippatsu),
            "meld_red": counted(list(filter(is_red, laid))),
            "ankan": counted([meld.tiles[0] for meld in melds if meld.type == "ankan"]),
            "meld_count": len(melds),
            "meld_dora": dora_among(laid, view),
            "norths": view.norths(seat),
            "thousands": score // 1000 + 100,
            "hundreds": score // 100 % 10,
            "place": 1 + len(ahead),
        }
    )


def differences(one, other):
    return [name for name, row in PLANES.items() if (one[row] != other[row]).any()]


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-3p"])
def test_each_plane_holds_what_is_documented(preset, scale):
    random, observers, used = Random(1), {}, np.zeros(len(PLANES), bool)

    def compare(game):
        observer = observers.setdefault(id(game), Observer(game))
        if game.is_over or random.random() < 0.3:  # an observer must catch up on what it was not asked about
            return
        seat = random.randrange(game.rules.players)
        planes = observer.observe(seat)
        assert not differences(planes, documented(game.view(seat)))
        assert (planes == observe(game.view(seat))).all() and (planes <= HIGH).all()
        used[planes.any(axis=1)] = True

    for seed in range(scale(1, 30)):
        game = bot_game(Rules.preset(preset, rounds=1), seed, after_each=compare)
        assert not differences(observers[id(game)].observe(0), observe(game.view(0)))
    assert used.sum() > 20 * game.rules.players


def test_kans_and_a_robbed_tile_are_shown():
    stage = Stage("tenhou", east="55m111z", south="234p234678s46m66z", indicators="4m4z")
    game = stage.play("E +1z ankan 1111z, W 5m, E pon 5m 55m, E discard, E +0m").game
    observer = Observer(game)
    observer.observe(1)
    stage.act("E", "kakan 0m")
    planes = observer.observe(1)
    assert not differences(planes, documented(game.view(1)))
    assert planes[PLANES["offered"], 4] == 2 and planes[PLANES["robbing"]].all()
    assert planes[PLANES["third.meld_2"], 4] == 4 and planes[PLANES["third.meld_dora"], 0] == 9


@pytest.mark.parametrize("preset", ["ema2008", "majsoul-3p"])
def test_hidden_tiles_change_no_plane(preset, scale):
    random, compared = Random(2), Counter()

    def compare(game):
        if not game.is_over and random.random() < 0.15:
            seat = random.randrange(game.rules.players)
            true, other = Observer(game), Observer(game.reshuffled(seat, seed=random.getrandbits(32)))
            assert not differences(true.observe(seat), other.observe(seat))
            compared[(true.hidden(seat) != other.hidden(seat)).any()] += 1

    for seed in range(scale(1, 20)):
        bot_game(Rules.preset(preset, rounds=1), seed, after_each=compare)
    assert compared[True] > 20 and not compared[False]


def test_the_hidden_planes_have_the_other_hands_and_the_wall():
    stage = Stage("tenhou", east="111z", west="123m406p789s2233z", draws="1z7z6z5z7z", ura="9s1p")
    planes = Observer(stage.play("E ankan 1111z").game).hidden(1)

    def plane(name):
        return planes[HIDDEN_PLANES[name]].tolist()

    for name, tiles in {
        "next.hand_2": "23z",
        "next.hand_red": "5p",
        "next.waits": "23z",
        "ura_dora": "1s2p",
        "draw_1": "7z",
        "draw_3": "5z",
    }.items():
        assert plane(name) == counted(parse_tiles(tiles)).tolist(), name
    assert plane("next.shanten") == [1] * 34
    assert sum(plane("live_wall")) == stage.view("S").tiles_left == 68


def test_extreme_points_are_clipped_and_ties_share_a_place():
    game = Game(seed=1, start=Position(counters=300, scores=(-200_000, 900_000, -1500, -1500)))
    planes = Observer(game).observe(0)
    names = ["counters", "me.thousands", "next.thousands", "second.thousands", "second.hundreds", "third.place"]
    assert [planes[PLANES[name], 0] for name in names] == [255, 0, 255, 98, 5, 2]


def test_an_observation_is_the_callers_own():
    observer = Observer(Game(seed=1))
    first = observer.observe(np.int64(0))
    kept = first.copy()
    first[:] = 9
    out = np.empty((2, *first.shape), np.float32)
    observer.observe(0, out=out[1])
    assert (out[1] == kept).all() and (pickle.loads(pickle.dumps(observer)).observe(0) == kept).all()


def test_bad_arguments_are_refused():
    game = Game(Rules.preset("tenhou-3p"), seed=1)
    for seat in (-1, 3):
        with pytest.raises(ValueError, match="no seat"):
            Observer(game).observe(seat)
    with pytest.raises(ValueError, match="spectator"):
        observe(game.view(None))
    with pytest.raises(TypeError, match="int8"):
        Observer(game).observe(0, out=np.empty((len(PLANES), 34), np.int8))


def test_a_changed_layout_is_a_new_version():
    names = " ".join([*PLANES, *HIDDEN_PLANES])
    assert (VERSION, hashlib.sha256(names.encode()).hexdigest()[:12]) == (1, "de7d87c6bc21")


def test_a_changed_meaning_is_a_new_version():
    """Trained networks depend on every byte. These are the planes, masks and actions of two stored games."""
    digest = hashlib.sha256(" ".join(ACTIONS).encode())
    for name in ("record-v1-finished.json", "record-v1-unfinished.json"):
        for game, seat, legal, action in decisions(load_record(Path(__file__).parents[1] / "stored" / name)):
            observer = Observer(game)
            digest.update(observer.observe(seat).tobytes() + observer.hidden(seat).tobytes())
            digest.update(action_mask(legal).tobytes() + bytes([action_number(action)]))
    assert (VERSION, digest.hexdigest()[:12]) == (1, "5d7a1fec7d6e")
