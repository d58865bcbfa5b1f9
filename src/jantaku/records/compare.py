"""Sets what a record states beside what the referee found. Each function gives the first difference, or nothing."""

from collections.abc import Iterable

from jantaku.game.events import DealEnded, DealStarted, Win
from jantaku.records.model import Final
from jantaku.records.outcome import Outcome, StatedWin, changes_by, fu_items_of, transfers_of
from jantaku.records.yaku_names import SHARED_NAMES, TO_MJAI
from jantaku.scoring.yaku import YAKUMAN
from jantaku.tiles import format_tiles, tile_name
from jantaku.tiles.notation import NAMES


def both(what: str, stated: object, found: object) -> str:
    return f"{what}: the record has {_shown(stated)}, the referee {_shown(found)}"


def _shown(value: object) -> str:
    text = str(list(value)) if isinstance(value, tuple) else str(value)
    return "none" if text in ("", "[]", "None") else text[:300]


def start_difference(stated: DealStarted, found: DealStarted) -> str:
    ours, theirs = found.position, stated.position
    if theirs == ours and stated.hands == found.hands and stated.indicator == found.indicator:
        return ""
    if str(theirs) != str(ours):
        return both("the next deal", theirs, ours)
    if theirs.sticks != ours.sticks:
        return both("riichi sticks at the start", theirs.sticks, ours.sticks)
    if theirs.scores != ours.scores:
        return both("scores at the start", theirs.scores, ours.scores)
    dealt = [f"{' '.join(map(format_tiles, each.hands))}, {tile_name(each.indicator)}" for each in (stated, found)]
    return both("the hands and indicator dealt from the wall", *dealt)


def final_difference(stated: Final, found: Final) -> str:
    return (
        _differs("final scores", stated.scores, found.scores)
        or _differs("final results", stated.results, found.results)
        or _differs("final places", stated.places, found.places)
        or _differs("final uma", stated.uma, found.uma)
    )


def outcome_difference(stated: Outcome, ended: DealEnded) -> str:
    if stated.ending != ended.ending and (stated.ending != "draw" or ended.wins):
        return both("the end of the deal", stated.ending, ended.ending)
    wins = {win.seat: win for win in ended.wins}
    if (winners := sorted([win.seat for win in stated.wins])) != sorted(wins):
        return both("the winning seats", winners, sorted(wins))
    for win in stated.wins:
        if difference := _win_difference(win, wins[win.seat], ended):
            return f"seat {win.seat}'s {difference}"
    if stated.ura and len(ended.ura) > (shown := len([char for char in stated.ura if char.isdigit()])):
        return both("the number of ura indicators", shown, len(ended.ura))
    if stated.transfers is not None and stated.ura not in (None, format_tiles(ended.ura)):
        return both("the ura indicators", stated.ura, format_tiles(ended.ura))
    for seat, hand in enumerate((stated.hands or ())[: len(ended.hands)]):
        if hand is not None and hand != format_tiles(ended.hands[seat]):
            return both(f"seat {seat}'s shown hand", hand, format_tiles(ended.hands[seat]))
    return (
        _differs("ready seats", stated.tenpai, ended.tenpai)
        or _differs("nagashi", stated.nagashi, ended.nagashi)
        or _differs("offender", stated.offender, ended.offender)
        or _differs("point changes", stated.changes, ended.changes)
        or ("" if stated.transfers is None else _differs("transfers", stated.transfers, transfers_of(ended)))
        or _differs("scores", stated.scores, ended.scores)
    )


def _win_difference(stated: StatedWin, found: Win, ended: DealEnded) -> str:
    score = found.score
    if stated.yaku is not None and stated.yaku != score.yaku:
        theirs, ours = _counted(stated.yaku, stated), _counted(score.yaku, stated)
        if theirs != ours:
            return both("yaku", _listed(theirs), _listed(ours))
    # A format with room for one liable seat names the first, and Tenhou leaves out one that also dealt in.
    first = found.liable[:1]
    if stated.liable not in (None, found.liable, first, () if first == (found.source,) else first):
        return both("liable seats", stated.liable, found.liable)
    return (
        _differs("discarder", stated.source, found.source)
        or _differs("tile", stated.tile, NAMES[found.tile])
        or _differs("han", stated.han, score.han)
        or _differs("fu", stated.fu, score.fu)
        or ("" if stated.fu_items is None else _differs("fu items", stated.fu_items, fu_items_of(score)))
        or _differs("yakuman", stated.yakuman, score.yakuman)
        or ("" if stated.limit is None else _differs("limit", stated.limit, score.limit))
        or _differs("base", stated.base, score.base)
        or _differs("points", stated.points, score.points)
        or _differs("payments", stated.payments, score.payments)
        or _differs("point changes", stated.changes, changes_by(found, ended))
    )


def _counted(yaku: Iterable[tuple[str, int]], stated: StatedWin) -> dict[str, int]:
    """These yaku, as finely as the record tells them apart."""
    used = [name for name, _ in stated.yaku or ()]
    counted: dict[str, int] = {}
    for name, value in yaku:
        is_yakuman = name in YAKUMAN or (name in SHARED_NAMES and name != TO_MJAI["haku"])
        if TO_MJAI.get(name) in SHARED_NAMES and TO_MJAI[name] in used:
            name = TO_MJAI[name]
        elif name == "north" and name not in used:
            name = "dora"
        # Formats count a yakuman as 1, 13 or 100, and its worth shows in the points.
        if han := 1 if is_yakuman and stated.base is None else value:
            counted[name] = counted.get(name, 0) + han
    return counted


def _listed(yaku: dict[str, int]) -> str:
    return " + ".join(f"{name} {value}" for name, value in sorted(yaku.items()))


def _differs(what: str, stated: object, found: object) -> str:
    return "" if stated is None or stated == found else both(what, stated, found)
