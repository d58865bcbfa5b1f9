"""Reads Tenhou's mjlog: a flat list of XML elements, in which a tile is a number from 0 to 135."""

import re
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import errors

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from jantaku.game import Position
from jantaku.game.events import (
    DISCARDS,
    DRAWS,
    Called,
    DealStarted,
    Discarded,
    Drew,
    Ending,
    IndicatorTurned,
    NorthSetAside,
    RiichiAccepted,
)
from jantaku.records import yaku_names
from jantaku.records.model import (
    CUT_SHORT,
    MAX_ITEMS,
    MAX_VALUES,
    Final,
    Record,
    RecordedDeal,
    RecordError,
    check_size,
    kakan,
    seat_names,
)
from jantaku.records.outcome import Outcome, StatedWin, summed
from jantaku.records.tenhou import lobby, site_rules
from jantaku.records.tenhou.xml_values import Element, meld_of
from jantaku.rules import Rules
from jantaku.tiles import Meld, format_tiles, sort_tiles, tile_name
from jantaku.tiles.kinds import EAST, NORTH, red_of

_MOVES = {
    f"{letter}{number}": (place % 4, number, place < 4)
    for place, letter in enumerate("TUVWDEFG")
    for number in range(136)
}
_PLAIN = [number // 4 for number in range(136)]
_WITH_REDS = [red_of(number // 4) if number in (16, 52, 88) else number // 4 for number in range(136)]
_LIMITS = ("", "mangan", "haneman", "baiman", "sanbaiman", "yakuman")
_ENDINGS: dict[str, Ending] = {
    "": "exhaustive",
    "nm": "nagashi",
    "yao9": "nine-terminals",
    "kaze4": "four-winds",
    "reach4": "four-riichi",
    "kan4": "four-kans",
    "ron3": "triple-ron",
}
_UNFINISHED = (errors.XML_ERROR_NO_ELEMENTS, errors.XML_ERROR_UNCLOSED_TOKEN)


def read(text: str, rules: Rules | None) -> Record:
    if text.count("=") > MAX_VALUES:
        raise RecordError(f"too large: a record has at most {MAX_VALUES:,} attributes")
    log = _Log()
    parser = DefusedXMLParser(target=log, forbid_dtd=True)
    try:
        parser.feed(text)
        parser.close()
    except DefusedXmlException:
        raise RecordError("not a Tenhou log: it has a DOCTYPE or XML entities, which are refused") from None
    except ParseError as error:
        is_cut = errors.messages.get(error.code) in _UNFINISHED
        raise RecordError(f"{CUT_SHORT}: its XML does not end" if is_cut else f"XML is malformed: {error}") from None
    return log.record(rules)


class _Log:
    """The parser's target, which sees each element as it opens."""

    def __init__(self) -> None:
        self.depth = self.count = 0
        self.game_type = -1
        self.lobby: str | None = None
        self.months = site_rules.SINCE_2008
        self.has_modern_seed = False
        self.title = self.settings = ""
        self.names: list[str] = []
        self.players = 4
        self.tiles = _WITH_REDS  # ours, by Tenhou's number
        self.deals: list[RecordedDeal] = []
        self.final: Final | None = None
        self.deal: _Deal | None = None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        self.count += 1
        if self.count > MAX_ITEMS:
            raise RecordError(f"too large: a record has at most {MAX_ITEMS:,} elements")
        if self.depth > 2:
            raise RecordError("nested too deeply: a Tenhou log is a flat list of elements")
        if self.depth == 1:
            if tag != "mjloggm":
                raise RecordError(f"not a game record: it is XML, and begins <{tag:.30}> where Tenhou's has <mjloggm>")
            if attributes.get("ver", "2.3") < "2.3":
                self.months = site_rules.EVER
        elif move := _MOVES.get(tag):
            self._playing(tag).move(*move)
        else:
            self._element(Element(tag, attributes, self.players))

    def end(self, tag: str) -> None:
        self.depth -= 1

    def _playing(self, tag: str) -> "_Deal":
        outcome = self.deals[-1].outcome if self.deals else None
        if self.deal is None or (outcome and not (tag == "AGARI" and 0 < len(outcome.wins) < 3)):
            raise RecordError(f"<{tag}> comes outside a deal")
        return self.deal

    def _element(self, element: Element) -> None:
        check_size(len(self.deals), len(self.deal.play) if self.deal else 0)
        match element.tag:
            case "SHUFFLE":
                self.has_modern_seed = "base64" in element.text("seed")[:40]
            case "GO" if self.game_type < 0:
                self.game_type, self.lobby = element.number("type", 0xFFFF), element.attributes.get("lobby")
                self.title, self.settings = element.words("title"), element.words("csrule")
                self.players = 3 if self.game_type & lobby.THREE_PLAYERS else 4
                self.tiles = _PLAIN if self.game_type & lobby.NO_REDS else _WITH_REDS
            case "UN" if not self.names:
                self.names = [element.words(f"n{seat}") for seat in range(4)]
            case "INIT":
                if self.game_type < 0:
                    raise RecordError("<INIT> comes before <GO>, which gives the rules")
                if self.final is not None:
                    raise RecordError("<INIT> comes after the final standings")
                self.deal = _Deal(element, self.tiles)
                self.deals.append(self.deal.recorded)
            case "N" | "DORA" | "REACH" | "AGARI" | "RYUUKYOKU":
                self._playing(element.tag).take(element)
                if "owari" in element.attributes:
                    self.final = Final(*element.standings())
            case tag if re.fullmatch(r"[T-WD-G]\d*", tag):
                raise RecordError(f"<{tag:.20}> names no tile from 0 to 135")

    def record(self, rules: Rules | None) -> Record:
        possible, doubt = ([rules], "") if rules else self._rules()
        names = seat_names(self.names, self.players)
        return Record(possible[0], names, self.deals, self.final, self.title, tuple(possible[1:]), doubt)

    def _rules(self) -> tuple[list[Rules], str]:
        months = site_rules.SINCE_2011 if self.has_modern_seed and self.lobby is not None else self.months
        eras = site_rules.tenhou_eras(lobby.ranked_rules(self.game_type, self.players), months, self.final)
        return lobby.lobby_rules(eras, self.game_type, self.settings, bool((self.lobby or "").strip("0 ")), self.final)


class _Deal:
    """Tenhou numbers every tile and repeats many facts. The referee sees neither, so they are checked here."""

    def __init__(self, init: Element, tiles: list[int]) -> None:
        self.tiles = tiles
        players = self.players = init.players
        number, counters, self.sticks, *dice, indicator = init.numbers("seed", 6, 999)
        if number > 15 or indicator > 135 or max(dice) > 5:
            raise RecordError(f"<INIT> has an impossible seed: {init.text('seed'):.40}")
        dealt = [init.numbers(f"hai{seat}", 13, 135) for seat in range(players)]
        position = Position(
            EAST + number // 4, init.seat("oya"), counters=counters, sticks=self.sticks, scores=init.points("ten")
        )
        hands = tuple(tuple(sort_tiles(self._ours(hand))) for hand in dealt)
        self.recorded = RecordedDeal(DealStarted(position, (dice[0] + 1, dice[1] + 1), hands, tiles[indicator]))
        self.play = self.recorded.play
        self.note = self.recorded.note
        if number % 4 != position.dealer:
            self.note(f"the seed makes seat {number % 4} the dealer, and oya seat {position.dealer}")
        self.held = [set(hand) for hand in dealt]
        self.seen: set[int] = set()
        for tile in (indicator, *(tile for hand in dealt for tile in hand)):
            self._see(tile)
        self.indicators = [indicator]
        self.melds: list[list[Meld | None]] = [[] for _ in range(players)]  # None is a north
        self.drawn = self.declaring = -1
        self.owes_replacement = False

    def _ours(self, numbers: list[int]) -> list[int]:
        return [self.tiles[number] for number in numbers]

    def _see(self, number: int) -> None:
        if number in self.seen:
            self.note(f"tile number {number} ({tile_name(self.tiles[number])}) leaves the wall twice")
        self.seen.add(number)

    def _give(self, seat: int, number: int) -> None:
        if number not in self.held[seat]:
            self.note(f"seat {seat} does not hold tile number {number} ({tile_name(self.tiles[number])})")
        self.held[seat].discard(number)

    def move(self, seat: int, number: int, is_draw: bool) -> None:
        if seat >= self.players:
            raise RecordError("a fourth seat moves in a game of three")
        tile = self.tiles[number]
        if is_draw:
            self._see(number)
            self.held[seat].add(number)
            self.play.append(Drew(seat, tile, True) if self.owes_replacement else DRAWS[seat][tile])
            self.drawn, self.owes_replacement = number, False
        else:
            self._give(seat, number)
            drawn = number == self.drawn
            self.play.append(
                Discarded(seat, tile, drawn, True) if self.declaring == seat else DISCARDS[seat][tile][drawn]
            )
            if self.declaring not in (seat, -1):
                self.note(f"seat {self.declaring} declares riichi, and seat {seat} discards")
            self.drawn = self.declaring = -1

    def take(self, element: Element) -> None:
        if element.tag == "N":
            self._call(element.seat("who"), element.number("m", 0xFFFF))
        elif element.tag == "DORA":
            self.indicators.append(element.number("hai", 135))
            self._see(self.indicators[-1])
            self.play.append(IndicatorTurned(self.tiles[self.indicators[-1]]))
        elif element.tag == "REACH" and element.number("step", 2) < 2:
            self.declaring = element.seat("who")
        elif element.tag == "REACH":
            self.play.append(RiichiAccepted(element.seat("who")))
            self.sticks += 1
            if "ten" in element.attributes:
                self._expect("scores after a riichi", list(element.points("ten")), self.recorded.scores())
        else:
            self._result(element)

    def _expect(self, what: str, stated: object, known: object) -> None:
        if stated != known:
            self.note(f"{what}: the record has {stated!s:.80}, and its own moves give {known}")

    def _call(self, seat: int, code: int) -> None:
        meld, own = self._meld(seat, code)
        for number in own:
            self._give(seat, number)
        if meld is not None and meld.type == "kakan":
            pon = Meld("pon", tuple(sort_tiles([meld.called, *meld.from_hand])), meld.called, meld.source)
            self.melds[seat] = [each for each in self.melds[seat] if each != pon]
        self.melds[seat].append(meld)
        self.play.append(NorthSetAside(seat) if meld is None else Called(seat, meld))
        self.drawn, self.owes_replacement = -1, meld is None or len(meld.tiles) == 4

    def _meld(self, seat: int, code: int) -> tuple[Meld | None, list[int]]:
        """The meld, and the numbers of the tiles that leave the hand for it."""
        name, numbers, called, added = meld_of(code)
        source = (seat + code) % 4
        if source >= self.players or (name == "north" and numbers[0] // 4 != NORTH):
            raise RecordError(f"{code} is not a call that seat {seat} can make")
        if name == "north":
            return None, numbers
        tiles = tuple(sort_tiles(self._ours(numbers)))
        if name == "ankan":
            return Meld("ankan", tiles), numbers
        meld = Meld(name, tiles, self.tiles[called], source)
        if name == "kakan":
            return kakan(meld, self.tiles[added]), [added]
        return meld, [number for number in numbers if number != called]

    def _result(self, element: Element) -> None:
        earlier = self.recorded.outcome
        before, changes = element.payments()
        after = tuple(score + change for score, change in zip(before, changes, strict=True))
        self._expect("scores before the payment", before, earlier.scores if earlier else tuple(self.recorded.scores()))
        on_table = [self.recorded.start.position.counters, 0 if earlier else self.sticks]
        self._expect("counters and sticks", element.numbers("ba", 2, 999), on_table)
        if self.declaring >= 0:
            self.note(f"seat {self.declaring} declares riichi, and no discard follows")
        if element.tag == "AGARI":
            outcome = self._win(element, changes, earlier or Outcome("ron"))
        else:
            outcome = self._draw(element, changes)
        outcome.scores = after
        self.recorded.outcome = outcome

    def _draw(self, element: Element, changes: tuple[int, ...]) -> Outcome:
        ending = _ENDINGS.get(element.text("type"))
        if ending is None:
            raise RecordError(f"{element.text('type')!r:.30} is not a kind of draw")
        hands = tuple(self._shown(element.tiles(f"hai{seat}")) or None for seat in range(self.players))
        tenpai = tuple(seat for seat, hand in enumerate(hands) if hand) if ending in ("exhaustive", "nagashi") else None
        return Outcome(ending, changes=changes, hands=hands, tenpai=tenpai)

    def _shown(self, numbers: list[int]) -> str:
        return format_tiles(sort_tiles(self._ours(numbers)))

    def _win(self, element: Element, changes: tuple[int, ...], earlier: Outcome) -> Outcome:
        seat, source, winning = element.seat("who"), element.seat("fromWho"), element.number("machi", 135)
        fu, points, limit = element.numbers("ten", 3, 1_000_000)
        if fu > 999 or limit >= len(_LIMITS):
            raise RecordError(f"<AGARI> has an impossible ten: {element.text('ten'):.40}")
        win = StatedWin(seat, source, tile_name(self.tiles[winning]), self._yaku(element, seat), changes=changes)
        win.fu, win.points, win.limit = fu, points, _LIMITS[limit]
        win.liable = (element.seat("paoWho"),) if "paoWho" in element.attributes else ()

        hands = list(earlier.hands or [None] * self.players)
        hands[seat] = self._shown([number for number in element.tiles("hai") if number != winning])
        shown = [self._meld(seat, code)[0] for code in element.numbers("m", None, 0xFFFF)]
        self._expect("the winner's melds", sorted(map(str, shown)), sorted(map(str, self.melds[seat])))
        self._expect("the indicators", element.tiles("doraHai"), self.indicators)
        ura = format_tiles(self._ours(element.tiles("doraHaiUra"))) or earlier.ura
        self._expect("the second win's ura indicators", ura, earlier.ura or ura)
        wins = (*earlier.wins, win)
        return Outcome("tsumo" if seat == source else "ron", wins, summed(wins), hands=tuple(hands), ura=ura)

    def _yaku(self, element: Element, seat: int) -> tuple[tuple[str, int], ...]:
        position = self.recorded.start.position
        winds = (seat - position.dealer) % self.players, position.round_wind - EAST
        listed = element.numbers("yaku", None, 999)
        if len(listed) % 2:
            raise RecordError("<AGARI> should list yaku in pairs of id and han")
        pairs = [
            *zip(listed[::2], listed[1::2], strict=True),
            *((id, 1) for id in element.numbers("yakuman", None, 999)),
        ]
        texts = [(yaku_names.TENHOU_IDS.get(id, f"yaku number {id}"), han) for id, han in pairs if han]
        return tuple((yaku_names.from_text(text, *winds), han) for text, han in texts)
