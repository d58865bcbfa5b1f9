import pytest

from jantaku import Rules
from jantaku.engines import child


@pytest.fixture(autouse=True)
def own_state_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """A program that is leaving by itself is waited for, however busy the machine."""
    monkeypatch.setattr(child, "_GRACE", 60)


@pytest.fixture(scope="session")
def east():
    """Short games, with chombo."""
    return Rules.preset("ema2008", rounds=1)


@pytest.fixture(scope="session")
def one_deal():
    """For outside bots, whose every move crosses a pipe."""
    return Rules.preset("tenhou", single_deal=True)


@pytest.fixture
def east_file(tmp_path):
    path = tmp_path / "east.toml"
    path.write_text('preset = "ema2008"\nrounds = 1\n')
    return path
