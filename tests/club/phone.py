"""A browser that speaks to a real server as the club's pages do."""

from tests.server.wire import Client

NAMES = ["Aki", "Ben", "Cleo", "Dan"]
STOP = {"kind": "stop"}


def ron(winner, discarder, han, fu=0):
    return {"kind": "ron", "discarder": discarder, "wins": [{"winner": winner, "han": han, "fu": fu}]}


def riichi(seat):
    return {"kind": "mark", "mark": "riichi", "seat": seat}


class Phone(Client):
    def get(self, path):
        return self.ok("GET", path)

    def post(self, path, **body):
        return self.ok("POST", path, json=body)

    def ok(self, method, path, **options):
        answer = self.request(method, path, **options)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def refusal(self, method, path, /, **body):
        answer = self.request(method, path, json=body)
        return answer.status_code, (answer.json() or {}).get("code")

    def new_sheet(self, *changes, names=NAMES, **fields):
        """Returns its route."""
        sheet = "/api/sheets/" + self.post("/api/sheets", names=names, add_members=True, **fields)["id"]
        self.enter_all(sheet, *changes)
        return sheet

    def new_club(self, **fields):
        return "/api/clubs/" + self.post("/api/clubs", name="Tuesdays", **fields)["id"]

    def enter_all(self, sheet, *changes):
        scene = self.get(sheet)
        for change in changes:
            scene = self.post(f"{sheet}/changes", revision=scene["revision"], change=change)
        return scene

    def key_of(self, subject):
        return self.get(f"{subject}/links")["writing"].partition("#key=")[2]


def id_of(route):
    return route.rpartition("/")[2]
