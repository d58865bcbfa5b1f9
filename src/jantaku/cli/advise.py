"""``jantaku advise``: what a judge would do with a typed hand or a position string."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from jantaku.cli.common import JsonOption, RulesOption, load_rules, refusing
from jantaku.cli.review import JudgeOption, ObjectiveOption

if TYPE_CHECKING:
    from jantaku.game import View
    from jantaku.review import Advice, Words

_ROW = "{:<18}{:>8}{:>9}{:>8}{:>7}{:>8}{:>8}"


def command(
    words: Annotated[
        list[str],
        typer.Argument(metavar="HAND-OR-POSITION", help="14 tiles with the drawn one last, or a position or its link."),
    ],
    turn: Annotated[int | None, typer.Option(metavar="N", help="The turn number, from 1. [default: 6]")] = None,
    dora: Annotated[list[str] | None, typer.Option(metavar="TILES", help="Dora indicators.")] = None,
    seat: Annotated[str | None, typer.Option(metavar="WIND", help="The player's seat wind. [default: S]")] = None,
    round: Annotated[str | None, typer.Option(metavar="WIND", help="The round's wind. [default: E]")] = None,
    melds: Annotated[list[str] | None, typer.Option(metavar="TILES", help="The tiles of the open melds.")] = None,
    rules: RulesOption = None,
    judge: JudgeOption = None,
    objective: ObjectiveOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say what to do with a hand or a position, and why."""
    import msgspec

    from jantaku.engines.playable import why_unplayable
    from jantaku.learning.positions import SeatSetup, Setup, filled, is_position, read_position, write_position
    from jantaku.review import DEFAULT_JUDGE, Words, advise, open_judge, parse_objective
    from jantaku.tiles.kinds import EAST
    from jantaku.tiles.notation import parse_wind

    text, chosen = " ".join(words), load_rules(rules)
    with refusing():
        if is_position(text):
            view = read_position(text)
            given = {"turn": turn, "dora": dora, "seat": seat, "round": round, "melds": melds}
            given["rules"] = rules if chosen != view.rules else None
            if flag := next((name for name, value in given.items() if value is not None), None):
                raise ValueError(f"a position says everything itself: leave out --{flag}")
        else:
            before = (SeatSetup(),) * (parse_wind(seat or "S") - EAST)
            seats = (*before, SeatSetup(melds=" ".join(melds or ())))
            setup = Setup(text, " ".join(dora or ()), turn, round or "E", seat=seat or "S", seats=seats)
            view = filled(setup, chosen)
        if why := why_unplayable(judge or DEFAULT_JUDGE, view.rules):
            raise ValueError(why)
        with open_judge(judge, parse_objective(objective)) as opened:
            advice = advise(view, view.legal_actions(), judge=opened)
    english, position = Words("en"), write_position(view)
    if as_json:
        about = {"position": position, "judge": advice.judge, "unit": advice.scale.unit}
        found = {"reason": english.plain(advice.reason), "choices": advice.choices, "threats": advice.threats}
        print(msgspec.json.encode(about | found).decode())
    else:
        print(*_lines(view, advice, english), f"\nPosition: {position}", sep="\n")


def _lines(view: "View", advice: "Advice", words: "Words") -> Iterator[str]:
    from jantaku.review.text import about_losses
    from jantaku.review.words import percent
    from jantaku.tiles import HIDDEN, format_tiles, tile_name

    facts = [words.deal_name(view.position), f"seat {words(f'wind.{tile_name(view.seat_wind())}')}"]
    facts += [
        f"turn {len(view.discards()) + 1}",
        f"dora {format_tiles(view.dora)} (indicator {format_tiles(view.indicators)})",
    ]
    yield " · ".join(facts)
    melds = [f"[{format_tiles(meld.tiles)}]" for meld in view.melds()]
    yield " ".join(
        [format_tiles(view.hand()), *melds, *[f"· on offer {tile_name(view.offer)}"] * (view.offer != HIDDEN)]
    )
    yield f"\n{words.plain(advice.reason)}\n"
    yield _ROW.format("Move", "Loss", "Shanten", "Ukeire", "Win", "Value", "Danger")
    for one in advice.choices:
        win, risk = ("" if chance is None else percent(chance) for chance in (one.win, one.risk))
        value = f"{one.points:,}" if one.points else ""
        yield _ROW.format(one.action, advice.scale.format(one.loss), one.shanten, one.outs, win, value, risk)
    yield f"\n{about_losses(advice.judge, advice.scale, words)}"
