"""Speaks as akochan does. It would pon what it can, and values a discard by its place in the alphabet.

Usage: akochan_double.py pipe|pipe_detailed SEAT
"""

import json
import sys

mode, seat = sys.argv[1], int(sys.argv[2])
hand = []


def discards(tiles):
    return [{"type": "dahai", "actor": seat, "pai": tile, "tsumogiri": False} for tile in sorted(set(tiles))]


for event in map(json.loads, sys.stdin):
    kind, is_own, tile = event["type"], event.get("actor") == seat, event.get("pai")
    lines = []
    if kind == "start_kyoku":
        hand = event["tehais"][seat]
    elif is_own and kind == "tsumo":
        hand.append(tile)
        lines = [[move] for move in discards(hand)]
    elif is_own and kind in ("dahai", "pon"):
        for gone in event.get("consumed", [tile]):
            hand.remove(gone)
    elif not is_own and kind in ("dahai", "kakan"):
        pon = {"type": "pon", "actor": seat, "target": event["actor"], "pai": tile, "consumed": [tile] * 2}
        rest = [other for other in hand if other[:2] != tile[:2]] if kind == "dahai" and hand.count(tile) > 1 else []
        lines = [*([pon, move] for move in discards(rest)), [{"type": "none"}]]
    if lines:
        detailed = [{"moves": moves, "review": {"pt_exp_total": 20.0 - nth}} for nth, moves in enumerate(lines)]
        print(json.dumps(lines[0] if mode == "pipe" else detailed), flush=True)
