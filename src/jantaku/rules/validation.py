"""Refuses option values and combinations that make no sense."""

from dataclasses import Field
from typing import Any, Literal, get_args, get_origin

from jantaku.tiles.notation import keyword


class RulesError(ValueError):
    """An unknown preset or option, or a value that makes no sense."""

    option = ""  # the option to change, where its value does not suit the others


def choices_of(option: "Field[Any]") -> tuple[Any, ...]:
    """The values of an option that has only a few, or nothing."""
    return get_args(option.type) if get_origin(option.type) is Literal else ()


def checked_value(option: "Field[Any]", value: Any) -> Any:
    """The value in its canonical form."""
    if choices := choices_of(option):
        spelt = keyword(value) if isinstance(value, str) else value
        if type(spelt) is type(choices[0]) and spelt in choices:
            return spelt
        wanted = " or ".join(map(repr, choices))
    elif option.type is bool:
        if isinstance(value, bool):
            return value
        wanted = "true or false"
    else:
        low, high = option.metadata["within"]
        if option.type is int:
            if _is_within(value, low, high):
                return value
            wanted = f"a whole number from {low} to {high}"
        else:
            if isinstance(value, list | tuple) and all(_is_within(item, low, high) for item in value):
                return tuple(value)
            wanted = f"a list of whole numbers from {low} to {high}"
    raise RulesError(f"{option.name} must be {wanted}, not {value!r:.60}")


def _is_within(value: Any, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high


def check_combinations(options: dict[str, Any]) -> None:
    players, reds = options["players"], options["red_fives"]
    noten_step = 200 if players == 4 else 100  # two may have to split it
    faults = [
        *_uma_faults("uma", options),
        *(
            fault
            for name in ("uma_one_above", "uma_one_below")
            if options[name]
            for fault in _uma_faults(name, options)
        ),
        (options["counter_points_each"] % 100 != 0, "counter_points_each", "must be a multiple of 100"),
        (options["noten_points_each"] % noten_step != 0, "noten_points_each", f"must be a multiple of {noten_step}"),
        (0 < options["end_at_points"] <= options["start_points"], "end_at_points", "must be above start_points, or 0"),
        (len(reds) != 3, "red_fives", "needs three numbers: characters, circles and bamboo"),
        (players == 3 and any(reds[:1]), "red_fives", "must begin with 0, since with players = 3 there is no 5m"),
        (options["return_points"] < options["start_points"], "return_points", "cannot be below start_points"),
        (options["rounds"] + options["extension_rounds"] > 4, "extension_rounds", "and rounds run past North"),
        (
            options["double_ron"] == "head-bump" and options["triple_ron"] == "all",
            "triple_ron",
            "must be 'head-bump' or 'abort', with double_ron = 'head-bump'",
        ),
        (options["tenpai_yame"] and not options["agari_yame"], "tenpai_yame", "needs agari_yame"),
        *(
            (players == 3 and options[name], name, "needs players = 4")
            for name in ("abort_four_winds", "abort_four_riichi")
        ),
        *(
            (options[name] % 100 != 0, name, "is in points, in hundreds: write 25000, not 25")
            for name in ("start_points", "return_points", "target_points", "chombo_penalty", "end_at_points")
        ),
    ]
    for is_fault, option, complaint in faults:
        if is_fault:
            error = RulesError(f"{option} {complaint}")
            error.option = option
            raise error


def _uma_faults(name: str, options: dict[str, Any]) -> list[tuple[bool, str, str]]:
    uma, players = options[name], options["players"]
    return [
        (len(uma) != players, name, f"needs {players} numbers, one for each place"),
        (sum(uma) != 0, name, "must add up to 0"),
        (list(uma) != sorted(uma, reverse=True), name, "must run from first place down to last"),
        (any(points % 100 for points in uma), name, "is in points, in hundreds: write 15000, not 15"),
    ]
