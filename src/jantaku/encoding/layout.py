"""The planes' names, order and greatest values. Any change of place or meaning is a new VERSION."""

VERSION = 1
RECENT = 8  # discards that have a plane each
SCORE_OFFSET = 100  # thousands, so that a debt fits in a byte


def _numbered(name: str, count: int, high: int) -> dict[str, int]:
    return {f"{name}_{nth}": high for nth in range(1, count + 1)}


def _for_each(players: tuple[str, ...], planes: dict[str, int]) -> dict[str, int]:
    return {f"{player}.{name}": high for player in players for name, high in planes.items()}


# A seat's planes are these four parts in order, the last once for each player.
TILES = _numbered("hand", 4, 1) | {"hand_red": 4, "waits": 1, "drawn": 2, "offered": 2, "shown": 4}
LEVELS = {"shanten": 7, "ready": 1, "furiten": 1, "hand_dora": 84, "tiles_left": 70, "turn": 3, "robbing": 1}
SITUATION = {
    "indicators": 4,
    "dora": 4,
    "round_wind": 1,
    "seat_wind": 1,
    "deal": 3,
    "progress": 15,
    "counters": 255,
    "sticks": 255,
}
PLAYER = (
    _numbered("recent", RECENT, 1)
    | {"discards": 4, "from_hand": 4, "red_discards": 4, "claimed": 4, "order": 255, "riichi_tile": 1}
    | {"discard_count": 255, "tsumogiri": 1, "riichi": 1, "ippatsu": 1}
    | _numbered("meld", 4, 4)
    | {"meld_red": 4, "ankan": 1, "meld_count": 4, "meld_dora": 92, "norths": 4}
    | {"thousands": 255, "hundreds": 9, "place": 4}
)
PLAYERS = ("me", "next", "second", "third")  # in turn order; with three players there is no third

VISIBLE = TILES | LEVELS | SITUATION | _for_each(PLAYERS, PLAYER)

OPPONENT = {name: VISIBLE[name] for name in [*_numbered("hand", 4, 1), "hand_red", "waits", "shanten"]}
HIDDEN = _for_each(PLAYERS[1:], OPPONENT) | {"live_wall": 4, "ura_dora": 4} | _numbered("draw", 4, 1)
