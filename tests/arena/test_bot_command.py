import io
import json
import shlex
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from jantaku import Rules
from jantaku.engines.entrant import Entrant
from jantaku.engines.mjai_client import MjaiClient
from tests.support.bots import JANTAKU
from tests.support.matches import records, run_match

NONE = {"type": "none"}
START = {"type": "start_game", "id": 0}
READY = "1m 2m 3m 4p 5p 6p 7s 8s 9s 2s 3s 9p 9p"


def deal(hand=READY):
    start = {"type": "start_kyoku", "bakaze": "E", "kyoku": 1, "honba": 0, "kyotaku": 0, "oya": 0, "dora_marker": "S"}
    return start | {"scores": [25000] * 4, "tehais": [hand.split(), *[["?"] * 13] * 3]}


def move(type, actor, pai, **more):
    return {"type": type, "actor": actor, "pai": pai} | more


@pytest.fixture
def talk(cli, monkeypatch):
    """Sends lines to `jantaku bot steady`, and returns its exit code, replies and errors."""

    def run(lines, *options):
        text = "".join(line if isinstance(line, str) else json.dumps(line) + "\n" for line in lines)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        code, out, err = cli("bot", "steady", *options)
        return code, [json.loads(line) for line in out.splitlines()], err

    return run


def test_every_line_is_answered_and_riichi_takes_two_exchanges(talk):
    reach = {"type": "reach", "actor": 0}
    discard = move("dahai", 0, "W", tsumogiri=True)
    lines = [START, deal(), move("tsumo", 0, "W"), reach, discard, {"type": "reach_accepted", "actor": 0}]
    assert talk(lines) == (0, [NONE, NONE, reach, discard, NONE, NONE], "")
    assert talk(lines, "--only-decisions")[1] == [reach, discard]
    assert talk([lines[:1], lines[1:3], lines[3:4], lines[4:]])[1] == [NONE, reach, discard, NONE]


def test_the_seat_comes_from_the_host_or_the_command_or_the_one_open_hand(talk):
    lines = [[{"type": "start_game"}, deal(), move("tsumo", 0, "1s")]]
    win = move("hora", 0, "1s", target=0)
    assert talk(lines, 0)[1] == talk(lines)[1] == talk([[START, *lines[0][1:]]], 2)[1] == [win]


def test_a_late_indicator_or_stick_does_not_ask_the_question_again(talk):
    offer = [START, deal(), move("tsumo", 0, "W"), move("dahai", 0, "W"), move("tsumo", 1, "?"), move("dahai", 1, "4s")]
    late, ron = {"type": "dora", "dora_marker": "1p"}, move("hora", 0, "4s", target=1)
    assert talk([offer, late])[1] == [ron, NONE]
    assert talk([[*offer, late]])[1] == [ron]


def test_the_hosts_hints_outrank_our_rules(talk):
    def reply(hand, tile, **hints):
        return talk([[START, deal(hand), move("tsumo", 0, tile, **hints)]])[1][0]

    assert reply(READY, "W", possible_actions=[])["type"] == "dahai"
    assert reply(READY, "W", possible_actions=[], cannot_dahai=["W"])["pai"] != "W"
    assert reply(READY, "W", possible_actions=[{"type": "hora"}])["type"] == "hora"


def test_windows_line_ends_blank_lines_and_odd_results_are_taken_in_stride(talk):
    lines = ["\ufeff" + json.dumps(START) + "\r\n", "\n", deal(), {"type": "hora", "actor": "me"}, {"type": "chat"}]
    code, replies, err = talk([*lines, [deal(), move("tsumo", 0, "1s")]])
    assert code == 0 and [reply["type"] for reply in replies] == ["none"] * 4 + ["hora"] and "Skipped" in err


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        (["hello\n"], [], "line 1: it is not a JSON object"),
        (["[" * 100_000], [], "line 1: it is not a JSON object"),
        (["x" * 2_000_000], [], "at most 1,048,576 bytes"),
        ([START, move("tsumo", 0, "1m")], [], "line 2: tsumo comes outside a deal"),
        ([START, deal(), move("tsumo", 0, "W"), move("dahai", 0, "N")], [], "line 4: the host's tiles for seat 0"),
        ([START | {"id": 1}, deal()], [], "hidden"),
        ([START | {"id": 7}, deal()], [], "needs a seat from 0 to 3"),
        ([START, deal()], ["--rules", "tenhou-3p"], "deals to 4 players"),
        ([], ["east"], "neither a seat"),
        ([], ["http://127.0.0.1/"], "mjsonp://HOST:PORT/ROOM"),
    ],
)
def test_what_cannot_be_followed_is_refused_with_its_line(talk, lines, options, message):
    code, _, err = talk(lines, *options)
    assert code == 2 and message in err


def test_a_hosts_error_cannot_command_the_terminal(talk):
    code, _, err = talk([{"type": "error", "message": "\x1b[2Jbye\n"}])
    assert (code, err) == (1, "jantaku: the host says: \\x1b[2Jbye\\n\n")


def test_empty_rules_are_refused_and_not_ignored(talk):
    code, replies, err = talk([START], "--rules", "")
    assert (code, replies) == (2, []) and "preset" in err


@pytest.mark.parametrize(
    ("ending", "code", "message"),
    [([{"type": "end_game"}], 0, ""), ([{"type": "error", "message": "Too slow"}], 1, "Too slow"), ([], 1, "hung up")],
)
def test_it_joins_a_room_over_tcp(cli, examples, ending, code, message):
    def host(server):
        connection, _ = server.accept()
        with connection, connection.makefile("rw") as stream:
            replies = []
            for line in [{"type": "hello", "protocol": "mjsonp"}, START, deal(), move("tsumo", 0, "1s"), *ending]:
                print(json.dumps(line), file=stream, flush=True)
                replies.append(stream.readline())
            return [json.loads(reply) for reply in replies if reply]

    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor(1) as threads:
        server.settimeout(100)
        hosting = threads.submit(host, server)
        ended = cli(*examples[0].replace("HOST:PORT", f"127.0.0.1:{server.getsockname()[1]}").split()[1:])
    join = {"type": "join", "name": "steady", "room": "club"}
    assert hosting.result() == [join, NONE, NONE, move("hora", 0, "1s", target=0)]
    assert ended[:2] == (code, "") and message in ended[2]


@pytest.mark.parametrize("preset", ["ema2008", "tenhou-3p"])
def test_over_mjai_in_any_style_a_bot_plays_as_it_does_in_process(preset, tmp_path):
    rules = Rules.preset(preset, rounds=1)
    command = shlex.join([*JANTAKU, "bot", "steady"])
    bots = [f"mjai:{command} {{seat}}", f"mjai-mortal:{command} --only-decisions", f"mjai-events:{command}", "steady"]
    result = run_match(bots[: rules.players], 1, rules=rules, logs=tmp_path / "far")
    run_match(["steady"] * rules.players, 1, rules=rules, logs=tmp_path / "near")
    assert not any(bot.fouls for bot in result.bots)
    assert records(tmp_path / "far")[0].events == records(tmp_path / "near")[0].events


def refereed_by_riichienv(players, seed, answer):
    """Plays a game there, with `answer(seat, events)` for every seat, and returns its log."""
    riichienv = pytest.importorskip("riichienv")
    env = riichienv.RiichiEnv(f"{players}p-red-half", rule=riichienv.GameRule.default_tenhou(), seed=seed * 1_000_003)
    views = env.reset()
    while not env.done():
        actions = {}
        for seat, view in views.items():
            reply = answer(seat, [json.loads(event) for event in view.new_events()])
            actions[seat] = view.select_action_from_mjai(json.dumps(reply))
            assert actions[seat], f"game {seed}: seat {seat} answered {reply} after {env.mjai_log[-4:]}"
        views = env.step(actions)
    assert not [event for event in env.mjai_log if "Error" in event.get("reason", "")]
    return env.mjai_log


def test_steady_commits_no_foul_with_riichienv_as_referee(scale):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    bots = [subprocess.Popen([*JANTAKU, "bot", "steady", str(seat)], **pipes) for seat in range(4)]

    def answer(seat, events):
        print(json.dumps(events), file=bots[seat].stdin, flush=True)
        return json.loads(bots[seat].stdout.readline())

    try:
        played = {event["type"] for seed in range(scale(1, 100)) for event in refereed_by_riichienv(4, seed, answer)}
    finally:
        errors = [bot.communicate()[1] for bot in bots]
    assert errors == [""] * 4 and played >= {"reach", "pon", "hora"}


@pytest.mark.parametrize(("name", "players"), [("random", 4), ("random", 3), ("steady", 3)])
def test_rare_calls_and_three_players_suit_riichienv_too(scale, name, players):
    clients = [MjaiClient(Entrant(name), seat, None, seat * 1000, pytest.fail) for seat in range(players)]
    for client in clients:
        client.says_kita = True
    for seed in range(scale(1, 30)):
        log = refereed_by_riichienv(players, seed, lambda seat, events: clients[seat].answer(events) or NONE)
        assert log[-1]["type"] == "end_game"
