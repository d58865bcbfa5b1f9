"""The weights file: a NumPy archive of float arrays, with a JSON header. Nothing in it is ever run."""

import json
import zlib
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import msgspec
import numpy as np
from numpy.lib.npyio import NpzFile

from jantaku.bots.master.network import SHAPES, Array, Weights
from jantaku.files import replacing

FORMAT = "jantaku-master"
VERSION = 1
MAX_BYTES = 20_000_000  # unpacked
SHIPPED = Path(__file__).with_name("weights.npz")


@dataclass(frozen=True)
class Header:
    format: str = FORMAT
    version: int = VERSION
    decisions: int = 0  # of self-play that the weights have learned from
    core_hours: float = 0.0


def save_weights(path: Path, weights: Weights, header: Header) -> None:
    with replacing(path) as file:
        np.savez(file, header=np.array(json.dumps(asdict(header))), **{name: weights[name] for name in SHAPES})


def load_weights(path: Path) -> tuple[dict[str, Array], Header]:
    """Raises ValueError for a file that is missing, damaged, foreign or newer."""
    try:
        with path.open("rb") as file, NpzFile(file, allow_pickle=False) as archive:
            if sum(member.file_size for member in ZipFile(file).infolist()) > MAX_BYTES:
                raise ValueError
            stated = json.loads(str(archive["header"]))
            is_newer = stated["format"] == FORMAT and stated["version"] > VERSION
            if not is_newer:
                header, weights = msgspec.convert(stated, Header), {name: archive[name] for name in SHAPES}
                if header.format != FORMAT or not all(_fits(weights[name], SHAPES[name]) for name in SHAPES):
                    raise ValueError
                return weights, header
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror or 'it cannot be read'}") from None
    except (ValueError, LookupError, TypeError, EOFError, MemoryError, RuntimeError, BadZipFile, zlib.error):
        raise ValueError(f"{path} is damaged, or is not a weights file that `jantaku train` wrote") from None
    raise ValueError(f"{path} was written by a newer Jantaku: upgrade to use it")


def _fits(array: object, shape: tuple[int, ...]) -> bool:
    is_alike = isinstance(array, np.ndarray) and array.shape == shape and array.dtype == np.float32
    return is_alike and bool((np.abs(np.asarray(array)) < 1000).all())  # NaN fails too


def fingerprint(weights: Weights) -> str:
    """Tells one set of weights from another."""
    return f"{zlib.crc32(b''.join(array.tobytes() for array in weights.values())):08x}"


@cache
def shipped_weights() -> Weights:
    return load_weights(SHIPPED)[0]
