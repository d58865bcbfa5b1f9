"""``jantaku bot``"""

import sys
from contextlib import closing, suppress
from typing import Annotated

import typer

from jantaku.cli.arena import LoadTimeOption
from jantaku.cli.common import NEGATIVE, RulesOption, UsageProblem, note, overriding_rules, refusing
from jantaku.cli.meter import say


def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A built-in bot, module:Class or mjai:COMMAND.")],
    seat: Annotated[
        str | None,
        typer.Argument(metavar="[SEAT]", help="0 to 3, unless the host says; or mjsonp://HOST:PORT/ROOM to join."),
    ] = None,
    rules: RulesOption = None,
    only_decisions: Annotated[
        bool, typer.Option("--only-decisions", help="Print a line only for a decision, as Mortal does.")
    ] = False,
    kita: Annotated[bool, typer.Option("--kita", help="Say kita for nukidora, as riichienv does.")] = False,
    seed: Annotated[int, typer.Option(metavar="S", help="Seeds a bot that plays at random.")] = 0,
    move_time: Annotated[float, typer.Option(metavar="SECONDS", help="Seconds for an outside bot's move.")] = 5.0,
    load_time: LoadTimeOption = None,
) -> None:
    """Play as an MJAI bot, on standard input and output or at an mjsonp:// address."""
    from jantaku.engines.entrant import Entrant
    from jantaku.engines.mjai_client import HostError, MjaiClient

    place = (seat or "").strip()
    address = place if "://" in place else None
    if place and not address and place not in ("0", "1", "2", "3"):
        raise UsageProblem(f"{place!r:.60} is neither a seat from 0 to 3 nor an address like mjsonp://HOST:PORT/ROOM")
    chosen = overriding_rules(rules)
    with refusing():
        entrant = Entrant(name, move_time, load_time=load_time)
    client = MjaiClient(entrant, int(place) if place.isdigit() else None, chosen, seed, say)
    client.says_kita = kita
    try:
        with closing(entrant), refusing(address):
            if address:
                client.visit(address)
            else:
                with suppress(BrokenPipeError):
                    client.listen(sys.stdin.buffer, sys.stdout.buffer, only_decisions=only_decisions)
    except HostError as error:
        note(str(error))
        raise typer.Exit(NEGATIVE) from None
