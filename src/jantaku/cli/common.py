"""What the commands share: exit codes, refusals and the ``--rules`` option."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from jantaku.cli.meter import say
from jantaku.rules import Rules
from jantaku.rules.house import MAX_CHARACTERS, parse_rules
from jantaku.rules.presets import PRESETS

NEGATIVE = 1  # the verdict is no
UNUSABLE = 2
INTERRUPTED = 130

RulesOption = Annotated[
    str | None, typer.Option("--rules", metavar="NAME|FILE", help="A preset, or a TOML file of house rules.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
JobsOption = Annotated[int | None, typer.Option(metavar="N", help="Worker processes; by default, one for each core.")]


class UsageProblem(Exception):
    """Unusable input: one line on standard error, and exit code 2."""


def note(text: str) -> None:
    say(f"jantaku: {text}")


@contextmanager
def refusing(source: object = None) -> Iterator[None]:
    """Turns a ValueError or OSError into a `UsageProblem` that names its source, or else the error's file."""
    prefix = "" if source is None else f"{source}: "
    try:
        yield
    except UnicodeDecodeError:
        raise UsageProblem(f"{prefix}not UTF-8 text: save it as UTF-8") from None
    except ValueError as error:
        raise UsageProblem(f"{prefix}{error}") from None
    except OSError as error:
        raise _os_problem(error, source) from None


def _os_problem(error: OSError, source: object = None) -> UsageProblem:
    where, reason = source or error.filename, error.strerror or error
    return UsageProblem(f"{where}: {reason}" if where else reason)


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
        raise _os_problem(error) from None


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


def overriding_rules(name: str | None) -> Rules | None:
    """The rules that ``--rules`` names, or None to keep those that a record or a host states."""
    return None if name is None else load_rules(name)


def refuse_overwriting(output: Path, sources: Iterable[str | Path]) -> None:
    """A source may be a link, which is no file's name, and may be too long for `Path.exists`."""
    with refusing(output):
        if output.exists() and any(map(output.samefile, filter(os.path.exists, sources))):
            raise ValueError("this is the record being read: name another file")
