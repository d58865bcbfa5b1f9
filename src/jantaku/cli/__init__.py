"""The ``jantaku`` command. Each subcommand is a module here, with a function named `command`."""

import sys
from importlib import import_module
from typing import Annotated

import typer

import jantaku
from jantaku.cli.common import UNUSABLE, UsageProblem, guarding_output, note
from jantaku.game import deal

# In the order of the help page.
COMMANDS = [
    *("play", "serve", "score", "hand", "advise", "rules", "verify", "convert", "review", "leaks", "seating"),
    *("backup", "restore", "owner", "arena", "bot", "dataset", "train"),
]
_HELP = ["-h", "--help"]


def _show_version(is_wanted: bool) -> None:
    if is_wanted:
        print(f"jantaku {jantaku.__version__} ({'interpreted' if deal.__file__.endswith('.py') else 'compiled'})")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Riichi mahjong. With no command, opens a table against bots."""


def application(commands: list[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": _HELP, "token_normalize_func": str.lower, "max_content_width": 120},
        callback=_options,
    )
    for name in commands:
        command = import_module(f"jantaku.cli.{name}").command
        app.command(name, short_help=command.__doc__.partition("\n")[0])(command)
    return app


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or (arguments[0].startswith("--") and arguments[0].lower() not in (*_HELP, "--version")):
        arguments = ["play", *arguments]
    # Loading only the command that is asked for keeps start-up short.
    app = application(arguments[:1] if arguments[0] in COMMANDS else COMMANDS)
    try:
        with guarding_output():
            app(arguments, prog_name="jantaku")
    except UsageProblem as problem:
        note(str(problem))
        sys.exit(UNUSABLE)
