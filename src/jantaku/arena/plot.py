"""A picture of a match's result. It needs the ``plot`` extra."""

from importlib.util import find_spec
from pathlib import Path

from jantaku.arena.results import MatchResult
from jantaku.files import replacing
from jantaku.text import counted

SUFFIXES = (".png", ".svg", ".pdf")
_PLACES = [("1st", "#1b6ca8", "white"), ("2nd", "#9ecae1", "black"), ("3rd", "#fdd0a2", "black")]
_LAST = ("#c2571a", "white")
_NAME_LENGTH = 32


def check_plot(path: Path) -> None:
    """Raises ValueError now, rather than after the match, if the plot could not be drawn."""
    if not find_spec("matplotlib"):
        raise ValueError("a plot needs Matplotlib: install Jantaku with its 'plot' extra")
    if path.suffix.lower() not in SUFFIXES:
        raise ValueError(f"a plot's file name ends in one of {', '.join(SUFFIXES)}")
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder {path.parent}")


def draw_plot(result: MatchResult, path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    bots, players = result.bots, len(result.bots[0].places)
    rows = range(len(bots))
    figure = Figure(figsize=(10, 1.7 + 0.55 * len(bots)), layout="constrained")
    figure.suptitle(counted(result.games, "game"))
    means, shares = figure.subplots(1, 2, sharey=True)

    means.axvline((players + 1) / 2, color="0.8", linestyle="--")
    for row, bot in enumerate(bots):
        means.plot(bot.mean_place_interval, [row, row], "|-", color="#1b6ca8", linewidth=2, markersize=9)
        means.plot(bot.mean_place, row, "o", color="#1b6ca8")
        means.annotate(f"{bot.mean_place:.2f}", (bot.mean_place, row), (0, 7), textcoords="offset points", ha="center")
    means.set(xlim=(0.9, players + 0.1), ylim=(len(bots) - 0.5, -0.6), xlabel="Mean place, with its 95% interval")
    names = [bot.name if len(bot.name) <= _NAME_LENGTH else "…" + bot.name[1 - _NAME_LENGTH :] for bot in bots]
    means.set_yticks(rows, names, parse_math=False)

    for place, (label, colour, ink) in enumerate([*_PLACES[: players - 1], ("4th" if players == 4 else "3rd", *_LAST)]):
        widths = [bot.places[place] for bot in bots]
        bars = shares.barh(rows, widths, 0.6, [sum(bot.places[:place]) for bot in bots], color=colour, label=label)
        shares.bar_label(bars, [f"{width:.0%}" * (width >= 0.07) for width in widths], label_type="center", color=ink)
    shares.set(xlim=(0, 1), xlabel="Share of games in each place")
    shares.xaxis.set_major_formatter(PercentFormatter(1))
    shares.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    for axes in (means, shares):
        axes.spines[["top", "right"]].set_visible(False)
    with replacing(path) as file:
        figure.savefig(file, dpi=150, format=path.suffix.lower()[1:])
