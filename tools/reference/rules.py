"""Every rule option: its value in each preset, the values that it takes, and its meaning."""

from jantaku import Rules
from jantaku.rules.options import OPTIONS
from jantaku.rules.presets import GROUPS, PRESETS, UNCONFIRMED
from jantaku.rules.validation import choices_of
from tools.reference.markdown import code, table


def section() -> str:
    leagues = [preset for preset in GROUPS["league"] if preset != "mleague"]
    first, second = _values([preset for preset in PRESETS if preset not in leagues]), _values(leagues)
    meanings = [[f"`{option}`", _takes(option), OPTIONS[option].metadata["meaning"]] for option in OPTIONS]
    third = table(["Option", "Takes", "Meaning"], meanings)
    return f"{first}\n### Japan's professional leagues\n\n{second}\n## What each option means\n\n{third}"


def _values(presets: list[str]) -> str:
    return table(["Option", *presets], [[f"`{name}`", *(_value(one, name) for one in presets)] for name in OPTIONS])


def _value(preset: str, option: str) -> str:
    value = getattr(Rules.preset(preset), option)
    if isinstance(value, bool):
        value = "yes" if value else "no"
    elif isinstance(value, tuple):
        value = " ".join(map(str, value)) or "none"
    return f"{value}{' †' * (option in UNCONFIRMED[preset])}"


def _takes(name: str) -> str:
    option = OPTIONS[name]
    if within := option.metadata["within"]:
        return f"{'' if option.type is int else 'A list, each '}{within[0]:,} to {within[1]:,}"
    return code(choices_of(option) or ["true", "false"])
