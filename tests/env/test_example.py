import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from jantaku.bots import novice

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_example_learns_to_beat_random():
    script = EXAMPLES / "self_play.py"
    printed = subprocess.run([sys.executable, script, "400"], capture_output=True, text=True, check=True).stdout
    untrained, trained = map(float, re.findall(r"mean place (\S+)", printed))
    assert trained < 1.5 < untrained


def test_records_become_a_policy_that_plays_and_reviews(tmp_path):
    command = [sys.executable, EXAMPLES / "imitation.py", tmp_path, "8"]
    settings = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    printed = subprocess.run(command, capture_output=True, text=True, check=True, env=settings).stdout
    rows, games, right, trained, untrained, agreed, reviewed = map(float, re.findall(r"[\d.]+", printed))
    assert games == 8 and rows > 2000 and right > 50 and trained < 2.2 < untrained and agreed > reviewed / 2 > 10


@pytest.mark.parametrize("path", [*sorted(EXAMPLES.glob("*.py")), Path(novice.__file__)], ids=lambda path: path.name)
def test_what_is_there_to_be_copied_uses_only_public_names(path):
    reference = (EXAMPLES.parent / "docs/reference.md").read_text("utf-8")
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("jantaku"):
            section = reference.partition(f"### `{node.module}`\n")[2].partition("\n##")[0]
            assert all(re.search(rf"`{alias.name}\b", section) for alias in node.names), ast.unparse(node)
        assert not (isinstance(node, ast.Attribute) and node.attr.startswith("_")), ast.unparse(node)
