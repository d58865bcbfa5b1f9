import json
import zipfile

import numpy as np
import pytest

from jantaku import Game, Rules
from jantaku.bots import make_bot
from jantaku.env import Observer, action_mask, action_number, dataset, observe, write_dataset
from jantaku.records import Record, write_record

EAST = Rules.preset("tenhou", rounds=1, extension_rounds=0)


def played(seed, rules=EAST, moves=10_000):
    """A game, and a row for each decision that its record can show."""
    game, bot, rows = Game(rules, seed=seed), make_bot("novice"), []
    while not game.is_over and len(rows) < moves:
        seat = game.waiting[0]
        view, legal = game.view(seat), game.legal_actions(seat)
        action = bot.act(view, legal)
        row = {"observations": observe(view), "masks": action_mask(legal), "hidden": Observer(game).hidden(seat)}
        rows.append(row | {"actions": action_number(action), "seats": seat, "deals": len(game.walls) - 1})
        game.act(seat, action)
    return game, rows


@pytest.fixture(scope="module")
def games():
    return [played(1), played(2, Rules.preset("tenhou-3p", single_deal=True)), played(3, moves=30)]


@pytest.fixture
def folder(games, tmp_path):
    (tmp_path / "in/deep").mkdir(parents=True)
    for name, (game, _) in zip(["a.json", "b.json", "deep/c.json"], games, strict=True):
        (tmp_path / "in" / name).write_bytes(write_record(Record.from_game(game)))
    return tmp_path / "in"


def columns(folder):
    shards = [dict(np.load(path)) for path in sorted(folder.glob("*.npz"))]
    return {name: np.concatenate([shard[name] for shard in shards]) for name in shards[0]}


def test_rows_are_what_each_seat_saw_and_did_with_what_came_of_it(games, folder, tmp_path):
    summary = write_dataset(folder, tmp_path / "out", hidden=True)
    found = columns(tmp_path / "out")
    assert (summary.games, summary.skipped) == (3, []) and {len(column) for column in found.values()} == {summary.rows}
    for number, (game, rows) in enumerate(games):
        own = {name: column[found["games"] == number] for name, column in found.items()}
        by_planes = {row["observations"].tobytes(): row for row in rows}
        assert len(rows) - 4 <= len(own["seats"]) <= len(rows) and set(own["finished"]) == {game.is_over}
        for at, planes in enumerate(own["observations"]):
            assert all(np.array_equal(own[name][at], value) for name, value in by_planes[planes.tobytes()].items())
        for seat, standing in enumerate(game.standings()):
            mine = own["seats"] == seat
            assert (set(own["results"][mine]), set(own["places"][mine])) == ({standing.result}, {standing.place})
            by_deal = set(zip(own["deals"][mine], own["deal_points"][mine], strict=True))
            assert sum(points for _, points in by_deal) == game.scores[seat] - game.rules.start_points


def test_shards_are_the_same_at_any_jobs_and_a_game_has_one_number(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(dataset, "_FILES", 1)
    one, two = (write_dataset([folder], tmp_path / str(jobs), jobs=jobs) for jobs in (1, 2))
    assert [set(np.load(path)["games"]) for path in two.shards] == [{0}, {1}, {2}]
    for name in ("shard-00000.npz", "shard-00002.npz", "dataset.json"):
        assert (tmp_path / "1" / name).read_bytes() == (tmp_path / "2" / name).read_bytes()
    assert "hidden" not in np.load(one.shards[0]) and len(list((tmp_path / "2").iterdir())) == 4


def test_a_shard_is_closed_when_it_is_full(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(dataset, "_MAX_ROWS", 100)
    assert [set(np.load(path)["games"]) for path in write_dataset(folder, tmp_path).shards] == [{0}, {1, 2}]


def test_a_bad_file_is_named_and_none_of_its_rows_are_kept(cli, games, folder, tmp_path, caplog):
    (folder / "0\x1b[2J.txt").write_text("notes")
    wrong = write_record(Record.from_game(games[0][0]), "mjai").decode().splitlines()
    (folder / "1.mjson").write_text("\n".join(wrong[:200] + wrong[201:]))
    with zipfile.ZipFile(tmp_path / "more.zip", "w") as archive:
        archive.write(folder / "b.json", "b.json")
    code, out, _ = cli("dataset", folder, tmp_path / "more.zip", tmp_path / "absent", "-o", tmp_path / "out")
    assert code == 0 and "from 4 games to 1 shard" in out and "skipped 3" in out
    assert all(name in caplog.text for name in (r"0\x1b[2J.txt", "1.mjson", "absent"))
    names = json.loads((tmp_path / "out/dataset.json").read_text())["names"]
    assert [name[-6:] for name in names] == ["a.json", "b.json", "c.json", "b.json"]
    assert set(columns(tmp_path / "out")["games"]) == {0, 1, 2, 3}


def test_a_dataset_is_replaced_only_on_request_and_only_by_a_whole_one(cli, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(dataset, "_FILES", 1)
    out = folder / "out"
    write_dataset(folder, out, jobs=1)
    before = {path.name: path.read_bytes() for path in out.iterdir()}
    code, _, err = cli("dataset", folder, "-o", out)
    assert code == 2 and "--overwrite" in err
    code, _, err = cli("dataset", __file__, "-o", out, "--overwrite")
    assert code == 2 and "none of the files" in err

    def stop(done, _):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_dataset(folder, out, jobs=1, overwrite=True, on_progress=stop)
    assert {path.name: path.read_bytes() for path in out.iterdir()} == before
    (folder / "a.json").unlink()
    summary = json.loads(cli("dataset", folder, "-o", out, "--overwrite", "--json", "--jobs=1")[1])
    assert (summary["games"], summary["skipped"], len(list(out.glob("*.npz")))) == (2, [], 2)
