"""``jantaku hand``"""

import json
from typing import Annotated, Any

import typer

from jantaku.cli.common import JsonOption, RulesOption, load_rules, refusing
from jantaku.shape.analysis import Prospect, discards_of, not_held, prospect_of
from jantaku.shape.hand import checked_hand
from jantaku.text import counted
from jantaku.tiles import format_tiles, parse_tiles, tile_name


def command(
    hand: Annotated[list[str], typer.Argument(help="The concealed tiles, like 123m456p789s1122z. Leave melds out.")],
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show a hand's shanten, its waits, and the useful tiles after each discard."""
    players = load_rules(rules).players
    with refusing():
        held = checked_hand(parse_tiles(" ".join(hand)), players)
    report: dict[str, Any] = {"hand": format_tiles(held.tiles()), "shanten": held.shanten()}
    lines = [f"{report['hand']}: {_distance(held.shanten())}"]
    if held.size % 3 == 1:
        now = prospect_of(held, not_held(held))
        report |= _report(now)
        lines.append(_describe(now).capitalize())
    else:
        after = discards_of(held, not_held(held))
        report["discards"] = [{"tile": tile_name(tile)} | _report(then) for tile, then in after.items()]
        lines += [f"Discard {tile_name(t)}: {_distance(then.shanten)}, {_describe(then)}" for t, then in after.items()]
    print(json.dumps(report) if as_json else "\n".join(lines))


def _report(state: Prospect) -> dict[str, Any]:
    useful = {tile_name(kind): left for kind, left in state.useful.items()}
    return {"shanten": state.shanten, "waits": [] if state.shanten else [*useful], "useful": useful, "outs": state.outs}


def _distance(shanten: int) -> str:
    return {-1: "complete", 0: "ready (0 shanten)"}.get(shanten, f"{shanten} shanten")


def _describe(state: Prospect) -> str:
    verb = "improves with" if state.shanten else "waits on"
    return f"{verb} {format_tiles(state.useful)} ({counted(state.outs, 'tile')})"
