"""When the server makes a full garbage collection."""

import gc
import subprocess
import sys
import weakref

import pytest

from jantaku.server.garbage import LONGEST_GAP, FullCollections


class Cycle:
    def __init__(self):
        self.own = self


@pytest.fixture
def garbage():
    gc.disable()
    yield weakref.ref(Cycle())
    gc.enable()


def test_cycles_wait_for_the_longest_gap(garbage):
    collections = FullCollections(0)
    collections.run_if_due(LONGEST_GAP - 1)
    assert garbage()
    collections.run_if_due(LONGEST_GAP + 1)
    assert not garbage()
    later = weakref.ref(Cycle())
    collections.run_if_due(LONGEST_GAP + 2)
    assert later()


def test_replacing_old_objects_causes_no_full_collection_but_doubling_them_does():
    code = """
import gc, sys, threading
from jantaku.server import garbage
gc.collect()
garbage.collect_seldom()
full = threading.Event()
gc.callbacks.append(lambda phase, about: about["generation"] == 2 and full.set())
for _ in range(200):
    kept = [[] for _ in range(5000)]
print(full.is_set())
kept = [[] for _ in range(2 * sys.getallocatedblocks())]
print(full.wait(60))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "True"]
