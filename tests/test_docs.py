"""Runs the examples in the README, the manual and the docstrings. Every fenced block is one of these:

- `pycon`: a doctest.
- `console`: `$ jantaku ...` or `$ python ...` lines with their output, in which `...` stands for anything.
- `LANG title=FILE`: saved under that name, for a later block of the page to use.
- `LANG test=NAME`: run by the test function of that name, which gets it from the `examples` fixture.
- `sh ci=NAME`: run by `.ci/run`, because it installs.

A page's blocks share one namespace and one empty folder.
"""

import doctest
import importlib
import os
import re
import shlex
import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path

import pytest

from jantaku.cli import COMMANDS
from tests.support.manual import FENCED, PAGES, ROOT, blocks
from tools.reference.commands import flags_of

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
RUN_HERE = ("pycon", "console")
SOURCES = [path for path in sorted((ROOT / "src").rglob("*.py")) if ">>> " in path.read_text("utf-8")]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_doctest(text, names, label):
    test = doctest.DocTestParser().get_doctest(text, names, label, label, 0)
    failed, tried = doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False)
    assert tried and not failed
    return test.globs


def run_console(text):
    assert text.startswith("$ ")
    settings = os.environ | {"COLUMNS": "120", "PYTHONUTF8": "1"}
    settings["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{settings['PATH']}"
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        program, *arguments = shlex.split(command, comments=True)
        start = {"jantaku": [sys.executable, "-m", "jantaku"], "python": [sys.executable]}[program]
        done = subprocess.run([*start, *arguments], capture_output=True, encoding="utf-8", env=settings)
        printed, story = done.stdout or done.stderr, f"{command}\n{done.stdout}{done.stderr}"
        assert doctest.OutputChecker().check_output(expected, printed, FLAGS), story
        # An ellipsis must not hide a crash or a refusal.
        assert "Traceback" not in done.stderr, story
        assert done.returncode in (0, 1) or expected.startswith("jantaku: "), story


@each_page
def test_a_pages_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    text = page.read_text("utf-8")
    assert not never_run(text)
    for block in blocks(text):
        if "title" in block.marks:
            Path(block.marks["title"]).write_text(block.text, "utf-8")
        elif block.marks:
            continue
        elif block.language == "pycon":
            names = run_doctest(block.text, names, page.name)
        else:
            run_console(block.text)


def test_the_windows_commands_do_what_the_others_do(examples):
    """One on each line, since PowerShell 5.1 has no `&&`."""
    (unix,) = (
        block.text for block in blocks((ROOT / "README.md").read_text("utf-8")) if block.marks.get("ci") == "play"
    )
    windows = unix.replace(" && ", "\n").replace(".venv/bin/", ".venv\\Scripts\\").replace("python ", "py ")
    assert examples == [windows]


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.name)
def test_a_modules_examples(path):
    name = ".".join(path.relative_to(ROOT / "src").with_suffix("").parts).removesuffix(".__init__")
    failed, tried = doctest.testmod(importlib.import_module(name), optionflags=FLAGS)
    assert tried and not failed


@cache
def readers_of_examples():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    return re.findall(r"^def (test_\w+)\([^)]*\bexamples\b", source, re.MULTILINE)


def never_run(page):
    """The blocks that nothing executes."""
    found, every = [], blocks(page)
    for at, block in enumerate(every):
        if "test" in block.marks:
            is_run = block.marks["test"] in readers_of_examples()
        elif "ci" in block.marks:
            is_run = f"example {block.marks['ci']}" in (ROOT / ".ci/run").read_text("utf-8")
        elif "title" in block.marks:
            later = [other.text for other in every[at + 1 :] if other.language in RUN_HERE]
            is_run = Path(block.marks["title"]).stem in "".join(later)
        else:
            is_run = block.language in RUN_HERE and not block.marks
        if not is_run:
            found.append(block)
    return found


@pytest.mark.parametrize("fence", ["", "sh", "python", "toml title=unused.toml", "sh test=test_nothing", "sh ci=none"])
def test_a_block_that_nothing_runs_is_noticed(fence):
    assert never_run(f"Words.\n\n```{fence}\njantaku play\n```\n")


def exists(span):
    """Whether a command in running text names only commands, flags, files and extras that there are."""
    flags = set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", span)) - {"-m"}
    match re.sub(r"^(\w+=\S+ )*(\.venv/bin/)?", "", span).split():
        case ["jantaku", name, *_] if name.islower() and not name.startswith("-"):
            return name in COMMANDS and flags <= flags_of(name)
        case ["jantaku", *_]:
            return flags <= flags_of(None)
        case ["python", "-m", module, *_] if module.startswith("tools."):
            path = ROOT / module.replace(".", "/")
            return script_takes(path / "__main__.py" if path.is_dir() else path.with_suffix(".py"), flags)
        case ["python", script, *_] if script.endswith(".py"):
            return script_takes(ROOT / script, flags)
        case ["pytest", *words]:
            return all((ROOT / word).exists() for word in words if word.startswith("tests"))
        case ["pip", "install", *_]:
            extras = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
            return all(set(listed.split(",")) <= extras.keys() for listed in re.findall(r"\[(.*?)\]", span))
        case [first, *_] if first.startswith("--"):
            return flags <= set().union(*map(flags_of, [None, *COMMANDS]))
    return True


def script_takes(path, flags):
    return path.is_file() and all(f'"{flag}"' in path.read_text("utf-8") for flag in flags)


@each_page
def test_commands_in_running_text_and_tables_exist(page):
    spans = re.findall(r"`([^`]+)`", FENCED.sub("", page.read_text("utf-8")))
    assert [span for span in spans if not exists(span)] == []


@pytest.mark.parametrize(
    "span",
    [
        "jantaku deal",
        "jantaku hand HAND [--win TILE]",
        "jantaku --quiet",
        "--no-such-flag N",
        "python -m tools.nothing",
        "python benchmarks/load.py --hours 1",
        "JANTAKU_FULL=1 pytest tests/nothing",
        'pip install ".[nothing]"',
    ],
)
def test_a_command_that_does_not_exist_is_noticed(span):
    assert not exists(span)


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", FENCED.sub("", page.read_text("utf-8"))):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
