"""``python -m tools.wire_types`` writes the pages' TypeScript declarations from the server's own models.

A script names one as ``import("../lib/messages.js").Room``, which the type checker finds in ``messages.d.ts``. A
model keeps its name, less a last word ``Scene`` or ``Message``, and a subclass lists only the fields that it adds.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from pkgutil import resolve_name
from posixpath import dirname, relpath
from typing import Any

import msgspec
from pydantic import TypeAdapter

WEB = Path(__file__).parents[1] / "src" / "jantaku" / "web"
# Each file declares these types, under `jantaku`, and all that they hold. Pydantic models, dataclasses and msgspec
# structs all serve. What an earlier file has declared is imported from there.
FILES = {
    "table/types": "server.scene:Snapshot server.scene:Choice",
    "lib/messages": "server.messages:Config server.messages:RoomLink server.messages:NewRoom "
    "server.messages:ToPage server.messages:FromPage",
    "coach/types": "server.coach.answers:Judges server.coach.answers:ShownAdvice server.coach.answers:ShownDeal "
    "server.coach.answers:ShownPlayouts",
    "history/types": "server.history.routes:History server.history.listing:Page server.history.routes:Opened "
    "server.history.routes:Outline",
    "recovery/types": "server.recovery:Joining",
    "club/standings/types": "server.league.scenes:ClubScene server.league.scenes:GamesPage "
    "server.league.scenes:Standings server.league.scenes:Career server.league.scenes:Preview "
    "server.league.scenes:PastImport server.league.scenes:Candidate",
    "learn/types": "server.learn.lessons:LessonLine server.learn.lessons:LessonStep server.learn.yaku:YakuList "
    "server.learn.positions:ShownPosition server.learn.drills:Drills server.learn.drills:DrillQuestion "
    "server.learn.drills:Marking server.learn.deck:NextCard server.learn.deck:CardVerdict server.learn.leaks:Reviews",
    "club/calculator/types": "server.club.calculator:AnswerScene server.club.calculator:Kit club.calculator:Question",
    "club/types": "server.club.wire:Mine server.club.sharing:Links",
    "club/sheet/types": "server.club.wire:Scene server.club.wire:Change server.club.wire:Preview "
    "server.club.wire:Refusal server.club.wire:Break club.entries:Win",
    "event/types": "server.events.scene:Scene server.events.scene:DeskScene server.events.scene:Progress "
    "server.events.scene:Enrolment server.events.scene:LogPage server.events.links:Ticket",
}
# These are named wherever they occur, and not spelt out.
LITERALS = ["game.events:Ending", "tiles.melds:MeldType"]

Schema = dict[str, Any]
_PLAIN = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def declarations() -> dict[Path, str]:
    """The text that each file should have."""
    texts = {}
    declared: dict[tuple[str, str], str] = {}  # the file, by a type's name and its text
    for file, roots in FILES.items():
        modules = sorted({f"jantaku.{root.partition(':')[0]}" for root in roots.split()})
        schemas = {name: schema for root in LITERALS + roots.split() for name, schema in _schemas(root)}
        found = {_short(name): _declaration(name, schemas, modules) for name in schemas}
        homes = {name: declared.setdefault((name, text), file) for name, text in sorted(found.items())}
        own = [f"export type {name} = {found[name]};" for name, home in homes.items() if home == file]
        words = set(re.findall(r"\w+", " ".join(own)))
        lines = [f"// Written by `python -m tools.wire_types`. The fields are explained in {', '.join(modules)}.\n"]
        for home in sorted(set(homes.values()) - {file}):
            if used := [name for name in homes if homes[name] == home and name in words]:
                lines.append(f'import type {{ {", ".join(used)} }} from "{relpath(home, dirname(file))}.js";')
        lines += own
        texts[WEB / f"{file}.d.ts"] = "\n".join(lines) + "\n"
    return texts


def _schemas(root: str) -> Iterator[tuple[str, Schema]]:
    model = resolve_name(f"jantaku.{root}")
    if isinstance(model, type) and issubclass(model, msgspec.Struct):
        schema = msgspec.json.schema(model)
    else:
        schema = TypeAdapter(model).json_schema(mode="serialization")
    yield from schema.pop("$defs", {}).items()
    if "$ref" not in schema:
        yield root.partition(":")[2], schema


def _declaration(name: str, schemas: dict[str, Schema], modules: list[str]) -> str:
    """The type of one of the `schemas`, with the names of the others in place of what they already say."""
    schema = schemas[name]
    if "properties" not in schema:
        return _type(schema)
    models = (getattr(resolve_name(module), name, None) for module in modules)
    bases = [base.__name__ for base in getattr(next(filter(None, models), None), "__bases__", ())]
    extended = [base for base in bases if base in schemas]
    inherited = [field for base in extended for field in schemas[base]["properties"].items()]
    own = dict(field for field in schema["properties"].items() if field not in inherited)
    text = _type(schema | {"properties": own}, "\n")
    for other, literal in schemas.items():
        if "enum" in literal:
            text = text.replace(_type(literal), other)
    return " & ".join([*map(_short, extended), text])


def _short(name: str) -> str:
    return re.sub(r"(?<=.)(Scene|Message)$|\W", "", name)


def _type(schema: Any, line: str = "") -> str:
    """An object's fields each begin a new `line`, if there is one. None is optional: defaults are sent too."""
    match schema:
        case {"$ref": str(path)}:
            return _short(path.rpartition("/")[2])
        case {"const": value}:
            return json.dumps(value)
        case {"enum": list(values)}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": list(kinds)} | {"oneOf": list(kinds)}:
            return " | ".join(dict.fromkeys(map(_type, kinds)))
        case {"prefixItems": list(items)}:
            return f"[{', '.join(map(_type, items))}]"
        case {"type": "array", **rest}:
            item = _type(rest.get("items", True))
            return f"({item})[]" if " | " in item else f"{item}[]"
        case {"properties": dict(fields), **rest}:
            parts = [f"{name}: {_type(field)};" for name, field in fields.items()]
            parts += ["[more: string]: any;"] * bool(rest.get("additionalProperties"))
            return "{" + "".join(f"{line}  {part}" for part in parts) + line + "}"
        case {"type": "object", **rest}:
            return f"Record<string, {_type(rest.get('additionalProperties', True))}>"
        case {"type": str(name)}:
            return _PLAIN[name]
    return "any"


if __name__ == "__main__":
    for path, text in declarations().items():
        path.write_text(text, "utf-8", newline="\n")
