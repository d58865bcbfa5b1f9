"""``jantaku seating``"""

import json
from itertools import combinations
from typing import Annotated

import typer

from jantaku.cli.common import JsonOption, RulesOption, load_rules, refusing
from jantaku.club.seating.plans import plan, repeats
from jantaku.text import counted


def command(
    players: Annotated[int, typer.Option(metavar="N", help="How many play. They are numbered from 1.")],
    rounds: Annotated[int, typer.Option(metavar="N", help="How many games each plays.")],
    team_size: Annotated[
        int, typer.Option(metavar="N", min=1, help="Keep teams apart: the first N players, the next N, and so on.")
    ] = 1,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="Another seed gives another plan.")] = 0,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Plan a tournament's seating, with no repeats and even winds.

    Each table lists its players from East. Players who do not fill a table sit out in turn.
    """
    size = load_rules(rules).players
    with refusing():
        teams = [str(player // team_size) for player in range(min(players, 10_000))] if team_size > 1 else []
        planned = plan(players, rounds, size, groups=teams, seed=seed)
    numbered = [[[player + 1 for player in table] for table in tables] for tables in planned]
    byes = [sorted({*range(1, players + 1)}.difference(*tables)) for tables in numbered]
    count = repeats(planned)
    pairs = (pair for tables in planned for table in tables for pair in combinations(table, 2))
    mates = sum(first // team_size == second // team_size for first, second in pairs)
    if as_json:
        print(json.dumps({"rounds": numbered, "byes": byes, "repeats": count, "team_meetings": mates}))
        return
    for number, (tables, out) in enumerate(zip(numbered, byes, strict=True), 1):
        print(f"Round {number}")
        for nth, table in enumerate(tables, 1):
            seats = " ".join(f"{player:>{len(str(players))}}" for player in table)
            print(f"  Table {nth:>{len(str(len(tables)))}}: {seats}")
        if out:
            print("  Sitting out:", *out)
    summary = f"{counted(count, 'repeat')} (two players who meet again)" if count else "No repeats"
    print(summary + f". Meetings of teammates: {mates}" * (team_size > 1) + ".")
