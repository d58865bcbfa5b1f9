"""Every way in which rule sets differ. The defaults are the EMA's rules of 2008."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Literal, TypeVar

from jantaku.rules.presets import ALIASES, PRESETS
from jantaku.rules.validation import RulesError, check_combinations, checked_value
from jantaku.tiles.notation import keyword

T = TypeVar("T")
_POINTS = (0, 1_000_000)
_UMA = (-1_000_000, 1_000_000)


def _option(default: T, meaning: str, within: tuple[int, int] | None = None) -> T:
    return field(default=default, metadata={"meaning": meaning, "within": within})


def _added(default: T, meaning: str, within: tuple[int, int] | None = None) -> T:
    """An option that the first release lacked. Its default is how games went without it."""
    return field(default=default, metadata={"meaning": meaning, "within": within, "added": True})


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Rules:
    """A frozen, validated rule set: ``Rules.preset("tenhou", rounds=1)``."""

    name: str = field(default="ema2008", compare=False)  # the preset that these rules began as

    # The table
    players: Literal[3, 4] = _option(4, "With three there is no 2m to 8m, and no chi")
    rounds: int = _option(2, "Rounds in a game: 1 is East only, 2 is East and South", (1, 4))
    start_points: int = _option(30_000, "Points that each player starts with", _POINTS)
    counter_points_each: int = _added(100, "What a counter (honba) adds from each opponent: 100 makes 300", (0, 10_000))
    tsumo_loss: bool = _added(True, "With three players, nobody pays the missing fourth share of a tsumo")

    # Dora
    red_fives: tuple[int, ...] = _option((1, 1, 1), "Red fives in characters, circles and bamboo", (0, 4))
    ura_dora: bool = _added(True, "A winner in riichi counts the dora under the indicators")
    kan_dora: bool = _added(True, "Each kan reveals another dora indicator")
    kan_ura_dora: bool = _added(True, "The ura dora under a kan's indicator count too")
    nuki_dora: bool = _added(True, "With three players, a north may be set aside as a dora")

    # Calls and kans
    kuikae: bool = _option(True, "After a chi or pon, a player may discard a tile that completes the same set")
    suji_kuikae: bool = _added(False, "With kuikae off, the other end of a chi may still be discarded")
    open_kan_indicator: Literal["at-once", "before-discard", "before-discard-or-kan"] = _option(
        "at-once", "When a claimed or added kan turns its indicator; a concealed kan turns it at once"
    )
    kokushi_robs_ankan: bool = _option(True, "Thirteen orphans may rob a concealed kan")

    # Riichi and furiten
    riichi_needs_points: bool = _option(False, "Riichi needs 1,000 points in hand")
    riichi_min_tiles: int = _option(4, "Live tiles that must be left to declare riichi", (0, 20))
    furiten_riichi: bool = _option(True, "A furiten player may declare riichi")
    kan_after_riichi: bool = _added(True, "A player in riichi may make a concealed kan")
    riichi_ankan: Literal["same-readings", "same-waits"] = _option(
        "same-readings", "A kan in riichi must keep every way to split the hand, or only its waits"
    )
    riichi_ankan_drawn_only: bool = _option(True, "A concealed kan after riichi must use the tile just drawn")
    calls_end_furiten: bool = _option(True, "Anyone's call ends temporary furiten, not only one's own turn")
    melds_exhaust_waits: bool = _option(True, "Tiles in one's own melds count when judging a wait on a fifth copy")

    # Yaku and fu
    open_tanyao: bool = _option(False, "Tanyao counts in an open hand (kuitan)")
    ippatsu: bool = _added(True, "A win within a go-around of riichi is worth a han more")
    ippatsu_with_chankan: bool = _option(True, "Ippatsu counts on a robbed kan")
    haitei_with_rinshan: bool = _option(True, "A replacement tile can earn haitei as well as rinshan")
    renhou: Literal["yakuman", "mangan", "none"] = _option("yakuman", "The value of a ron before one's first draw")
    tenhou_any_tile: bool = _option(False, "Tenhou counts whichever tile pays best as the winning tile")
    double_wind_fu: Literal[2, 4] = _option(4, "Fu for a pair that is both seat and round wind")
    rinshan_tsumo_fu: bool = _option(True, "A win on a replacement tile gets the 2 fu for a self-draw")
    two_han_counters: int = _option(5, "From this many honba, a win needs two han of yaku; 0 for never", (0, 99))
    ippatsu_meets_minimum: bool = _option(True, "Ippatsu counts towards the two-han minimum")
    furiten_below_minimum: bool = _option(True, "Passing a win that is below the two-han minimum causes furiten")

    # Limits
    kiriage: bool = _option(False, "4 han 30 fu and 3 han 60 fu are rounded up to mangan")
    counted_yakuman: bool = _option(True, "13 han is a yakuman, not a sanbaiman")
    yakuman_stack: bool = _option(False, "Different yakuman in one hand add up")
    double_daisuushii: bool = _option(True, "Big four winds is a double yakuman")
    double_wait_yakuman: bool = _option(
        True, "Thirteen-wait orphans, nine-wait nine gates and pair-wait four concealed triplets are double"
    )

    # Several winners, and liability
    double_ron: Literal["all", "head-bump"] = _option("all", "Who wins when two claim one tile")
    triple_ron: Literal["all", "head-bump", "abort"] = _option("all", "Who wins when three claim one tile")
    counters_to_every_winner: bool = _option(True, "Every winner is paid the honba, not only the nearest")
    winners_keep_own_stick: bool = _option(True, "Each winner takes back a riichi stick of their own")
    winners_share_sticks: bool = _added(False, "Winners split the other sticks, with odd hundreds to the nearest")
    dealer_stays_as_any_winner: bool = _added(True, "A winning dealer stays even if another winner is nearer")
    pao: bool = _added(True, "Feeding the last set of big three dragons or big four winds brings liability")
    pao_four_kans: bool = _option(False, "Feeding a fourth kan brings liability, as dragons and winds do")
    pao_counts_ankan: bool = _option(True, "An earlier concealed kan counts towards the sets that bring liability")
    pao_whole_hand: bool = _option(True, "Liability covers other yakuman in the same hand")
    pao_ron_counters: Literal["discarder", "liable"] = _option(
        "discarder", "Who pays the honba on a ron with liability"
    )
    pao_rinshan: bool = _added(False, "Whoever feeds a kan pays all of a win on its replacement tile")

    # Draws, and the next dealer
    dealer_stays_on: Literal["tenpai", "win", "any-draw", "nothing"] = _added(
        "tenpai",
        "What keeps the dealer (renchan): a win or tenpai, only a win, a win or any exhaustive draw, or nothing",
    )
    noten_points_each: int = _added(
        1000, "What a lone tenpai player gets from each opponent at a draw: 1000 makes 3,000 in all", (0, 10_000)
    )
    formal_tenpai: bool = _added(True, "A hand with no yaku can be tenpai at a draw (keishiki tenpai)")
    may_declare_noten: bool = _option(True, "A tenpai player who is not in riichi may declare noten")
    abort_nine_terminals: bool = _option(True, "Nine different terminals and honours may abort the deal")
    abort_four_winds: bool = _option(True, "Four first discards of one wind abort the deal")
    four_winds_uninterrupted: bool = _option(True, "A call or kan rules out the four-winds draw")
    abort_four_riichi: bool = _option(True, "Four riichi abort the deal")
    abort_four_kans: bool = _option(True, "Four kans by more than one player abort the deal")
    dealer_stays_after_abort: bool = _option(False, "The dealer stays after an abortive draw")
    nagashi: Literal["win", "draw", "none"] = _option("win", "How nagashi mangan is settled")
    nagashi_open: bool = _option(False, "An open hand can make nagashi mangan")
    nagashi_needs_tenpai: bool = _option(False, "Nagashi mangan needs tenpai")
    nagashi_takes_sticks: bool = _option(True, "Nagashi mangan, where it is a win, collects the sticks")

    # Penalties
    chombo: Literal["reverse-mangan", "penalty", "none"] = _option(
        "reverse-mangan", "A chombo is paid to the others, taken from the final result, or cannot happen"
    )
    chombo_penalty: int = _option(20_000, "Points off the final result, where chombo is a penalty", _POINTS)

    # The end of the game
    bust: bool = _option(False, "The game ends when a player is below zero")
    bust_at_zero: bool = _added(False, "Exactly zero is bust too")
    end_at_points: int = _added(0, "The game ends when a player has this many points; 0 for never", _POINTS)
    single_deal: bool = _added(False, "The game is one deal")
    target_points: int = _option(30_000, "The points needed for agari-yame, and to end or avoid extra rounds", _POINTS)
    agari_yame: bool = _option(False, "The game ends when the last dealer wins and leads with the target")
    tenpai_yame: bool = _option(False, "The same when the last dealer is tenpai at an exhaustive draw")
    extension_rounds: int = _option(0, "Extra rounds, played while nobody has the target points", (0, 3))
    sudden_death: bool = _option(False, "Extra rounds end once anyone has the target, even if the dealer would stay")
    whole_extension: bool = _added(False, "An extra round is played to its end, even if someone reaches the target")
    leftover_sticks: Literal["first", "nobody"] = _option("first", "Who takes the sticks left at the end")
    ties: Literal["share", "seat-order"] = _option("share", "Equal scores share their places, or rank by seat")
    ties_in_hundreds: bool = _added(False, "Tied players split in hundreds, and earlier seats get the odd ones")
    return_points: int = _option(30_000, "Points taken from each final score; any excess is the winner's oka", _POINTS)
    uma: tuple[int, ...] = _option((9000, 3000, -3000, -9000), "Points added by place", _UMA)
    uma_one_above: tuple[int, ...] = _added((), "The uma when only one player reaches the return points", _UMA)
    uma_one_below: tuple[int, ...] = _added((), "The uma when only one player is below the return points", _UMA)
    round_results: bool = _option(False, "Final scores are rounded to thousands, at the winner's cost or gain")

    def __post_init__(self) -> None:
        if self.name not in PRESETS:
            raise RulesError(f"name is the preset that the rules began as, not {self.name!r:.60}")
        for option in OPTIONS.values():
            object.__setattr__(self, option.name, checked_value(option, getattr(self, option.name)))
        check_combinations(self.options())

    @classmethod
    def preset(cls, name: str = "ema2008", /, **changes: Any) -> "Rules":
        """A named rule set, with any options changed."""
        key = keyword(name).replace("-", "")
        if key not in ALIASES:
            raise RulesError(f"there is no preset {name!r}: choose from {', '.join(PRESETS)}")
        return _preset(ALIASES[key]).replace(**changes) if changes else _preset(ALIASES[key])

    def replace(self, /, **changes: Any) -> "Rules":
        """These rules with some options changed."""
        return replace(self, **_known(changes))

    def options(self) -> dict[str, Any]:
        """Every option and its value."""
        return {name: getattr(self, name) for name in OPTIONS}

    def changes(self) -> dict[str, Any]:
        """The options that differ from the preset."""
        preset = Rules.preset(self.name).options()
        return {name: value for name, value in self.options().items() if value != preset[name]}

    def __repr__(self) -> str:
        changes = "".join(f", {name}={value!r}" for name, value in self.changes().items())
        return f"Rules.preset({self.name!r}{changes})"


OPTIONS = {option.name: option for option in fields(Rules) if option.metadata}


def given_rules(rules: Rules | str | None) -> Rules:
    """Rules as a caller gives them: themselves, a preset's name, or None for the default."""
    if isinstance(rules, Rules):
        return rules
    if rules is None:
        return _preset("ema2008")
    if not isinstance(rules, str):
        raise TypeError(f"rules are a preset's name or a Rules, not {rules!r:.60}")
    return Rules.preset(rules)


@cache
def _preset(name: str) -> Rules:
    return Rules(name=name, **PRESETS[name])


def _known(changes: Mapping[str, Any]) -> dict[str, Any]:
    known: dict[str, Any] = {}
    for typed, value in changes.items():
        name = keyword(typed).replace("-", "_")
        if name not in OPTIONS:
            near = difflib.get_close_matches(name, OPTIONS, 1)
            raise RulesError(f"there is no option {typed!r}" + (f": did you mean {near[0]}?" if near else ""))
        if name in known:
            raise RulesError(f"the option {name} is given twice")
        known[name] = value
    return known
