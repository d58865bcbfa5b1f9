"""``jantaku owner``: gives a club or an event back to someone who has lost it."""

from typing import Annotated

import typer

from jantaku.cli.common import UsageProblem, refusing
from jantaku.cli.serve import DEFAULT_PORT, LOOPBACK, DataOption, checked_url, data_folder
from jantaku.text import printable


def command(
    club: Annotated[
        str | None, typer.Argument(metavar="[CLUB]", help="Its name, id or link. Without it, all are listed.")
    ] = None,
    data: DataOption = None,
    url: Annotated[
        str, typer.Option("--url", metavar="URL", help="The server's address, as the new owner reaches it.")
    ] = f"http://{LOOPBACK}:{DEFAULT_PORT}",
) -> None:
    """Print a link that makes whoever opens it the owner of a club or an event.

    It works once, and the server may be running.
    """
    from jantaku.server import ownership

    address, directory = checked_url(url), data_folder(data)
    with refusing(f"cannot use {directory}"):
        named = ownership.named_things(directory)
        if club is None:
            print("\n".join(map(printable, map(str, named))) or "There are no clubs or events.")
            return
        found = [one for one in named if one.is_called(club)]
        if not found:
            raise UsageProblem(f"no club or event is called {club!r}: jantaku owner lists them")
        if len(found) > 1:
            raise UsageProblem(f"several are called {club!r}, so give an id: {', '.join(one.id for one in found)}")
        link = address + ownership.owning_link(directory, found[0])
    print(printable(f"Whoever first opens this link becomes the owner of {found[0].name}:"))
    print(link)
