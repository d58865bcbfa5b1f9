"""``jantaku play``: the table, on this machine."""

from typing import Annotated

import typer

from jantaku.cli.common import RulesOption
from jantaku.cli.serve import (
    DEFAULT_PORT,
    LOOPBACK,
    BotOption,
    DataOption,
    JudgeOption,
    LoadTimeOption,
    PaceOption,
    PortOption,
    serve,
)


def command(
    rules: RulesOption = None,
    port: PortOption = DEFAULT_PORT,
    data: DataOption = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the table's address.")] = False,
    pace: PaceOption = 1,
    bots: BotOption = None,
    judge: JudgeOption = None,
    load_time: LoadTimeOption = 60,
) -> None:
    """Open a table against bots, in the browser."""
    serve(LOOPBACK, port, data, None, rules, pace, bots or [], judge, load_time, opens_browser=not no_browser)
