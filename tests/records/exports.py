"""Our own games, written as other programs write theirs."""

import io
import json
import zipfile
from urllib.parse import quote

from jantaku.game.events import Called, Discarded, Drew, IndicatorTurned
from jantaku.records import decisions, write_record
from jantaku.records.mjai import action_messages
from jantaku.records.tenhou.json_words import DRAWS
from jantaku.records.yaku_names import TO_JAPANESE, WINDS
from jantaku.tiles import parse_tiles, tile_name
from jantaku.tiles.kinds import EAST

MARKS = " +=-"


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def as_bytes(*documents):
    return "\n".join(json.dumps(document, ensure_ascii=False) for document in documents).encode()


def viewer_json(record, **changes):
    document = json.loads(write_record(record, "tenhou-json"))
    del document["jantaku_rules"]
    return document | changes


def link(document):
    return "https://tenhou.net/6/#json=" + quote(json.dumps(document, ensure_ascii=False), safe=",") + "&ts=0"


def tournament_json(record, game_type="0009", csrule=()):
    """`csrule` gives the places of the list that are not empty."""
    settings = ["00000000"] * 2 + [""] * 38
    for place, value in dict(csrule).items():
        settings[place] = str(value)
    rule = ["202503010000", "202503312300", game_type, "0", "0", "0", "0"]
    ref = f"2025030120gm-{game_type}-20000-00ff00ff"
    return viewer_json(record, ref=ref, rule=rule, csrule=settings, lobby=20000, title=quote("春の大会"))


def soul_export(record):
    document = viewer_json(record, ref="250301-11111111-2222-4333-8444-555555555555")
    document["rule"]["disp"] = "金の間南喰赤"
    return document


def mjai_lines(record, without=()):
    lines = map(json.loads, write_record(record, "mjai").splitlines())
    return [{key: value for key, value in line.items() if key not in {"jantaku_rules", *without}} for line in lines]


def akochan_log(record):
    """It has scores and no deltas, no yaku, fu before rounding, and its own key for the ura indicators."""
    lines = mjai_lines(record, {"yakus", "deltas", "hora_points", "pao", "names", "num_players"})
    wins = [win for deal in record.deals if deal.outcome for win in deal.outcome.wins]
    for line, win in zip([line for line in lines if line["type"] == "hora"], wins, strict=True):
        line["uradora_marker"] = line.pop("ura_markers")
        if win.fu > 25:
            line["fu"] -= 2
    return lines


def mortal_report(record, seat=0):
    """As mjai-reviewer writes it. The engine in it likes the legal actions in their order."""
    kyokus = {}
    for game, actor, legal, action in decisions(record):
        if actor == seat and len(legal) > 1:
            view, position = game.view(seat), game.position
            moves = [action_messages(each, view)[0] for each in legal]
            moves = [move for nth, move in enumerate(moves) if move not in moves[:nth]]
            details = [{"action": move, "q_value": -nth / 8, "prob": 1 / len(moves)} for nth, move in enumerate(moves)]
            entry = {"junme": len(view.discards()) + 1, "actual": action_messages(action, view)[0], "details": details}
            kyokus.setdefault((4 * (position.round_wind - EAST) + position.dealer, position.counters), []).append(entry)
    whole = viewer_json(record)
    log = mjai_lines(record, {"hora_tehais", "yakus", "fu", "fan", "hora_points", "pao", "reason", "tenpais"})
    reviews = [{"kyoku": kyoku, "honba": honba, "entries": entries} for (kyoku, honba), entries in kyokus.items()]
    return {
        "engine": "Mortal",
        "player_id": seat,
        "review": {"rating": 0.875, "temperature": 0.1, "model_tag": "4.1b", "kyokus": reviews},
        "split_logs": [{"name": whole["name"], "rule": whole["rule"], "log": [deal]} for deal in whole["log"]],
        "mjai_log": [line if line["type"] != "end_game" else {"type": "end_game"} for line in log],
    }


def paipu(record, first_dealer=0):
    """Majiang's form. Its players are listed from some other seat than the first dealer's."""

    def by_player(items):
        return [items[(player - first_dealer) % 4] for player in range(4)]

    final = record.final
    return {
        "title": "練習",
        "player": by_player(record.names),
        "qijia": first_dealer,
        "log": list(map(_paipu_deal, record.deals)),
        "defen": by_player(final.scores) if final else [25000] * 4,
        "rank": by_player(final.places) if final else [],
        "point": [f"{result / 1000:.1f}" for result in by_player(final.results)] if final else [],
    }


def _suit_first(tiles):
    return "".join(tile_name(tile)[::-1] for tile in tiles)


def _paipu_deal(deal):
    position, outcome = deal.start.position, deal.outcome

    def wind(seat):
        return (seat - position.dealer) % 4

    def by_wind(items):
        return [items[(position.dealer + each) % 4] for each in range(4)]

    start = {"zhuangfeng": position.round_wind - EAST, "jushu": position.dealer, "changbang": position.counters}
    start |= {"lizhibang": position.sticks, "defen": by_wind(position.scores)}
    start |= {"baopai": _suit_first([deal.start.indicator]), "shoupai": by_wind([*map(_suit_first, deal.start.hands)])}
    items = [{"qipai": start}]
    for event in deal.play:
        if isinstance(event, Drew):
            move = {"l": wind(event.seat), "p": _suit_first([event.tile])}
            items.append({"gangzimo" if event.replacement else "zimo": move})
        elif isinstance(event, Discarded):
            tile = _suit_first([event.tile]) + "_" * event.tsumogiri + "*" * event.riichi
            items.append({"dapai": {"l": wind(event.seat), "p": tile}})
        elif isinstance(event, Called):
            move = {"l": wind(event.seat), "m": _paipu_meld(event.seat, event.meld)}
            items.append({"gang" if event.meld.type in ("ankan", "kakan") else "fulou": move})
        elif isinstance(event, IndicatorTurned):
            items.append({"kaigang": {"baopai": _suit_first([event.tile])}})
    for win in outcome.wins:
        winds = {"seat-wind": f" {WINDS[wind(win.seat)]}", "round-wind": f" {WINDS[position.round_wind - EAST]}"}
        names = [TO_JAPANESE[name].replace("役牌", "翻牌") + winds.get(name, "") for name, _ in win.yaku]
        han = ["*" * value if win.yakuman else value for _, value in win.yaku]
        hule = {"l": wind(win.seat), "baojia": None if win.seat == win.source else wind(win.source)}
        hule |= {"damanguan": win.yakuman} if win.yakuman else {"fu": win.fu, "fanshu": win.han}
        hule |= {"shoupai": _suit_first(parse_tiles(outcome.hands[win.seat] + win.tile)), "defen": win.points}
        hule |= {"hupai": [{"name": name, "fanshu": value} for name, value in zip(names, han, strict=True)]}
        hule |= {"fubaopai": [_suit_first([tile]) for tile in parse_tiles(outcome.ura)] or None}
        items.append({"hule": hule | {"fenpei": by_wind(win.changes)}})
    if not outcome.wins:
        shown = by_wind([_suit_first(parse_tiles(hand)) for hand in outcome.hands])
        items.append(
            {"pingju": {"name": DRAWS[outcome.ending][0], "shoupai": shown, "fenpei": by_wind(outcome.changes)}}
        )
    return items


def _paipu_meld(seat, meld):
    digits = [tile_name(tile)[0] for tile in meld.from_hand]
    if meld.type != "ankan":
        called = tile_name(meld.called)[0] + MARKS[(meld.source - seat) % 4]
        digits.insert(meld.tiles.index(meld.called) if meld.type == "chi" else 3, called)
    return tile_name(meld.tiles[0])[1] + "".join(digits) + (tile_name(meld.added)[0] if meld.type == "kakan" else "")
