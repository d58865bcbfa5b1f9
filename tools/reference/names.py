"""The Python names: each public module's `__all__`, and the members of its classes."""

import ast
import dataclasses
import inspect
import re
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, get_args

from jantaku.rules.options import OPTIONS
from tools.reference.markdown import code, table

MODULES = [
    "jantaku",
    "jantaku.game.events",
    "jantaku.club",
    "jantaku.bots",
    "jantaku.records",
    "jantaku.arena",
    "jantaku.env",
]
# Users make these themselves. The other classes only come to them, so their constructors are free to change.
MADE_BY_USERS = {
    "jantaku": {"Action", "Game", "Position", "Scoresheet", "Wall"},
    "jantaku.club": {"Abort", "Chombo", "Draw", "Penalty", "Ron", "Stop", "Tsumo", "Win"},
    "jantaku.env": {"Batch", "Observer"},
}
# Other packages of ours need these, and users do not. The options have a table of their own.
UNLISTED = {
    *("EntryError.details", "EntryError.reason", "Meld.from_hand", "ScoreError.reason"),
    *("Record.alternatives", "Record.deals", "Record.doubt", "Record.final", "Record.report"),
    *("View.barred_discards", "View.barred_moves", "View.default_action", "View.see"),
    *(f"{entry}.kind" for entry in MADE_BY_USERS["jantaku.club"]),
    *(f"Rules.{option}" for option in OPTIONS),
}


def section() -> str:
    parts = ["## Python\n"]
    for name in MODULES:
        module = import_module(name)
        rows: list[list[str]] = []
        for public in module.__all__:
            thing = getattr(module, public)
            if inspect.isclass(thing):
                rows += _class(thing, public in MADE_BY_USERS.get(name, ()))
            elif inspect.isroutine(thing):
                rows.append([f"`{public}{_signature(thing)}`", "", _summary(thing)])
            else:
                rows.append([f"`{public}`", *_constant(thing)])
        parts.append(f"### `{name}`\n\n{table(['Name', 'Has', 'Is'], rows)}")
    return "\n".join(parts)


def _class(cls: type, is_made: bool) -> Iterator[list[str]]:
    name = cls.__name__
    ours = [base for base in reversed(cls.__mro__) if base.__module__.startswith("jantaku")]
    source = "".join(map(inspect.getsource, ours))
    fields = [field.name for field in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    fields += [*getattr(cls, "_fields", ()), *getattr(cls, "__struct_fields__", ())]
    fields += re.findall(r"self\.(\w+)(?=(?::[^=\n]+|(?:, self\.\w+)*) = )", source)
    fields = [field for field in dict.fromkeys(fields) if _is_listed(name, field)]

    comments = dict(re.findall(r"^ +(?:self\.)?(\w+)[: ].*  # (.*)", source, re.MULTILINE))
    notes = "".join(f" `{field}`: {comments[field]}." for field in fields if field in comments)
    has = "; ".join(filter(None, ["A `ValueError`" * issubclass(cls, ValueError), code(fields)]))
    if issubclass(cls, tuple):  # users unpack it, so its length and order are one promise
        has = f"A tuple: `{', '.join(fields)}`"
    yield [f"`{name}{_signature(cls) if is_made else ''}`", has, (_summary(cls) + notes).strip()]

    for member, kept in {member: kept for base in ours for member, kept in vars(base).items()}.items():
        if _is_listed(name, member) and isinstance(kept, property):
            yield [f"`{name}.{member}`", "", _first_paragraph(kept.__doc__) or _summary(kept.fget)]
        elif _is_listed(name, member) and (inspect.isfunction(kept) or isinstance(kept, classmethod | staticmethod)):
            yield [f"`{name}.{member}{_signature(getattr(cls, member))}`", "", _summary(getattr(cls, member))]


def _is_listed(cls: str, member: str) -> bool:
    return not member.startswith("_") and f"{cls}.{member}" not in UNLISTED


def _constant(value: object) -> list[str]:
    if classes := get_args(value):
        return [code(cls.__name__ for cls in classes), "Any one of these."]
    if isinstance(value, dict | tuple):
        return ["", "Listed [below](#planes-and-actions)."] if len(value) > 20 else [code(value), ""]
    return [code([value]), ""]


def _signature(function: Any) -> str:
    """Without annotations, which compiled functions lack and Python's versions write differently."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self" and _is_listed(function.__name__, parameter.name)
    ]
    return re.sub("<.*?>", "...", str(inspect.Signature(parameters)))


def _summary(thing: Any) -> str:
    """The docstring's first paragraph. It is read from the source, since compiling drops it."""
    path = Path(str(sys.modules[thing.__module__].__file__))
    node: Any = ast.parse(path.with_name(path.name.partition(".")[0] + ".py").read_text("utf-8"))
    for name in thing.__qualname__.split("."):
        node = next(child for child in node.body if getattr(child, "name", "") == name)
    return _first_paragraph(ast.get_docstring(node))


def _first_paragraph(doc: str | None) -> str:
    return " ".join((doc or "").partition("\n\n")[0].split()).replace("``", "`")
