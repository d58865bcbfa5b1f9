"""Which rules Mortal and akochan can play. They take no options, and assume Tenhou's rules for four."""

from jantaku.engines.names import AKOCHAN, MORTAL
from jantaku.rules import Rules

_ENGINES = {MORTAL: "Mortal", AKOCHAN: "akochan"}
# The options that decide which moves are legal. Under other values they make illegal moves, or miss their turn.
_ASSUMED = {
    "players": (4, "four players"),
    "red_fives": ((1, 1, 1), "one red five in each suit"),
    "open_tanyao": (True, "open all-simples"),
    "kuikae": (False, "no swap-calling"),
    "abort_nine_terminals": (True, "the nine-terminals abort"),
    "two_han_counters": (0, "no two-han minimum"),
    "furiten_riichi": (True, "riichi while furiten"),
    "riichi_ankan": ("same-waits", "a kan in riichi whenever the waits stay"),
    "kan_after_riichi": (True, "kans in riichi"),
    "renhou": ("none", "no renhou"),
}


def assumed_options(name: str) -> dict[str, object]:
    """The values that options must have for the bot with this typed name, as far as we know."""
    return {option: value for option, (value, _) in _ASSUMED.items()} if _engine(name) else {}


def why_unplayable(name: str, rules: Rules) -> str:
    """Empty if the bot can play these rules."""
    lacking = [_ASSUMED[key][1] for key, value in assumed_options(name).items() if getattr(rules, key) != value]
    return f"{_engine(name)} plays only rules like tenhou, and needs {', '.join(lacking)}" if lacking else ""


def _engine(name: str) -> str | None:
    prefix, colon, _ = name.partition(":")
    return _ENGINES.get(prefix.strip().lower()) if colon else None
