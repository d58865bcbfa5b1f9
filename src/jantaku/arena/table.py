"""A match's result as a table of text."""

from jantaku.arena.results import BotResult, MatchResult
from jantaku.text import counted

_LABEL_LENGTH = 22
_ROUND_ROBIN = ("Mean place", "Points", "Wins", "Deal-ins", "Fouls")


def format_table(result: MatchResult, rules: str, seed: int) -> str:
    """A column for each bot or, in a round robin, a row. Names that are too long are listed above the table."""
    labels = [bot.name if len(bot.name) <= _LABEL_LENGTH else f"bot {nth}" for nth, bot in enumerate(result.bots, 1)]
    key = [f"{label}: {bot.name}" for label, bot in zip(labels, result.bots, strict=True) if label != bot.name]
    if result.bots[0].rating is None:
        columns = [_figures(bot, bot is result.bots[0]) for bot in result.bots]
        rows = [["", *labels], *([heading, *(column[heading] for column in columns)] for heading in columns[0])]
    else:
        ranked = sorted(zip(labels, result.bots, strict=True), key=lambda pair: -(pair[1].rating or 0))
        rows = [["", "Rating", "Games", *_ROUND_ROBIN], *([label, *_rated(bot)] for label, bot in ranked)]
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    table = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    note = (
        "± gives the 95% interval"
        if any(bot.mean_points_interval for bot in result.bots)
        else "Too few games for an interval"
    )
    title = f"{counted(result.games, 'game')} of {rules}, seed {seed}. {note}."
    return "\n".join([title, *key, "", *table])


def _rated(bot: BotResult) -> list[str]:
    figures, interval = _figures(bot, is_first=True), bot.rating_interval
    margin = f" ± {(interval[1] - interval[0]) / 2:.0f}" if interval else ""
    return [f"{bot.rating:.0f}{margin}", f"{bot.games:,}", *(figures[heading] for heading in _ROUND_ROBIN)]


def _figures(bot: BotResult, is_first: bool) -> dict[str, str]:
    def figure(value: float, interval: tuple[float, float] | None, form: str) -> str:
        if interval is None or bot.mean_points_interval is None:
            return f"{value:{form}}"
        # An interval that was cut to what is possible keeps its longer side.
        return f"{value:{form}} ± {max(value - interval[0], interval[1] - value):{form.lstrip('+')}}"

    return {
        "Seats": str(bot.seats),
        "Mean place": figure(bot.mean_place, bot.mean_place_interval, ".2f"),
        "Gap to the first bot": "" if is_first else figure(bot.place_gap, bot.place_gap_interval, "+.2f"),
        "Places, %": " ".join(f"{100 * share:.0f}" for share in bot.places),
        "Points": figure(bot.mean_points, bot.mean_points_interval, "+,.0f"),
        "Wins": figure(bot.win_rate, bot.win_rate_interval, ".1%"),
        "Deal-ins": figure(bot.deal_in_rate, bot.deal_in_rate_interval, ".1%"),
        "Riichi": figure(bot.riichi_rate, bot.riichi_rate_interval, ".1%"),
        "Calls": figure(bot.call_rate, bot.call_rate_interval, ".1%"),
        "Fouls": str(bot.fouls),
        "ms a decision": f"{bot.ms_per_decision:.3f}",
    }
