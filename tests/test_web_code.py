"""The pages' scripts: their wire types are the server's, and their imports run one way."""

import re
from graphlib import TopologicalSorter

from tools.wire_types import WEB, declarations

# A folder's scripts import only from it and from those before it.
LAYERS = ["lib", "recovery", "glossary", "table", "coach", "learn", "history", "club", "event", "home", "room"]


def imports():
    """What each script loads. A type named in a comment loads nothing."""
    found = {}
    for script in WEB.rglob("*.js"):
        code = re.sub(r"/\*\*.*?\*/", "", script.read_text("utf-8"), flags=re.DOTALL)
        paths = re.findall(r'\b(?:from|import) ?\(?"(\.[^"]+)"', code)
        found[script.relative_to(WEB)] = {(script.parent / path).resolve().relative_to(WEB.resolve()) for path in paths}
    assert sum(map(len, found.values())) > len(found)
    return found


def test_the_wire_types_are_those_of_the_server():
    written = {path: path.read_text("utf-8") for path in WEB.rglob("*.d.ts")}
    assert written == declarations(), "run python -m tools.wire_types"


def test_a_script_imports_only_from_its_own_layer_and_those_below():
    found = imports()
    assert {script.parts[0] for script in found} == set(LAYERS), "give each folder its place in LAYERS"
    upwards = [
        f"{script} imports {other}"
        for script, others in found.items()
        for other in others
        if LAYERS.index(other.parts[0]) > LAYERS.index(script.parts[0])
    ]
    assert not upwards


def test_no_scripts_import_each_other_in_a_circle():
    found = imports()
    assert set(TopologicalSorter(found).static_order()) == set(found)  # a circle raises, and names its scripts
