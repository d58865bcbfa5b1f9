"""Paths, locks, and writing a file whole or not at all, so that a full disk or a kill never leaves half of one."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO


def expanded(path: str | Path) -> Path:
    """As a shell expands ``~``. `Path.expanduser` raises RuntimeError for a name such as ``~old.db``."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once the block has ended without an error."""
    target = Path(path)
    is_there = target.exists()
    if is_there and not target.is_file():  # a device or a pipe cannot be replaced
        with target.open("wb") as file:
            yield file
        return
    if is_there and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(target))
    target = target.resolve()
    draft = target.with_name(f".jantaku-{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            if is_there:
                shutil.copymode(target, draft)
            yield file
            if is_there:  # the old contents go only once the new are on the disk
                file.flush()
                os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_file(path: str | os.PathLike[str], data: bytes | str) -> None:
    """Text is written as UTF-8, with its line ends as they are."""
    with replacing(path) as file:
        file.write(data.encode() if isinstance(data, str) else data)


def locked(path: Path, refusal: str) -> AbstractContextManager[object]:
    """Raises ValueError with `refusal` if the lock is held already. It ends with the process, however that ends."""
    from filelock import FileLock, Timeout  # it is slow to import, and most commands lock nothing

    try:
        return FileLock(path, thread_local=False).acquire(timeout=0)
    except Timeout:
        raise ValueError(refusal) from None
