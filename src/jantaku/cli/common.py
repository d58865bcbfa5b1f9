"""What the commands share: exit codes, refusals and the ``--rules`` option."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from jantaku.rules import Rules
from jantaku.rules.house import MAX_CHARACTERS, parse_rules
from jantaku.rules.presets import PRESETS
from jantaku.text import printable as printable

NEGATIVE = 1  # the verdict is no
UNUSABLE = 2
INTERRUPTED = 130

RulesOption = Annotated[
    str | None, typer.Option("--rules", metavar="NAME|FILE", help="A preset, or a TOML file of house rules.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class UsageProblem(Exception):
    """Unusable input: one line on standard error, and exit code 2."""


def note(text: str) -> None:
    """One line on standard error."""
    print(printable(f"jantaku: {text}"), file=sys.stderr)


@contextmanager
def refusing(source: object = None) -> Iterator[None]:
    """Turns a ValueError or OSError into a `UsageProblem` that names its source."""
    prefix = "" if source is None else f"{source}: "
    try:
        yield
    except UnicodeDecodeError:
        raise UsageProblem(f"{prefix}not UTF-8 text: save it as UTF-8") from None
    except ValueError as error:
        raise UsageProblem(f"{prefix}{error}") from None
    except OSError as error:
        raise UsageProblem(f"{prefix}{error.strerror or error}") from None


@contextmanager
def guarding_output() -> Iterator[None]:
    """Escapes what the terminal's encoding lacks, and makes a full disk or a closed pipe no traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            yield
        finally:
            if sys.stdout is not None:
                sys.stdout.flush()
    except OSError as error:
        if error.filename is None and sys.stdout is sys.__stdout__:
            # Python flushes once more on its way out, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            sys.exit(NEGATIVE)
        where = f"{error.filename}: " if error.filename else ""
        raise UsageProblem(f"{where}{error.strerror or error}") from None


def load_rules(name: str | None) -> Rules:
    """The rules that ``--rules`` names, or the default ones."""
    if name is None:
        return Rules()
    path = Path(name)
    with refusing(name):
        is_file = name not in PRESETS and (path.suffix.lower() == ".toml" or path.is_file())
        if is_file:
            with path.open(encoding="utf-8-sig") as file:
                return parse_rules(file.read(MAX_CHARACTERS + 1))
    with refusing():
        return Rules.preset(name)
