"""What a typed name stands for: a built-in bot, a Python class, or a program."""

import ast
import os
import re
import shlex
import shutil
from pathlib import Path
from typing import Any, NamedTuple

from jantaku.bots.registry import BOT_NAMES, BUILT_IN, split_name
from jantaku.files import expanded


class Style(NamedTuple):
    """How a program speaks MJAI."""

    arrays: bool  # a line holds all the events since the last one
    always_answers: bool
    kita: bool = False  # its word for setting a north aside, in place of nukidora


MORTAL, AKOCHAN = "mjai-mortal", "mjai-akochan"
_PLAIN = {"mjai": Style(True, True), "mjai-events": Style(False, True), MORTAL: Style(False, False)}
STYLES = _PLAIN | {f"{name}-kita": style._replace(kita=True) for name, style in _PLAIN.items()}
STYLES[AKOCHAN] = Style(False, False)

_CLASS = re.compile(r"(?P<where>.+?\.py|[^:]+?)\s*:\s*(?P<name>\w+)\s*(?::(?P<text>.*)|(?P<call>\(.*))?", re.DOTALL)
_VARIABLE = re.compile(r"[A-Za-z_]\w*=")


class ClassName(NamedTuple):
    where: str  # a module, or a file that ends in .py
    name: str
    arguments: list[Any]
    keywords: dict[str, Any]


class Command(NamedTuple):
    words: list[str]
    variables: dict[str, str]  # for its environment


def is_built_in(name: str, folder: str | None = None) -> bool:
    """``master:best.npz`` is, but ``master:Bot`` is a class where there is a ``master.py``."""
    base, argument = split_name(name)
    if argument is None:
        return True
    is_class = _CLASS.fullmatch(name.strip()) and Path(folder or "", f"{name.partition(':')[0].strip()}.py").is_file()
    return base in BUILT_IN and "argument" in BUILT_IN[base].takes and not is_class


def check_built_in(name: str) -> None:
    if split_name(name)[0] not in BUILT_IN:
        raise ValueError(f"there is no bot {name!r}: choose from {', '.join(BOT_NAMES)}, module:Class or mjai:COMMAND")


def anchored(name: str, folder: str | None) -> str:
    """A built-in bot's name, with its file's path made to hold in any current folder."""
    base, argument = split_name(name)
    return f"{base}:{Path(folder or '', expanded(argument))}" if argument else name


def read_class(name: str) -> ClassName:
    """
    >>> read_class("mine:Net(0.5, file='a.npz')")
    ClassName(where='mine', name='Net', arguments=[0.5], keywords={'file': 'a.npz'})
    >>> read_class("bots/mine.py:Net:runs/a.npz").arguments
    ['runs/a.npz']
    """
    if not (found := _CLASS.fullmatch(name.strip())):
        raise ValueError("write a Python bot as module:Class, module:Class:TEXT or module:Class(ARGUMENTS)")
    if not found["call"]:
        return ClassName(found["where"], found["name"], [found["text"].strip()] if found["text"] else [], {})
    try:
        call = ast.parse(f"f{found['call']}", mode="eval").body
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)):
            raise SyntaxError
        keywords = {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in call.keywords}
        return ClassName(found["where"], found["name"], list(map(ast.literal_eval, call.args)), keywords)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        raise ValueError("a bot's arguments are Python literals, as in Net('best.npz', temperature=0.5)") from None


def read_command(command: str, folder: str | None) -> Command:
    """Splits as a shell does, with any ``NAME=value`` first, but no shell runs it."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise ValueError(f"cannot read the command {command!r}: {str(error).lower()}") from None
    variables = {}
    while words and _VARIABLE.match(words[0]):
        variable, _, value = words.pop(0).partition("=")
        variables[variable] = value
    if not words:
        raise ValueError("mjai: needs a command, as in 'mjai:python bot.py {seat}'")
    is_bare = Path(words[0]).name == words[0]  # and so is looked for on the PATH
    program = words[0] if is_bare else str(Path(folder or "").resolve() / expanded(words[0]))
    if not (found := shutil.which(program.replace("{seat}", "0"))):
        raise ValueError(f"cannot run {words[0]!r}: there is no such program, or it is not executable")
    # Windows starts a .cmd file, such as npx, only by its whole name.
    return Command([program if "{seat}" in program else str(Path(found).absolute()), *words[1:]], variables)
