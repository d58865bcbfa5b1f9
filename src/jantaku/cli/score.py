"""``jantaku score``"""

import json
from typing import Annotated, Any

import typer

from jantaku.cli.common import NEGATIVE, UNUSABLE, JsonOption, RulesOption, UsageProblem, load_rules, refusing
from jantaku.scoring.calculator import score
from jantaku.scoring.report import refusal_report, score_report
from jantaku.scoring.result import Score, ScoreError, refuse
from jantaku.scoring.scorer import ura_count
from jantaku.scoring.yaku import ENGLISH
from jantaku.tiles import HIDDEN, Meld, parse_tile, parse_tiles, tile_name
from jantaku.tiles.kinds import EAST
from jantaku.tiles.notation import parse_wind


def _meld(help: str) -> Any:
    return typer.Option(metavar="TILES", help=f"{help} Give it once for each.")


def _flag(name: str, help: str) -> Any:
    return typer.Option(f"--{name}", help=help)


def command(
    hand: Annotated[list[str] | None, typer.Argument(help="The concealed tiles, like 23m456p234789s99p.")] = None,
    win: Annotated[str | None, typer.Option(metavar="TILE", help="The winning tile.")] = None,
    seat: Annotated[str, typer.Option(metavar="WIND", help="The winner's wind. East deals.")] = "S",
    round: Annotated[str, typer.Option(metavar="WIND", help="The round's wind.")] = "E",
    dora: Annotated[list[str] | None, typer.Option(metavar="TILES", help="Dora indicators.")] = None,
    ura: Annotated[list[str] | None, typer.Option(metavar="TILES", help="Ura indicators.")] = None,
    norths: Annotated[int, typer.Option(metavar="N", help="Norths set aside, with three players.")] = 0,
    counters: Annotated[int, typer.Option(metavar="N", help="Counters on the table, for a two-han minimum.")] = 0,
    chi: Annotated[list[str] | None, _meld("A called run.")] = None,
    pon: Annotated[list[str] | None, _meld("A called triplet.")] = None,
    kan: Annotated[list[str] | None, _meld("An open kan.")] = None,
    ankan: Annotated[list[str] | None, _meld("A concealed kan.")] = None,
    tsumo: Annotated[bool, _flag("tsumo", "Won by self-draw, not on a discard.")] = False,
    riichi: Annotated[bool, _flag("riichi", "Riichi was declared.")] = False,
    double_riichi: Annotated[bool, _flag("double-riichi", "Riichi on the first discard.")] = False,
    ippatsu: Annotated[bool, _flag("ippatsu", "Won within a go-around of riichi.")] = False,
    haitei: Annotated[bool, _flag("haitei", "Won on the last draw.")] = False,
    houtei: Annotated[bool, _flag("houtei", "Won on the last discard.")] = False,
    rinshan: Annotated[bool, _flag("rinshan", "Won on a replacement tile.")] = False,
    chankan: Annotated[bool, _flag("chankan", "Won by robbing a kan.")] = False,
    tenhou: Annotated[bool, _flag("tenhou", "The dealer was dealt the win.")] = False,
    chiihou: Annotated[bool, _flag("chiihou", "Won on the first draw.")] = False,
    renhou: Annotated[bool, _flag("renhou", "Won before the first draw.")] = False,
    batch: Annotated[str | None, typer.Option(metavar="FILE", help="Score JSON lines; - is standard input.")] = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Score a winning hand: yaku, fu and payments."""
    in_play = load_rules(rules)
    flags = {"riichi": riichi, "double-riichi": double_riichi, "ippatsu": ippatsu, "haitei": haitei, "houtei": houtei}
    flags |= {"rinshan": rinshan, "chankan": chankan, "tenhou": tenhou, "chiihou": chiihou, "renhou": renhou}
    laid = {"chi": chi, "pon": pon, "kan": kan, "ankan": ankan}
    if batch is not None:
        told = [hand, win, seat != "S", round != "E", dora, ura, norths, counters, tsumo]
        if any([*told, *flags.values(), *laid.values()]):
            raise UsageProblem("--batch takes only --rules: each line states its own hand and circumstances")
        from jantaku.cli.score_batch import score_lines

        raise typer.Exit(0 if score_lines(batch, in_play) else UNUSABLE)
    if not hand or win is None:
        raise UsageProblem("give a hand and its winning tile, like 23m456p234789s99p --win 1m, or else --batch FILE")

    with refusing():
        tile = parse_tile(win)
        melds = [Meld.parse(type, text) for type, texts in laid.items() for text in texts or ()]
        try:
            value = score(
                _before_winning(parse_tiles(" ".join(hand)), tile, len(melds)),
                tile,
                melds=melds,
                tsumo=tsumo,
                seat=seat,
                round=round,
                dora=" ".join(dora or ()),
                ura=" ".join(ura or ()),
                flags=[name for name, is_set in flags.items() if is_set],
                norths=norths,
                counters=counters,
                rules=in_play,
            )
        except ScoreError as error:
            if as_json:
                print(json.dumps(refusal_report(error)))
            if error.error == "impossible":
                raise
            if not as_json:
                print(f"No win: {error}")
            raise typer.Exit(NEGATIVE) from None
    if as_json:
        print(json.dumps(score_report(value)))
    else:
        print(_describe(value, tsumo, parse_wind(seat) == EAST) + ", without counters" * (counters > 0))
        indicators, under = (len(parse_tiles(" ".join(tiles or ()))) for tiles in (dora, ura))
        ignored = {
            "ippatsu": ippatsu and not in_play.ippatsu,
            "kan dora": indicators > 1 and not in_play.kan_dora,
            "kan ura dora" if in_play.ura_dora else "ura dora": ura_count(under, in_play) < under,
        }
        if names := [name for name, is_ignored in ignored.items() if is_ignored]:
            print(f"Not counted under these rules: {', '.join(names)}")


def _before_winning(tiles: list[int], win: int, melds: int) -> list[int]:
    """People write a hand with its winning tile or without."""
    if len(tiles) + 3 * melds == 14:
        if win not in tiles:
            refuse("impossible", f"the hand has 14 tiles, and the winning {tile_name(win)} is not among them")
        tiles.remove(win)
    return tiles


def _describe(value: Score, tsumo: bool, is_dealer: bool) -> str:
    unit = "yakuman" if value.yakuman else "han"
    lines = [f"{ENGLISH[name]:<36}{worth:>3} {unit}" for name, worth in value.yaku]
    if not value.yakuman:
        for name, fu, kind in value.fu_items:
            label = name.replace("-", " ").capitalize() + ("" if kind == HIDDEN else f" of {tile_name(kind)}")
            lines.append(f"{label:<36}{fu:>3} fu")
    total = f"{value.yakuman} yakuman" if value.yakuman else f"{value.han} han {value.fu} fu"
    limit = f", {value.limit}" if value.limit and not value.yakuman else ""
    if not tsumo:
        paid = "from the discarder"
    elif is_dealer:
        paid = f"({value.payments[0]:,} from each)"
    else:
        others = "the other" if len(value.payments) == 2 else "each other"
        paid = f"({value.payments[0]:,} from the dealer, {value.payments[1]:,} from {others})"
    return "\n".join([*lines, f"{total}{limit}: {value.points:,} points {paid}"])
