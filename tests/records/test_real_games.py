"""The public records in ../shared: real games, replayed to the point."""

import csv
import json
import runpy

import pytest

from jantaku.records import load_record, load_records, read_record, refereed, verify, write_record

UNKNOWN_RULES = "whose rules cannot be known"

# The records marked ok that do not verify, each with a part of the reason.
EXCEPTIONS = {
    "tenhou-xml/tenhou-chip.mjlog": UNKNOWN_RULES,
    "tenhou-xml/tenhou-ratio1.mjlog": UNKNOWN_RULES,
    "tenhou-xml/tenhou-ratio.mjlog": UNKNOWN_RULES,
    "tenhou-xml/tenhou-sanma.mjlog": UNKNOWN_RULES,
    # The header of an East-only game on the deals of an East-South one.
    "tenhou-xml/pantheon-doubleron_and_riichi.mjlog": "the record has South 1, the referee the end of the game",
    # In these two the winner's change leaves out a riichi stick.
    "tenhou-json/mjai-reviewer-confusing_nakis_1.json": "[1600, 0, -1600, 0], the referee [2600, 0, -1600, 0]",
    "majsoul/as-tenhou-json/mjai-reviewer3p-kokushi_peinuki.json": "[-48000, 0, 48000], the referee [-48000, 0, 49000]",
}
# riichienv pays double what Tenhou did for a robbed second kan.
PEERS_FAULT = "tenhou-xml/2021070106gm-00a9-0000-5d3037a2"


@pytest.fixture(scope="module")
def folder(shared):
    return shared / "records"


@pytest.fixture(scope="module")
def index(folder):
    with (folder / "index.tsv").open(encoding="utf-8") as file:
        return [row for row in csv.DictReader(file, delimiter="\t") if not row["file"].startswith("tables/")]


@pytest.fixture(scope="module")
def sound(index):
    return [row for row in index if row["status"] != "invalid" and row["file"] not in EXCEPTIONS]


@pytest.fixture(scope="module")
def tenhou_games(sound):
    return [row["file"] for row in sound if row["format"].startswith("tenhou")]


def test_every_sound_record_verifies(folder, sound):
    assert len(sound) > 950
    for row in sound:
        record = load_record(folder / row["file"])
        assert verify(record) is None, row["file"]
        assert (record.rules.players, len(record.deals)) == (int(row["players"]), int(row["hands"])), row["file"]


@pytest.mark.parametrize("name", EXCEPTIONS)
def test_an_exception_fails_for_its_known_cause(folder, name):
    assert EXCEPTIONS[name] in verify(load_record(folder / name)).reason


def test_faulty_conversions_do_not_verify(folder, index):
    faulty = [row["file"] for row in index if row["status"] == "invalid"]
    assert faulty and all(verify(load_record(folder / name)) for name in faulty)


def test_a_game_kept_in_two_formats_has_the_same_deals_in_both(folder, sound):
    pairs = [(row["file"], row["same_game_as"]) for row in sound if row["same_game_as"].startswith("tenhou-xml")]
    assert pairs
    for name, twin in pairs:
        whole = {str(deal.start.position): deal for deal in refereed(load_record(folder / twin)).deals}
        for deal in refereed(load_record(folder / name)).deals:
            assert deal.outcome == whole[str(deal.start.position)].outcome, name


def test_our_json_is_what_tenhou_wrote_but_for_the_order_of_yaku(folder, sound, scale):
    def plain(deal):
        return [*deal[:16], [sorted(map(str, part)) for part in deal[16]]]

    rows = [row for row in sound if row["format"] == "tenhou-json" and row["same_game_as"].startswith("tenhou-xml")]
    assert rows
    for row in rows[:: scale(3, 1)]:
        ours = json.loads(write_record(refereed(load_record(folder / row["same_game_as"])), "tenhou-json"))["log"]
        text = (folder / row["file"]).read_text("utf-8")
        documents = map(json.loads, text.splitlines() if row["file"].endswith(".jsonl") else [text])
        for deal in (deal for document in documents for deal in document["log"]):
            assert plain(deal) in map(plain, ours), row["file"]


def test_majiangs_special_games_agree(folder):
    games = list(load_records(folder / "tables/scoring/majiang-games.json.gz"))
    assert len(games) == 37
    for _, record in games:
        assert verify(record) is None and record.final.places, record.title


@pytest.mark.parametrize("format", ["mjai", "tenhou-json", "jantaku", "tenhou-links"])
def test_a_converted_game_verifies_again(folder, tenhou_games, scale, format):
    for name in tenhou_games[:: scale(30, 1)]:
        record = refereed(load_record(folder / name))
        copy = read_record(write_record(record, format))
        assert verify(copy) is None, name
        assert [deal.outcome for deal in refereed(copy).deals] == [deal.outcome for deal in record.deals], name
        assert refereed(copy).final == record.final, name


def test_riichienv_accepts_our_mjai(shared, folder, tenhou_games, scale):
    pytest.importorskip("riichienv")
    check = runpy.run_path(str(shared / "peers/riichienv_diff.py"))["check_round"]
    refused = []
    for name in tenhou_games[:: scale(40, 1)]:
        record = refereed(load_record(folder / name))
        if record.rules.players == 3:
            continue
        deals = write_record(record, "mjai").decode().split('{"type":"start_kyoku"')[1:]
        for deal, text in zip(record.deals, deals, strict=True):
            try:
                check([json.loads(line) for line in ('{"type":"start_kyoku"' + text).splitlines()])
            except Exception as error:
                if deal.outcome.ending != "triple-ron" and not name.startswith(PEERS_FAULT):
                    refused.append((name, str(deal.start.position), repr(error)))
    assert not refused
