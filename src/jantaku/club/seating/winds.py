"""Who starts as which wind."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import permutations

from jantaku.club.seating.designs import Round

Node = tuple[int, ...]


def with_even_winds(rounds: Sequence[Round], before: Sequence[Round] = ()) -> list[Round]:
    """With no rounds before, no player has any wind twice more than another."""
    if not before:
        return _coloured(rounds)
    had = Counter((player, wind) for tables in before for table in tables for wind, player in enumerate(table))
    seated = [[list(table) for table in tables] for tables in rounds]
    tables = [table for tables in seated for table in tables]
    had.update((player, wind) for table in tables for wind, player in enumerate(table))
    for table in tables * min(len(rounds), 5):
        had.subtract((player, wind) for wind, player in enumerate(table))
        table[:] = min(permutations(table), key=lambda order: sum(had[one, wind] for wind, one in enumerate(order)))
        had.update((player, wind) for wind, player in enumerate(table))
    return seated


def _coloured(rounds: Sequence[Round]) -> list[Round]:
    """Each run of four games gives a player each wind once. By Kőnig's edge-colouring theorem that can always be."""
    size = len(rounds[0][0])
    played: Counter[int] = Counter()
    # A graph of tables and runs: for each of them, the neighbour that each wind joins it to.
    joined: defaultdict[Node, dict[int, Node]] = defaultdict(dict)
    for number, tables in enumerate(rounds):
        for nth, players in enumerate(tables):
            for player in players:
                table, run = (0, number, nth), (1, player, played[player] // size)
                played[player] += 1
                wind, spare = (next(w for w in range(size) if w not in joined[node]) for node in (table, run))
                _free(joined, run, wind, spare)
                joined[table][wind], joined[run][wind] = run, table
    return [
        [[joined[0, number, nth][wind][1] for wind in range(size)] for nth in range(len(tables))]
        for number, tables in enumerate(rounds)
    ]


def _free(joined: dict[Node, dict[int, Node]], start: Node, wind: int, spare: int) -> None:
    """Exchanges two winds along the path on which they alternate, so that `start` no longer has the first."""
    node: Node | None = start
    following = wind
    while node is not None:
        edges = joined[node]
        node, following = edges.get(following), wind + spare - following
        exchanged = {new: edges.pop(old) for old, new in ((wind, spare), (spare, wind)) if old in edges}
        edges.update(exchanged)
