"""Why an event refuses an order. Each reason has a key, by which pages translate it."""

REASONS = {
    "no-player": "there is no such player",
    "no-round": "there is no round {round}",
    "no-table": "round {round} has no table {table}",
    "changed": "the event has changed meanwhile, and nothing was done",
    "name": "a name has 1 to {most} characters",
    "detail": "a country, number or team has at most {most} characters",
    "name-taken": "{name} is already on the roster",
    "full": "an event takes at most {most} players",
    "has-seat": "{name} has a seat, and can only be withdrawn",
    "too-few": "a round needs at least {least} players",
    "rounds": "an event has 1 to {most} rounds",
    "begun": "round {round} has begun",
    "not-begun": "round {round} has not begun",
    "unfinished": "round {round} has no result yet at these tables: {tables}",
    "not-present": "these players have a seat and are not checked in: {names}",
    "has-play": "round {round} already has deals, results or penalties",
    "finalists": "a cut takes a multiple of {size} players, up to {most}",
    "cut-tie": "{names} are level at the cut: choose who goes through",
    "no-standings": "no round has been played yet",
    "seated": "{name} has already played in this round",
    "not-finalist": "{name} did not make the cut",
    "online": "that table is playing online, and its seats cannot change",
    "not-online": "you have no seat at an online table now",
    "locked": "table {table} is locked",
    "other-browser": "this game began in another browser: go on there",
    "played-out": "that game was played to its end",
    "hundreds": "points are in hundreds, up to {most} either way",
    "sum": "the scores add up to {total}, and should make {expected}",
    "rules-fixed": "the rules cannot change once a round has begun, nor the number of seats once there is a seating",
    "link": "this link is no longer good: ask at the desk",
    "roster-empty": "there are no names here",
    "roster-headings": "row {row} has several columns: add headings, from Name, Country, Number and Team",
    "roster-column-twice": "there are two columns for {value}",
    "roster-cells": "row {row} has more cells than there are headings",
    "roster-name": "row {row} needs a name of 1 to {most} characters",
    "roster-twice": "row {row}: {name} is listed twice",
}


class EventError(ValueError):
    """The event is unchanged."""

    def __init__(self, reason: str, /, **details: int | str) -> None:
        super().__init__(REASONS[reason].format(**details))
        self.reason, self.details = reason, details
