"""A referee's browser, speaking to a real server as the desk's page does."""

from urllib.parse import parse_qsl

from tests.club.phone import Phone

SIGNED = {"author": "Rita", "reason": "The table asked"}
SLIP = [42_000, 31_000, 27_000, 20_000]  # with the default uma: +21,000, +4,000, -6,000 and -19,000


class Desk(Phone):
    def begin_event(self, players=8, plan="1 2 3 4\n5 6 7 8\n1 5 2 6\n3 7 4 8", roster=None, **fields):
        """Everybody is checked in and seated."""
        self.id = self.post("/api/events", name="Spring Open", **fields)["id"]
        self.route = f"/api/events/{self.id}"
        self.order("roster", text=roster or "\n".join(f"Player {number}" for number in range(1, players + 1)))
        self.order("status", players=list(range(1, players + 1)), status="present")
        if plan:
            self.order("seating", first=1, method="pasted", text=plan)
        return self

    @property
    def scene(self):
        return self.get(self.route)

    def order(self, order, /, **body):
        return self.post(f"{self.route}/{order}", **body)

    def refused(self, order, /, **body):
        return self.refusal("POST", f"{self.route}/{order}", **body)[1]

    def table_at(self, round, number):
        return self.scene["rounds"][round - 1]["tables"][number - 1]

    def totals(self):
        return {row["player"]: row["total"] for row in self.scene["standings"]}

    def notes(self):
        return self.get(f"{self.route}/log")["notes"]

    def lock(self, round, number, **fields):
        results = {number: [score["result"] for score in self.table_at(round, number)["scores"]]}
        self.order(f"rounds/{round}/lock", results=results, **fields)

    def play(self, round, *slips):
        """Begins a round, and types a slip for each table."""
        self.order(f"rounds/{round}/begin")
        for nth in range(len(self.scene["rounds"][round - 1]["tables"])):
            self.order(f"rounds/{round}/tables/{nth + 1}/slip", scores=slips[nth] if slips else SLIP)

    def link(self, round, number):
        """A table's; or with round 0, a player's."""
        return self.order("slips", round=round, numbers=[number])[0]["link"]

    def ticket(self, round, number):
        key = dict(parse_qsl(self.link(round, number).partition("#")[2]))["k"]
        return {"round": round, "number": number, "key": key}

    def seat(self, phone, round, number):
        """The phone scans a table's code. Returns the sheet's route."""
        return "/api/sheets/" + phone.post(f"{self.route}/open", **self.ticket(round, number))["sheet"]
