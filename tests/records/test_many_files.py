"""Folders, zips and wildcards in; whole files or none out."""

import gzip
import os
import pickle
import subprocess
import sys
import tracemalloc
import zipfile
from random import Random

import pytest

from jantaku.files import replacing, write_file
from jantaku.records import Record, RecordError, load_records, read_record, unpacking, write_record
from jantaku.records.files import files_in, record_files
from tests.records.exports import zipped
from tests.records.games import sample, written


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game [1].mjlog").write_bytes(written(sample(), "tenhou-xml"))
    return tmp_path


def outcomes(*paths):
    return {name: "read" if isinstance(found, Record) else str(found) for name, found in load_records(paths)}


def test_a_zip_gives_its_records_and_names_the_rest(here):
    game = write_record(sample(), "mjai")
    files = {"b/2.gz": gzip.compress(game), "1": game, "b/": b"", "c.zip": zipped({"x": game}), "d": b""}
    (here / "games").write_bytes(zipped(files | {"__MACOSX/._1": b"\0", "b/.DS_Store": b"\0"}))
    assert outcomes("games", "missing") == {
        "games/1": "read",
        "games/b/2.gz": "read",
        "games/c.zip": "this is a zip inside a zip: unpack the outer one first",
        "games/d": "the file is empty",
        "missing": "No such file or directory",
    }
    [(_, record)] = pickle.loads(pickle.dumps(record_files(["games"])[0])).games()
    assert record == read_record(game) == read_record(zipped({"only": game}))
    with pytest.raises(RecordError, match="holds 4 files"):
        read_record(zipped(files))


def test_a_zip_is_bounded_in_count_and_in_size(here, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_ZIP_FILES", 3)
    monkeypatch.setattr(unpacking, "MAX_ZIP_BYTES", 1000)
    for files in (dict.fromkeys("abcd", b"{}"), dict.fromkeys("ab", b" " * 501)):
        (here / "big").write_bytes(zipped(files))
        assert "a zip holds at most 3 files" in outcomes("big")["big"]


@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzipped"])
def test_a_bomb_in_a_zip_is_barely_unpacked(pack):
    bomb = zipped({"bomb": pack(b" " * 2**24)})
    tracemalloc.start()
    try:
        with pytest.raises(RecordError, match="200 times its size"):
            read_record(bomb)
        assert tracemalloc.get_traced_memory()[1] < 2**23
    finally:
        tracemalloc.stop()


def test_a_compression_that_cannot_be_bounded_is_refused():
    with pytest.raises(RecordError, match="unusual compression"):
        read_record(zipped({"game": write_record(sample())}, zipfile.ZIP_BZIP2))


def test_a_damaged_zip_gives_a_reason_or_the_same_game():
    game = written(sample(), "tenhou-json")
    whole, random = zipped({"game": game}), Random(0)
    for _ in range(300):
        data = bytearray(whole)
        data[random.choice([random.randrange(4, 60), -random.randrange(1, 80)])] = random.randrange(256)
        for part in files_in("zip", bytes(data[: random.choice([None, None, None, 99])])):
            try:
                assert part.contents() == game
            except RecordError as error:
                assert len(str(error).splitlines()) == 1


def test_gzip_may_have_a_member_for_each_line_but_not_endless_empty_ones():
    game = write_record(sample(), "mjai")
    assert read_record(b"".join(map(gzip.compress, game.splitlines(keepends=True)))) == read_record(game)
    with pytest.raises(RecordError, match="at most 20,000 members"):
        read_record(gzip.compress(b"") * 800_000)


def test_wildcards_are_expanded_where_the_shell_does_not(here, cli):
    (here / "other.mjlog").write_bytes(written(sample(), "mjai"))
    assert cli("verify", "*.mjlog")[1].startswith("2 games")
    assert cli("verify", "game [?].*")[1].startswith("1 game")
    assert cli("verify", "*.xml") == (2, "", "jantaku: *.xml: No such file or directory\n")


def run(*arguments, before="pass", stdout=subprocess.PIPE, **environment):
    program = f"from jantaku.cli import main; import jantaku.records; {before}; main()"
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment, check=False)


def test_a_name_that_the_terminal_cannot_write_is_escaped(here):
    (here / "牌譜").touch()
    done = run("verify", ".", PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (1, b"") and rb"\u724c\u8b5c: the file is empty" in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full and a limit on the size of files")
def test_a_full_disk_is_one_line_and_leaves_the_old_file_whole(here):
    (here / "out").write_text("last week's")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))"
    done = run("convert", "game [1].mjlog", "--to", "mjai", "-o", "out", before=limit)
    assert (done.returncode, done.stderr) == (2, b"jantaku: out: File too large\n")
    assert (here / "out").read_text() == "last week's" and len(list(here.iterdir())) == 2
    for command in (["convert", "game [1].mjlog", "--to", "mjai"], ["rules"]):
        with open("/dev/full", "wb") as full:  # noqa: PTH123
            done = run(*command, stdout=full)
        assert (done.returncode, done.stderr) == (2, b"jantaku: No space left on device\n")


@pytest.mark.skipif(sys.platform == "win32", reason="it needs links and modes")
def test_a_file_is_replaced_through_its_link_and_keeps_its_mode(tmp_path):
    real, alias = tmp_path / "real", tmp_path / "alias"
    real.touch(mode=0o600)
    alias.symlink_to(real)
    write_file(alias, "東\n")
    with pytest.raises(KeyboardInterrupt), replacing(alias) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == ("東\n".encode(), 0o600)
    assert alias.is_symlink() and len(list(tmp_path.iterdir())) == 2
