import logging
import shutil

import pytest

from jantaku.server.storage.store import Store
from tests.server.browsers import open_site
from tests.server.hall import Hall


@pytest.fixture(scope="session")
def _migrated(tmp_path_factory):
    directory = tmp_path_factory.mktemp("migrated")
    Store(directory).close()
    return directory


@pytest.fixture
def data(_migrated, tmp_path):
    """A data folder with an empty database."""
    return shutil.copytree(_migrated, tmp_path / "data")


@pytest.fixture
def hall(data, caplog):
    """Fails its test if the server logs an error that the test does not clear."""
    hall = Hall(data)
    yield hall
    hall.close()
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
def web(data):
    """A browser that has been to the application once, and so has its cookie."""
    with open_site(data) as client:
        client.get("/api/rooms")
        yield client
