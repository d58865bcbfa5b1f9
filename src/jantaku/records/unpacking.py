"""Takes a record out of gzip or a zip, and checks its JSON's shape, within limits that keep a hostile file cheap."""

import re
import struct
import zipfile
import zlib
from typing import IO

from jantaku.records.model import CUT_SHORT, MAX_ITEMS, MAX_VALUES, RecordError

MAX_BYTES = 16 * 2**20  # packed or unpacked; a game with its bots' debug text takes about 2 MB
MAX_DEPTH = 32  # real records nest 10 deep
MAX_GZIP_MEMBERS = 20_000  # a log that is appended to line by line has one for each event
MAX_ZIP_FILES = 10_000
MAX_ZIP_BYTES = 2**30  # of all its files, unpacked
MAX_ZIP_RATIO = 200  # of a file to its size in the zip, gzip included; indented JSON reaches 50

TOO_DEEP = f"nested too deeply: a record nests at most {MAX_DEPTH} levels"
ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")  # the second begins an empty one

_TOO_LARGE = f"too large: a record takes at most {MAX_BYTES // 2**20} MiB, packed or unpacked"
_USUAL_BYTES = 120_000
_CHUNK = 2**14
_STRING = re.compile(rb'(?:"(?:[^"\\]++|\\.)*+"?)++', re.DOTALL)
_PADDING = re.compile(rb"\0*")
_OPEN_AND_CLOSE = bytes.maketrans(b"{}", b"[]")
_NOT_BRACKETS = bytes(byte for byte in range(256) if byte not in b"[]{}")


def read_capped(file: IO[bytes]) -> bytes:
    """No further than just past the limit. Asking for that much at once would allocate it for every small file."""
    data = file.read(_USUAL_BYTES)
    return data if len(data) < _USUAL_BYTES else data + file.read(MAX_BYTES + 1 - _USUAL_BYTES)


def unpacked(data: bytes) -> bytes:
    """The data itself, unless it is gzipped."""
    if len(data) > MAX_BYTES or len(data := _gunzipped(data, MAX_BYTES)) > MAX_BYTES:
        raise RecordError(_TOO_LARGE)
    return data


def _gunzipped(data: bytes, limit: int) -> bytes:
    """Stops just past the limit. The gzip module would go through any number of empty members."""
    if data[:2] != b"\x1f\x8b":
        return data
    parts: list[bytes] = []
    at = size = 0
    for _ in range(MAX_GZIP_MEMBERS):
        member = zlib.decompressobj(wbits=31)
        while not member.eof and size <= limit:
            chunk = data[at : at + _CHUNK]
            if not chunk:
                raise RecordError(f"{CUT_SHORT}: its gzip data does not end")
            try:
                parts.append(member.decompress(chunk, limit + 1 - size))
            except zlib.error as error:
                raise RecordError(f"the gzip data is damaged: {error}") from None
            at, size = at + len(chunk) - len(member.unused_data), size + len(parts[-1])
        if size > limit or _PADDING.fullmatch(data, at):
            return b"".join(parts)
    raise RecordError(f"too large: a gzip file has at most {MAX_GZIP_MEMBERS:,} members")


def zip_members(file: IO[bytes]) -> list[zipfile.ZipInfo]:
    """The zip's files by name, but for the hidden ones, such as those that macOS adds."""
    try:
        with zipfile.ZipFile(file) as archive:
            members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError) as error:
        raise RecordError(f"the zip is damaged or cut short: {error!s:.100}") from None
    members = [member for member in members if not re.search(r"(^|/)(\.[^./]|__MACOSX/)", member.filename)]
    if len(members) > MAX_ZIP_FILES or sum(member.file_size for member in members) > MAX_ZIP_BYTES:
        limits = f"{MAX_ZIP_FILES:,} files and {MAX_ZIP_BYTES // 2**30} GiB"
        raise RecordError(f"too large: a zip holds at most {limits}: unpack it, and name the folder")
    if not members:
        raise RecordError("the zip holds no files")
    return sorted(members, key=lambda member: member.filename)


def unzipped(file: IO[bytes], member: zipfile.ZipInfo) -> bytes:
    """One file, out of its gzip too. It seeks to the file, since `ZipFile` would read the whole index each time."""
    if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise RecordError("it has a password or an unusual compression: unpack the zip first")
    if max(member.file_size, member.compress_size) > MAX_BYTES:
        raise RecordError(_TOO_LARGE)
    limit = min(MAX_BYTES, MAX_ZIP_RATIO * member.compress_size)
    try:
        file.seek(member.header_offset)
        file.seek(sum(struct.unpack("<26xHH", file.read(30))), 1)  # past its name and extra fields
        data = zipfile.ZipExtFile(file, "r", member).read(limit + 1)
    except (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, OverflowError):
        raise RecordError("its part of the zip is damaged") from None
    if len(data) > limit or len(data := _gunzipped(data, limit)) > limit:
        raise RecordError(f"{_TOO_LARGE}, and at most {MAX_ZIP_RATIO} times its size in a zip")
    if data.startswith(ZIP_MARKS):
        raise RecordError("this is a zip inside a zip: unpack the outer one first")
    return data


def check_shape(data: bytes) -> None:
    """Refuses JSON that is past a limit, before any parser sees it."""
    # Taking out the strings is slow, and matters only where a name or a bot's notes are full of brackets.
    if _excess(data) and (excess := _excess(_STRING.sub(b"", data, count=MAX_VALUES))):
        raise RecordError(excess)


def _excess(data: bytes) -> str:
    """The limit that these brackets pass, if any. Each round takes away the innermost pairs."""
    brackets = data.translate(_OPEN_AND_CLOSE, _NOT_BRACKETS)
    if b"[" * (MAX_DEPTH + 1) in brackets:
        return TOO_DEEP
    if len(brackets) > 2 * MAX_ITEMS or (len(data) > MAX_VALUES and data.count(b",") > MAX_VALUES):
        return f"too large: a record has at most {MAX_ITEMS:,} objects and lists, and {MAX_VALUES:,} values"
    for _ in range(MAX_DEPTH):
        if not (brackets := brackets.replace(b"[]", b"")):
            break
    return TOO_DEEP if b"[]" in brackets or b"[" * (MAX_DEPTH + 1) in brackets else ""
