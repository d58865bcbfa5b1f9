"""``jantaku backup``: a copy of the server's database."""

from pathlib import Path
from typing import Annotated

import typer

from jantaku.cli.common import refusing
from jantaku.cli.serve import DataOption, data_folder
from jantaku.files import expanded
from jantaku.text import printable


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The copy to write, or a folder for a dated one.")],
    data: DataOption = None,
) -> None:
    """Copy all games, scoresheets and clubs to one file, even while the server runs."""
    from jantaku.server.storage.backup import back_up

    with refusing(f"cannot back up to {file}"):
        written = back_up(data_folder(data), expanded(file))
    print(printable(f"Backed up to {written} ({written.stat().st_size // 1000:,} kB)."))
