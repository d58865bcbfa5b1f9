"""``jantaku rules``"""

import json
from typing import Annotated

import typer

from jantaku.cli.common import JsonOption, load_rules
from jantaku.rules.house import format_rules
from jantaku.rules.presets import GROUPS, TITLES


def command(
    name: Annotated[str | None, typer.Argument(help="A preset, or a TOML file of house rules.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List the presets, or write one, or a file of house rules, with every option explained."""
    if name is None:
        lines = [f"{preset:<20}{TITLES[preset]}" for group in GROUPS.values() for preset in group]
        print(json.dumps(TITLES) if as_json else "\n".join(lines))
        return
    rules = load_rules(name)
    if as_json:
        print(json.dumps({"preset": rules.name} | rules.options()))
    else:
        print(format_rules(rules), end="")
