import pytest

from jantaku import Position
from jantaku.tiles.kinds import SOUTH
from tests.club.phone import Phone
from tests.events.desk import Desk
from tests.support.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Its online games begin with three deals to go."""
    with Server(tmp_path_factory.mktemp("events"), start=Position(SOUTH, 1), seed=1) as server:
        yield server


@pytest.fixture
def desk(server):
    """Eight players, seated for two rounds."""
    return Desk(server).begin_event()


@pytest.fixture
def phone(server):
    return Phone(server)
