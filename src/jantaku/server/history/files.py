"""Records that people open in the viewer. The server keeps each, so that its link goes on working."""

import gzip
import time
from bisect import bisect_left
from dataclasses import dataclass, replace
from hashlib import sha256

from sqlalchemy import Connection, Float, String, cast, delete, insert, select

from jantaku.records import Record, RecordError, refereed, verify
from jantaku.records.files import files_in, named_games
from jantaku.records.formats import write_readable
from jantaku.records.model import RecordedDeal
from jantaku.records.unpacking import ZIP_MARKS, unpacked
from jantaku.server.refusal import Refused
from jantaku.server.scene import Model
from jantaku.server.storage.damage import decoding
from jantaku.server.storage.tables import opened_files as files

MAX_TEXT = 120  # characters kept of a file's name, a title or a player's name
MAX_PACKED = 500_000  # bytes of a stored record; a game takes about 8,000
MAX_AT_ONCE = 200  # games in one upload
MAX_UNPACKED = 128 * 2**20  # bytes in one upload
KEPT_FOR_EACH = 200
KEPT_IN_ALL = 10_000
_MAX_DEALS = 25 * MAX_AT_ONCE
_QUICK_BYTES = 250_000
# Damage can leave a value of any type in any column.
_NAME, _FAILURE = cast(files.c.name, String), cast(files.c.failure, String)


class FileLink(Model):
    id: str
    name: str
    opened: float  # seconds since 1970
    is_verified: bool


@dataclass(frozen=True)
class OpenedFile:
    name: str
    failure: str
    record: bytes  # as `convert` would write it, compressed
    shown: bytes | None


class Unopened(Model):
    name: str
    reason: str  # in English


def is_quick(data: bytes) -> bool:
    """Whether it is a game or two, for which starting a worker would take longer than the work."""
    try:
        return data[:4] not in ZIP_MARKS and len(unpacked(data)) < _QUICK_BYTES
    except RecordError:
        return True


def examined(data: bytes, name: str) -> list[OpenedFile | Unopened]:
    """Reads and referees each game of a file or a zip. Raises `Refused` where the whole is past a limit."""
    too_large = Refused(
        "bad-record", f"too large: open at most {MAX_AT_ONCE} games and {MAX_UNPACKED >> 20} MiB at once"
    )
    parts = files_in(name[:MAX_TEXT], data)
    if len(parts) > MAX_AT_ONCE or sum(part.member.file_size for part in parts if part.member) > MAX_UNPACKED:
        raise too_large
    found: list[OpenedFile | Unopened] = []
    size = deals = 0
    for part in parts:
        try:
            size += len(contents := part.contents())
            games = named_games(part.name, contents)
        except RecordError as error:
            games = [(part.name, error)]
        deals += sum(len(game.deals) for _, game in games if isinstance(game, Record))
        if size > MAX_UNPACKED or deals > _MAX_DEALS or len(found) + len(games) > MAX_AT_ONCE:
            raise too_large
        found += [_opened(game, title[-MAX_TEXT:] if name else "") for title, game in games]
    return found


def _opened(record: Record | RecordError, name: str) -> OpenedFile | Unopened:
    """Pasted text has no name, and goes by its players'."""
    if isinstance(record, RecordError):
        return Unopened(name=name, reason=str(record))
    name = name or " · ".join(filter(None, record.names))[:MAX_TEXT] or record.title[:MAX_TEXT]
    try:
        return _refereed(record, name)
    except RecordError as error:
        return Unopened(name=name, reason=str(error))


def _refereed(record: Record, name: str) -> OpenedFile:
    """A game that does not verify still opens, as far as its moves are possible."""
    record = replace(record, names=tuple(one[:MAX_TEXT] for one in record.names), title=record.title[:MAX_TEXT])
    failure, record = verify(record), refereed(record)
    if failure is None:
        return OpenedFile(name, "", _packed(record), None)
    agreed, doubted = record.deals[: failure.deal - 1], record.deals[failure.deal - 1 :]
    deals = agreed + [part for deal in doubted if (part := _possible_part(record, deal))]
    if not deals:
        raise RecordError(str(failure))
    return OpenedFile(name, str(failure), _packed(record), _packed(replace(record, deals=deals)))


def _possible_part(record: Record, deal: RecordedDeal) -> RecordedDeal | None:
    """The deal up to its first move that the referee refuses, since a `View` trusts its events."""

    def alone(part: RecordedDeal) -> Record:
        return replace(record, deals=[part], final=None)

    def opening(moves: int) -> RecordedDeal:
        return RecordedDeal(deal.start, deal.play[:moves])

    def is_refused(moves: int) -> bool:
        return verify(alone(opening(moves))) is not None

    moves = bisect_left(range(len(deal.play) + 1), True, key=is_refused) - 1
    if moves < 0:
        return None
    return opening(moves) if moves < len(deal.play) else refereed(alone(deal)).deals[0]


def _packed(record: Record) -> bytes:
    packed = gzip.compress(write_readable(record), mtime=0)
    if len(packed) > MAX_PACKED:
        raise RecordError(f"the viewer keeps at most {MAX_PACKED // 1000} kB of a record, compressed")
    return packed


def id_of(player: str, file: OpenedFile) -> str:
    """Nobody can guess it, and it is the same whenever this player opens this game."""
    return sha256(player.encode() + file.record).hexdigest()[:32]


def keep(connection: Connection, player: str, by_id: dict[str, OpenedFile]) -> None:
    """They are listed in this order, above those opened before."""
    now = time.time()
    rows = [
        {"id": id, "player": player, "opened": now - nth / 1e5, **vars(file)}
        for nth, (id, file) in enumerate(by_id.items())
    ]
    connection.execute(insert(files).prefix_with("OR REPLACE"), rows)
    latest = select(files.c.id).order_by(files.c.opened.desc())
    for surplus in (latest.where(files.c.player == player).offset(KEPT_FOR_EACH), latest.offset(KEPT_IN_ALL)):
        connection.execute(delete(files).where(files.c.id.in_(surplus)))


def find(connection: Connection, id: str) -> OpenedFile | None:
    with decoding("opened_files", id):
        row = connection.execute(select(_NAME, _FAILURE, files.c.record, files.c.shown).where(files.c.id == id)).first()
    return None if row is None else OpenedFile(*row)


def forget(connection: Connection, id: str) -> None:
    connection.execute(delete(files).where(files.c.id == id))


def links(connection: Connection, player: str) -> list[FileLink]:
    columns = files.c.id, _NAME, cast(files.c.opened, Float), files.c.failure == ""
    rows = connection.execute(select(*columns).where(files.c.player == player).order_by(files.c.opened.desc()))
    return [FileLink(id=id, name=name, opened=when, is_verified=is_sound) for id, name, when, is_sound in rows]
