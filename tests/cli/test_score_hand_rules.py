import json
import subprocess
import sys

import pytest

from jantaku import Rules
from jantaku.rules.house import parse_rules

PINFU = {"id": 7, "hand": "23m456p234789s99p", "win": "1m", "flags": ["riichi"], "why": "ignored"}


def test_score_lists_yaku_fu_and_payments(cli):
    code, out, _ = cli("score", "13M", "456p", "99p", "--win", "2m", "--pon", "555z", "--ankan", "1111s", "--tsumo")
    assert code == 0
    assert "White dragon" in out and "Concealed kan of 1s" in out
    assert out.endswith("1 han 60 fu: 2,000 points (1,000 from the dealer, 500 from each other)\n")


def test_the_hand_may_include_its_winning_tile(cli):
    assert cli("score", "123m456p234789s99p", "--win", "1m") == cli("score", "23m456p234789s99p", "--win", "1m")


def test_commands_and_flags_may_be_typed_in_any_case(cli):
    typed = "Score 23M456P234789S99P --Win 1M --RIICHI --seat East"
    assert cli(*typed.split()) == cli(*typed.lower().split())
    assert "2,900 points" in cli(*typed.split())[1]


def test_the_total_says_that_it_leaves_out_counters(cli):
    _, out, _ = cli("score", "19m19p19s1234567z", "--win", "1m", "--tsumo", "--counters", 2, "--rules", "tenhou-3p")
    assert out.endswith("24,000 points (16,000 from the dealer, 8,000 from the other), without counters\n")


@pytest.mark.parametrize(
    ("arguments", "code", "error"),
    [
        ("13m456p234789s99p --win 2m", 1, "no-yaku"),
        ("13m456p234789s99p --win 7z", 1, "incomplete"),
        ("13m456p234789s99p --win 2m --ippatsu", 2, "impossible"),
    ],
)
def test_no_win_is_a_verdict_and_an_impossible_hand_is_unusable(cli, arguments, code, error):
    result = cli("score", *arguments.split(), "--json")
    assert (result[0], json.loads(result[1])["error"]) == (code, error)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("score 123x --win 1m", "not a suit"),
        ("score 23m456p234789s99p", "--win"),
        ("score 23m456p234789s99p --win 1m --seat up", "not a wind"),
        ("score 23m456p234789s99p --win 1m --rules chess", "no preset 'chess'"),
        ("score 123m456p234789s99p --win 5m", "the winning 5m is not among them"),
        ("score 23m456p99p --win 1m --pon 555z666z", "555666z is no pon"),
        ("score 23m456p234789sEE --win 1m", "1z to 7z are the winds"),
        ("score --batch hands.jsonl --riichi", "takes only --rules"),
        ("score --batch hands.jsonl --seat E", "takes only --rules"),
        ("rules \x1b[2J.toml", "\\x1b[2J.toml: No such file"),
        ("--rules chess --no-browser", "no preset 'chess'"),
        ("score --batch missing.jsonl", "missing.jsonl: No such file"),
        ("hand 123m", "13 or 14 tiles"),
        ("rules missing.toml", "missing.toml: No such file"),
    ],
)
def test_unusable_input_gets_one_line(cli, arguments, why):
    code, out, err = cli(*arguments.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert why in err


def batch(cli, tmp_path, data):
    (tmp_path / "hands.jsonl").write_bytes(data)
    code, out, err = cli("score", "--batch", tmp_path / "hands.jsonl")
    return code, [json.loads(line) for line in out.splitlines()], err


def test_a_batch_answers_each_line_however_it_was_saved(cli, tmp_path):
    lines = [PINFU, PINFU | {"win": "9z"}, {"ID": 8, "Hand": PINFU["hand"], "Win": "1m", "Tsumo": True, "ura": None}]
    code, answers, _ = batch(cli, tmp_path, ("\r\n\r\n".join(map(json.dumps, lines)) + "\r\n").encode("utf-8-sig"))
    assert code == 0
    assert [(one["id"], one.get("points"), one.get("error")) for one in answers] == [
        (7, 2000, None),
        (7, None, "impossible"),
        (8, 1500, None),
    ]


@pytest.mark.parametrize(
    "line", [b"{", b"[1]", b'{"hand": 5, "win": "1m"}', b'{"win": "1m"}', b'{"id":' + b"[" * 50_000]
)
def test_an_unreadable_line_is_named_and_the_rest_are_answered(cli, tmp_path, line):
    code, answers, err = batch(cli, tmp_path, line + b"\n" + json.dumps(PINFU).encode())
    assert (code, answers[1]["points"]) == (2, 2000)
    assert "line 1" in err and "line 1" in answers[0]["message"]


@pytest.mark.parametrize(
    ("data", "why"), [(b"\xff\xfe{", "not UTF-8"), (b" " * 200_000, "longer than")], ids=["binary", "long"]
)
def test_a_file_that_is_no_batch_is_refused(cli, tmp_path, data, why):
    code, answers, err = batch(cli, tmp_path, data)
    assert (code, answers) == (2, []) and why in err


def test_listed_indicators_are_read_apart(cli, tmp_path):
    (tmp_path / "hands").write_text(json.dumps(PINFU | {"dora": ["5m", "r5p"], "ura": ["5m", "r5s"]}))
    answer = json.loads(cli("score", "--batch", tmp_path / "hands", "--rules", "tenhou")[1])
    assert [(one["name"], one["han"]) for one in answer["yaku"]] == [("riichi", 1), ("pinfu", 1), ("dora", 1)]


def test_a_line_may_be_as_long_as_the_limit(cli, tmp_path):
    code, answers, _ = batch(cli, tmp_path, (json.dumps(PINFU).ljust(100_000) + "\n").encode() * 2)
    assert (code, [one["points"] for one in answers]) == (0, [2000, 2000])


def test_a_tilde_that_names_no_user_is_part_of_a_name(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command in ("backup", "restore"):
        code, out, err = cli(command, "~no-such-user.db", "--data", "~no-such-user")
        assert (code, out, err.count("\n")) == (2, "", 1) and "~no-such-user" in err


def test_hand_gives_waits_or_discards(cli):
    assert json.loads(cli("hand", "123m456p789s1122z", "--json")[1])["useful"] == {"1z": 2, "2z": 2}
    best = json.loads(cli("hand", "234678p3455577s1z", "--json")[1])["discards"][0]
    assert (best["tile"], best["shanten"], best["waits"]) == ("1z", 0, ["2s", "5s", "7s"])


def test_a_presets_options_are_shown_as_a_file_that_rules_accepts(cli, tmp_path):
    assert len(cli("rules")[1].splitlines()) == 16
    text = cli("rules", "majsoul-3p")[1]
    assert parse_rules(text) == Rules.preset("majsoul-3p")
    (tmp_path / "club").write_text(text.replace("kiriage = false", "kiriage = true"), "utf-8-sig")
    assert json.loads(cli("rules", tmp_path / "club", "--json")[1])["kiriage"] is True


def test_the_version_says_how_the_engine_runs(cli):
    from jantaku.shape import hand

    assert ("interpreted" if hand.__file__.endswith(".py") else "compiled") in cli("--version")[1]


def test_importing_the_library_loads_no_server_arrays_or_command_line():
    program = "import sys, jantaku; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "jantaku.game" in loaded
    assert not {"numpy", "fastapi", "typer", "rich", "sqlalchemy", "pydantic", "jantaku.cli"} & set(loaded)


def test_score_says_what_the_rules_do_not_count(cli):
    win = ["score", "23m456p234789s99p", "--win", "1m", "--riichi", "--ippatsu", "--dora", "1z8p", "--ura", "8p"]
    *_, total, note = cli(*win, "--rules", "jpml")[1].splitlines()
    assert total.startswith("2 han 30 fu") and note == "Not counted under these rules: ippatsu, kan dora, ura dora"
    assert "Not counted" not in cli(*win)[1]


def test_a_hand_in_japanese_style(cli):
    assert cli("hand", "234567p234白白中中")[1].splitlines() == [
        "234567p234s5577z: ready (0 shanten)",
        "Waits on 57z (4 tiles)",
    ]
