"""``jantaku restore``: puts a backup in a data folder."""

from pathlib import Path
from typing import Annotated

import typer

from jantaku.cli.common import refusing
from jantaku.cli.serve import DataOption, data_folder
from jantaku.files import expanded
from jantaku.text import printable


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What jantaku backup wrote.")], data: DataOption = None
) -> None:
    """Restore a backup, while the server is stopped.

    The database that is there is kept beside it.
    """
    from jantaku.server.storage.backup import restore

    directory = data_folder(data)
    with refusing(f"cannot restore to {directory}"):
        aside = restore(expanded(file), directory)
    print(printable(f"Restored {file} to {directory}."))
    if aside:
        print(printable(f"The database that was there is now {aside}."))
