import pytest

from tests.club.phone import Phone
from tests.events.desk import Desk


@pytest.fixture
def desk(server):
    """Eight players, seated for two rounds."""
    return Desk(server).begin_event()


@pytest.fixture
def phone(server):
    return Phone(server)
