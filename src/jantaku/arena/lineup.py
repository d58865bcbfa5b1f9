"""The bots of a match as they were given: typed names, and objects."""

import hashlib
import inspect
import io
import pickle
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from jantaku.arena.round_robin import MAX_BOTS
from jantaku.bots.protocol import check_player
from jantaku.bots.registry import split_name
from jantaku.engines import names
from jantaku.rules import Rules


class Lineup(NamedTuple):
    names: tuple[str, ...]  # equal bots have one name: the first spelling that was given
    objects: dict[int, Any]  # by place in `names`
    hashes: dict[str, str]  # of the objects, by name


def read_lineup(bots: Sequence[Any], rules: Rules) -> Lineup:
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise ValueError("give the bots as a list of objects, or of names such as 'steady' or 'module:Class'")
    if len(bots) < rules.players:
        raise ValueError(f"these rules seat {rules.players}: name {rules.players} bots, not {len(bots)}")
    if len(bots) > MAX_BOTS:
        raise ValueError(f"a round robin takes at most {MAX_BOTS} bots, not {len(bots)}")
    objects = {place: check_player(bot) for place, bot in enumerate(bots) if not isinstance(bot, str)}
    distinct = {id(bot): bot for bot in objects.values()}  # a large network is hashed once
    hashes = {key: _hash_of(bot) for key, bot in distinct.items()}

    taken = {bot for bot in bots if isinstance(bot, str)}
    known: dict[object, str] = {}
    found = []
    for bot in bots:
        key = _meaning(bot) if isinstance(bot, str) else hashes[id(bot)]
        if key not in known:
            known[key] = bot if isinstance(bot, str) else _free_name(bot, taken)
            taken.add(known[key])
        found.append(known[key])
    return Lineup(tuple(found), objects, {found[place]: hashes[id(bot)] for place, bot in objects.items()})


def pickled(objects: dict[int, Any]) -> bytes:
    """For workers, with the code of any class that they could not import."""
    if not objects:
        return pickle.dumps(objects)
    import cloudpickle  # type: ignore[import-untyped]

    try:
        return bytes(cloudpickle.dumps(objects))
    except Exception as error:
        raise ValueError(f"a bot cannot be copied to the workers ({error}): give jobs=1") from None


def _meaning(name: str) -> object:
    """The same for two spellings of one bot."""
    if names.is_built_in(name) or split_name(name)[0] in names.STYLES:
        return split_name(name)
    with suppress(ValueError):
        return (repr(names.read_class(name)),)
    return (name,)


def _free_name(bot: object, taken: set[str]) -> str:
    own = getattr(bot, "name", None)
    base = own if isinstance(own, str) and own.strip() else type(bot).__name__
    return next(name for nth in count(1) if (name := base if nth == 1 else f"{base} {nth}") not in taken)


class _StatePickler(pickle.Pickler):
    """Gives the same bytes from run to run: no address in memory, sets in order, and classes by name."""

    def persistent_id(self, part: Any) -> Any:
        if isinstance(part, type | ModuleType):
            return getattr(part, "__qualname__", part.__name__)
        if isinstance(part, FunctionType):
            cells = [cell.cell_contents for cell in part.__closure__ or ()]
            return part.__qualname__, part.__code__, part.__defaults__, part.__kwdefaults__, cells
        if isinstance(part, CodeType):
            return part.co_code, part.co_consts, part.co_names
        if type(part) in (set, frozenset):
            return sorted(part, key=repr)
        if type(part).__module__.startswith("torch") and hasattr(part, "detach"):
            return part.detach().cpu().double().numpy().tobytes()
        return None


def _hash_of(bot: object) -> str:
    """Of its class's file and all that it holds. An object that cannot be pickled equals only itself."""
    state = io.BytesIO()
    with suppress(TypeError, OSError):
        state.write(Path(inspect.getfile(type(bot))).read_bytes())
    try:
        _StatePickler(state).dump(bot)
    except Exception:
        state.write(str(id(bot)).encode())
    return hashlib.sha256(state.getbuffer()).hexdigest()[:16]
