"""Scores a hand that a caller describes, refusing what could not have happened at a table."""

from collections.abc import Iterable
from typing import Final, NoReturn, SupportsIndex

from mypy_extensions import i64

from jantaku.rules import Rules
from jantaku.scoring.copies import Copies, add_face_up
from jantaku.scoring.payments import minimum_han
from jantaku.scoring.result import Score, refuse
from jantaku.scoring.scorer import best_score
from jantaku.scoring.win import (
    CHANKAN,
    CHIIHOU,
    DOUBLE_RIICHI,
    FLAGS,
    HAITEI,
    HOUTEI,
    IPPATSU,
    RENHOU,
    RIICHI,
    RINSHAN,
    TENHOU,
    WinningHand,
)
from jantaku.shape.readings import RUN_STARTS
from jantaku.tiles.given import Tiles, integer, one_tile, one_wind, tiles_to_read
from jantaku.tiles.kinds import EAST, NORTH, count_kinds, kind_of
from jantaku.tiles.melds import Meld
from jantaku.tiles.notation import format_tiles, keyword, tile_name

_FIRST_TURN: Final = TENHOU | CHIIHOU | RENHOU


def checked_score(
    concealed: Tiles,
    winning_tile: str | SupportsIndex,
    laid: Iterable[Meld],
    tsumo: object,
    seat: str | SupportsIndex,
    round: str | SupportsIndex,
    flag_names: Iterable[str],
    dora: Tiles,
    ura_dora: Tiles,
    set_aside: SupportsIndex,
    counters: SupportsIndex,
    rules: Rules,
) -> Score:
    """`calculator.score` says what each argument is."""
    tiles, tile, melds = (
        tiles_to_read(concealed),
        one_tile(winning_tile),
        laid if isinstance(laid, list) else list(laid),
    )
    indicators, ura, norths = tiles_to_read(dora), tiles_to_read(ura_dora), integer(set_aside)
    seat_wind, round_wind = one_wind(seat), one_wind(round)
    players: int = rules.players
    _check_table(seat_wind, round_wind, norths, integer(counters), players)
    if norths and not rules.nuki_dora:
        refuse("norths", "under these rules no north is set aside")
    for meld in melds:
        _check_meld(meld, players)
    _check_size(len(tiles), len(melds))

    copies = Copies(players)
    for held in tiles:
        copies.add(held)
    copies.add(tile)
    hand = copies.so_far()
    add_face_up(copies, melds, indicators + ura if ura else indicators, norths, rules.red_fives)
    flags = _flags(flag_names)
    win = WinningHand(hand, tile, melds, bool(tsumo), seat_wind, round_wind, flags, indicators, ura, norths)
    if flags:
        _check_flags(win, rules)
    if flags & CHANKAN and copies.count(win.kind) > 1:
        refuse(
            "chankan-copy",
            f"chankan robs the fourth {tile_name(win.kind)}, so no other can be in the hand or an indicator",
        )

    score = best_score(win, rules, minimum_han(integer(counters), rules))
    if score is None:
        _refuse_win(win, rules, integer(counters))
    return score


def _refuse_win(win: WinningHand, rules: Rules, counters: int) -> NoReturn:
    if best_score(win, rules, 0) is None:
        refuse("incomplete", "the tiles make neither four sets and a pair, nor seven pairs or orphans")
    if best_score(win, rules, 1) is not None:
        refuse("two-han", f"with {counters} counters a win needs two han from yaku, and dora do not help")
    if best_score(win, rules.replace(open_tanyao=True), 1) is not None:
        refuse("open-tanyao", "the hand has no yaku: under these rules all simples must be closed")
    refuse("no-yaku", "the hand is complete, but has no yaku (dora are not yaku)")


def _check_table(seat_wind: int, round_wind: int, norths: int, counters: int, players: int) -> None:
    if not (EAST <= seat_wind <= NORTH and EAST <= round_wind <= NORTH):
        refuse("impossible", "the seat and the round must each be East, South, West or North")
    if seat_wind - EAST >= players:
        refuse("no-north-seat", "with three players nobody sits North")
    if norths and players == 4:
        refuse("norths", "norths are set aside only with three players")
    if not 0 <= norths <= 4:
        refuse("impossible", f"0 to 4 norths can be set aside, not {norths}")
    if counters < 0:
        refuse("impossible", "counters cannot be negative")


def _check_size(tiles: int, melds: int) -> None:
    if melds > 4:
        refuse("impossible", f"a hand has at most four melds, not {melds}")
    if tiles != 13 - 3 * melds:
        beside = f"beside {melds} meld{'s' if melds > 1 else ''} " if melds else ""
        refuse("impossible", f"{beside}a hand has {13 - 3 * melds} tiles before its winning tile, not {tiles}")


def _check_meld(meld: Meld, players: int) -> None:
    if players == 3 and meld.type == "chi":
        refuse("no-chi", "there is no chi with three players")
    if not is_set(meld):
        refuse("impossible", f"{format_tiles(meld.tiles) or 'nothing'} is no {meld.type}")


def is_set(meld: Meld) -> bool:
    meld_type, tiles = meld.type, meld.tiles
    kinds: i64 = 0
    for tile in tiles:
        kinds |= 1 << kind_of(tile)
    if meld_type == "chi":
        return len(tiles) == 3 and kinds & kinds >> 1 & kinds >> 2 & RUN_STARTS != 0
    return len(tiles) == (3 if meld_type == "pon" else 4) and count_kinds(kinds) == 1


def _flags(names: Iterable[str]) -> int:
    flags = 0
    given = (
        names if isinstance(names, list) else names.replace(",", " ").split() if isinstance(names, str) else list(names)
    )
    for name in given:
        flag = FLAGS.get(name) or FLAGS.get(keyword(name))
        if flag is None:
            refuse("impossible", f"{name!r} is not a flag: choose from {', '.join(FLAGS)}")
        flags |= flag
    return flags


def _check_flags(win: WinningHand, rules: Rules) -> None:
    flags = win.flags
    if flags & RIICHI and not win.closed:
        refuse("riichi-open", "riichi needs a closed hand")
    if flags & (HAITEI | RINSHAN | TENHOU | CHIIHOU) and not win.tsumo:
        refuse("needs-tsumo", "haitei, rinshan, tenhou and chiihou are self-draws")
    if flags & (HOUTEI | CHANKAN | RENHOU) and win.tsumo:
        refuse("needs-ron", "houtei, chankan and renhou are wins by ron")
    if flags & RINSHAN and win.kans == 0 and win.norths == 0:
        refuse("rinshan-kan", "rinshan needs a kan")
    if flags & RINSHAN and flags & HAITEI and not rules.haitei_with_rinshan:
        refuse("rinshan-last", "under these rules a replacement tile is never the last tile")
    if flags & CHANKAN and flags & HOUTEI:
        refuse("chankan-last", "a robbed kan is not the last discard")
    if flags & IPPATSU:
        _check_ippatsu(win)
    if flags & _FIRST_TURN:
        _check_first_turn(win, rules)


def _check_ippatsu(win: WinningHand) -> None:
    if not win.flags & RIICHI:
        refuse("ippatsu-riichi", "ippatsu needs riichi")
    if win.flags & RINSHAN:
        refuse("ippatsu-rinshan", "the kan before a rinshan win ends ippatsu")
    if win.flags & DOUBLE_RIICHI and (win.has_melds or win.norths != 0 or win.flags & (HAITEI | HOUTEI) != 0):
        refuse(
            "ippatsu-double", "double riichi with ippatsu wins in the first go-around: no kan, north or last tile fits"
        )


def _check_first_turn(win: WinningHand, rules: Rules) -> None:
    if win.flags & RENHOU and rules.renhou == "none":
        refuse("no-renhou", "these rules have no renhou")
    if win.flags & TENHOU and not win.dealer:
        refuse("tenhou-dealer", "tenhou is the dealer's")
    if win.flags & (CHIIHOU | RENHOU) and win.dealer:
        refuse("not-dealer", "the dealer cannot have chiihou or renhou")
    if win.has_melds or win.norths or win.flags & ~_FIRST_TURN:
        refuse("first-turn", "tenhou, chiihou and renhou come before any meld, riichi or other flag")
