"""Position strings that people have put in links. Each line of a sample is a string and what it held when written."""

import json
from pathlib import Path

from jantaku.learning.positions import read_position


def test_every_stored_position_opens_whole():
    lines = (Path(__file__).with_name("position-v1.jsonl")).read_text(encoding="utf-8").splitlines()
    assert len(lines) >= 4
    for stored in map(json.loads, lines):
        view = read_position(stored["position"])
        assert [repr(view.rules), view.seat, str(view.position), view.scores, view.tiles_left] == stored["table"]
        assert [view.hand(), view.indicators, list(map(str, view.legal_actions()))] == stored["own"]
        for seat, (river, melds, norths) in enumerate(stored["seats"]):
            assert [[one.tile, one.tsumogiri, one.sideways, one.claimed] for one in view.discards(seat)] == river
            assert [[one.type, list(one.tiles), one.called, one.source] for one in view.melds(seat)] == melds
            assert view.norths(seat) == norths
