"""A round at the online tables."""

import time
from concurrent.futures import ThreadPoolExecutor

from jantaku.server.events.watch import STALE_SECONDS
from tests.club.phone import Phone, id_of
from tests.events.desk import Desk


def test_a_room_opens_when_all_have_sat_down_obeys_the_clock_and_gives_its_result(server):
    desk = Desk(server).begin_event(4, "3 1 4 2")
    tickets, phones = [desk.ticket(0, number) for number in (1, 2, 3, 4)], [Phone(server) for _ in range(4)]
    sit = f"{desk.route}/sit"
    assert phones[0].refusal("POST", sit, **tickets[0])[1] == "event-not-online"
    desk.order("rounds/1/begin", is_online=True)
    phones[0].post(sit, **tickets[1])  # a browser keeps only the last seat that it took
    assert phones[0].post(sit, **tickets[0])["waiting"] == ["Player 3", "Player 4", "Player 2"]
    room = [phone.post(sit, **ticket)["room"] for phone, ticket in zip(phones, tickets, strict=True)][-1]
    assert Phone(server).refusal("POST", sit, **tickets[0])[1] == "event-other-browser"
    assert desk.refused("rounds/1/replace", leaving=1, coming="Sam") == "event-online"

    desk.order("settings", name="Open", minutes=90, extra_deals=0, absent_points=0, bye_points=0, team_best=0)
    desk.order("clock", order="call")
    desk.get(f"{desk.route}/pulse")
    assert [phone.enter(id_of(room)).room["you"] for phone in phones] == [1, 3, 0, 2]
    with ThreadPoolExecutor(4) as players:
        ends = list(players.map(Phone.finish, phones))
    assert len(ends[0]["walls"]) == 1
    time.sleep(STALE_SECONDS)
    desk.get(f"{desk.route}/pulse")
    results = {one["seat"]: one["result"] for one in ends[0]["snapshot"]["standings"]}
    assert [score["result"] for score in desk.table_at(1, 1)["scores"]] == [results[seat] for seat in range(4)]
    for phone in phones:
        phone.socket.close()
