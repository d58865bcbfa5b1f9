"""Holds each message to what its reader may know, worked out here from the game's bare events.

It is a list of what is allowed: a field that it does not know fails, until someone has judged it and added it.
"""

import json
import re
from collections import Counter
from dataclasses import dataclass, field, replace

from jantaku import Rules
from jantaku.game.events import Called, DealEnded, DealStarted, Discarded, Drew, IndicatorTurned, NorthSetAside
from jantaku.tiles import dora_after, tile_name

TILE = re.compile(r'[ "][0-9]{1,4}[mpsz][ "]')
FIELDS = {
    "room": "type id link phase solo settings players members you is_host spectators game paused totals back",
    "member": "name is_bot is_host is_online is_away wants_rematch wants_to_end",
    "error": "type code detail",
    "table": "type deal snapshot prompt toggles commitment walls",
    "snapshot": "seat round_wind dealer counters sticks dice tiles_left indicators dora turn offer "
    "seats hints happened result standings",
    "seat": "wind score hand drawn melds norths river riichi stick",
    "hints": "waits barred barred_moves",
    "prompt": "id kind choices clock priority",
    "choice": "action type tile tiles drawn waits",
    "result": "ending wins ura ura_dora tenpai nagashi offender transfers changes scores",
}
FIELDS = {kind: names.split() for kind, names in FIELDS.items()}


class Leak(AssertionError):
    pass


def require(is_allowed, what):
    if not is_allowed:
        raise Leak(what)


def names(tiles):
    return [tile_name(tile) for tile in tiles]


def kind(tile):
    return tile.replace("0", "5")


@dataclass(frozen=True)
class Moment:
    """All the tiles that have left the wall, after one event. Lists are by seat."""

    rules: Rules
    deal: int
    hands: list
    rivers: list
    laid: list  # from the hand into melds, and norths
    indicators: list
    event: object
    ended: DealEnded | None = None
    riichi: frozenset = frozenset()
    draws: dict = field(default_factory=dict)  # the latest, by seat

    @property
    def outline(self):
        sizes = [[*map(len, tiles)] for tiles in zip(self.hands, self.rivers, self.laid, strict=True)]
        return self.deal, sizes, len(self.indicators), bool(self.ended)

    def shown_seats(self):
        ended = self.ended
        if ended is None:
            return set()
        if ended.ending in ("nine-terminals", "four-riichi", "triple-ron"):
            return {seat for seat, hand in enumerate(ended.hands) if hand}
        return {*ended.tenpai, *(win.seat for win in ended.wins)}

    @property
    def is_riichi_win(self):
        return bool(self.ended) and any(win.seat in self.riichi for win in self.ended.wins)

    def shown_ura(self):
        """How many ura indicators are turned over."""
        if not (self.rules.ura_dora and self.is_riichi_win):
            return 0
        return len(self.indicators) if self.rules.kan_ura_dora else 1


def moments(game):
    deal = -1
    for event in game.events:
        if isinstance(event, DealStarted):
            deal, nothing = deal + 1, [[] for _ in event.hands]
            now = Moment(game.rules, deal, [*map(names, event.hands)], nothing, nothing, [event.indicator], event)
        else:
            now = _after(replace(now, event=event), event)
        yield now


def _after(now, event):
    def plus(lists, tiles):
        return [old + tiles * (seat == event.seat) for seat, old in enumerate(lists)]

    def without(tiles):
        left = list((Counter(now.hands[event.seat]) - Counter(tiles)).elements())
        return [left if seat == event.seat else hand for seat, hand in enumerate(now.hands)]

    match event:
        case Drew(seat, tile):
            return replace(now, hands=plus(now.hands, names([tile])), draws=now.draws | {seat: tile_name(tile)})
        case Discarded(seat, tile, riichi=declares):
            riichi = now.riichi | {seat} if declares else now.riichi
            return replace(now, hands=without(names([tile])), rivers=plus(now.rivers, names([tile])), riichi=riichi)
        case Called(_, meld):
            own = names([meld.added] if meld.type == "kakan" else meld.from_hand)
            return replace(now, hands=without(own), laid=plus(now.laid, own))
        case NorthSetAside():
            return replace(now, hands=without(["4z"]), laid=plus(now.laid, ["4z"]))
        case IndicatorTurned(tile):
            return replace(now, indicators=[*now.indicators, tile])
        case DealEnded():
            return replace(now, ended=event)
    return now


def audit(messages, reader, timeline, secrets):
    """`reader` is a seat, or None for a spectator. `secrets` are texts that no message may hold."""
    at = 0
    for message in messages:
        text = json.dumps(message)
        require(not any(secret in text for secret in secrets), "a secret")
        _known(message["type"], message)
        if message["type"] != "table":
            require(not TILE.search(text), "a tile outside the table")
            for member in message.get("members", []):
                _known("member", member)
            continue
        outline = _outline(message)
        while at < len(timeline) and timeline[at].outline != outline:
            at += 1
        require(at < len(timeline), "a table that never was")
        _audit_table(message, reader, timeline[at], timeline[-1])


def _known(what, fields):
    require(list(fields) == FIELDS[what], f"an unknown field in a {what}")


def _held(seat):
    return seat["hand"] + [seat["drawn"]] * bool(seat["drawn"])


def _laid(seat):
    return seat["norths"] + sum({"chi": 2, "pon": 2, "ankan": 4}.get(meld["type"], 3) for meld in seat["melds"])


def _outline(message):
    snapshot = message["snapshot"]
    sizes = [[len(_held(seat)), len(seat["river"]), _laid(seat)] for seat in snapshot["seats"]]
    return message["deal"], sizes, len(snapshot["indicators"]), bool(snapshot["result"])


def _audit_table(message, reader, now, last):
    snapshot, prompt = message["snapshot"], message["prompt"]
    _known("snapshot", snapshot)
    is_over = last.ended and now.ended is last.ended
    require(not message["walls"] or (is_over and reader is not None), "a wall")
    require(re.fullmatch("[0-9a-f]{64}", message["commitment"]), "a wall in place of its hash")
    require(snapshot["indicators"] == names(now.indicators), "an indicator")
    require(snapshot["dora"] == names(dora_after(tile, len(now.hands)) for tile in now.indicators), "a dora")

    public = [tile for tiles in (*now.rivers, *now.laid, snapshot["indicators"]) for tile in tiles]
    open_seats = now.shown_seats() | {reader}
    for number, seat in enumerate(snapshot["seats"]):
        _known("seat", seat)
        if number in open_seats:
            require(sorted(_held(seat)) == sorted(now.hands[number]), "tiles that are not in the hand")
        else:
            require(set(_held(seat)) == {"?"}, "a hand")
        require([one["tile"] for one in seat["river"]] == now.rivers[number], "a discard")
        require(all(tile in public for meld in seat["melds"] for tile in meld["tiles"]), "a meld")
    offered = [snapshot["offer"]["tile"]] if snapshot["offer"] else []
    require(all(tile in public for tile in offered), "an offer")

    won = names(win.tile for win in now.ended.wins) if now.ended else []
    for happening in snapshot["happened"]:
        if happening["tile"] and happening["type"] == "draw":
            require(happening["seat"] == reader and happening["tile"] == now.draws.get(reader), "a draw")
        elif happening["tile"]:
            require(happening["tile"] in public + won, "an announcement")
    if result := snapshot["result"]:
        _known("result", result)
        require(len(result["ura"]) == len(result["ura_dora"]) == now.shown_ura(), "ura")
        require([win["seat"] for win in result["wins"]] == [win.seat for win in now.ended.wins], "a loser's hand")

    if reader is None:
        require(prompt is snapshot["hints"] is message["toggles"] is None, "a player's hints or choices")
    else:
        _audit_own(snapshot["hints"], prompt, now.hands[reader], public, offered)


def _audit_own(hints, prompt, hand, public, offered):
    _known("hints", hints)
    require(all(tile in hand for tile in hints["barred"]), "another player's hints")
    waits = hints["waits"].copy()
    if prompt:
        _known("prompt", prompt)
        known = {None, *hand, *map(kind, hand), *offered, *map(kind, offered)}
        for choice in prompt["choices"]:
            _known("choice", choice)
            require(known.issuperset([choice["tile"], *choice["tiles"]]), "another player's choices")
            waits += choice["waits"]
    if waits:
        seen = Counter(map(kind, public + hand))
        require(all(wait["left"] == 4 - seen[wait["tile"]] for wait in waits), "a count of hidden tiles")
