import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from jantaku import SOUTH, Position
from jantaku.cli import main
from tests.browser.server import Server
from tests.support.manual import examples_for

SHARED = Path(__file__).parents[2] / "shared"

# There is a test for each core already, so the threads of the programs that they start would only fight.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Every test module and its libraries are loaded by now, and each full collection would walk them all."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def shared():
    """The folder of public records and tables, which lies beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("the public test files are not in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def scale():
    """`scale(quick, full)` is how much a long test does. JANTAKU_FULL=1 asks for all of it."""
    return lambda quick, full: full if os.environ.get("JANTAKU_FULL") else quick


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real one, for the tests of clubs and events. Its online games begin with two deals to go."""
    with Server(tmp_path_factory.mktemp("server"), start=Position(SOUTH, 2), seed=1) as server:
        yield server


@pytest.fixture
def cli(capsys):
    """Runs a command in this process, and returns its exit code, output and errors."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return (stopped.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def examples(request):
    """The text of the manual's blocks whose fences name this test, as in `sh test=test_name`."""
    found = examples_for(request.node.originalname)
    assert found, "no block in the manual names this test"
    return found
