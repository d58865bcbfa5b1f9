"""Which rules a site's record was played under. Where it does not say, every set that it allows is offered."""

from functools import lru_cache
from typing import Any

from jantaku.records.model import Final
from jantaku.rules import Rules, RulesError

# Months are written as 201006.
EVER = (200601, 999912)
SINCE_2008 = (200801, 999912)
SINCE_2011 = (201101, 999912)

PRIVATE = "it was played in a private lobby, which may have custom rules that the record does not state"


@lru_cache
def site_preset(site: str, players: int, rounds: int, red_fives: tuple[int, ...], open_tanyao: bool) -> Rules:
    reds = red_fives if players == 4 else (0, *red_fives[1:])
    return Rules.preset(site if players == 4 else f"{site}-3p", rounds=rounds, red_fives=reds, open_tanyao=open_tanyao)


def tenhou_eras(today: Rules, months: tuple[int, int], final: Final | None) -> list[Rules]:
    """Tenhou's rules as they stood within these months, the latest first."""
    # Results were rounded until January 2022, and rounding leaves alone any that are whole anyway.
    is_rounded = final is not None and not any(result % 1000 for result in final.results or ())
    return list(_eras(today, months, is_rounded))


@lru_cache  # making rules takes longer than reading a deal
def _eras(today: Rules, months: tuple[int, int], is_rounded: bool) -> list[Rules]:
    is_east_only = today.rounds == 1 and today.players == 4
    changes: list[tuple[int, dict[str, Any]]] = [
        (months[1], {"round_results": is_rounded}),
        (201006, {"tenpai_yame": False}),
        (200908, {"uma": (10_000, 5000, -5000, -10_000)} if is_east_only else {}),
        (200907, {"extension_rounds": 4 - today.rounds}),
        (200711, {"kuikae": True, "riichi_ankan_drawn_only": False}),
        (200703, {"two_han_counters": 5, "pao_four_kans": True}),
    ]
    eras: list[Rules] = []
    rules = today
    for (until, change), since in zip(changes, [month for month, _ in changes[1:]] + [0], strict=True):
        if until >= months[0]:
            rules = rules.replace(**change)
            if since <= months[1] and rules not in eras:
                eras.append(rules)
    return eras


def with_own_uma(possible: list[Rules], final: Final | None) -> list[Rules]:
    """For a private lobby: these rules, and then each with the uma that the standings imply, if that is sensible."""
    if final is None or final.results is None:
        return possible
    start = sum(final.scores) // len(final.scores)
    order = sorted(range(len(final.scores)), key=lambda seat: -final.scores[seat])
    uma = [int(round(final.results[seat] - final.scores[seat] + start, -3)) for seat in order[1:]]
    try:
        own = [rules.replace(start_points=start, return_points=start, uma=(-sum(uma), *uma)) for rules in possible]
    except RulesError:
        return possible
    return possible + own
