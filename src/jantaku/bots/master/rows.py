"""The policy's inputs: a row for each afterstate, and a row of context for each decision.

An action leaves one afterstate, but a chi or pon leaves one for each discard that keeps its best shanten.
"""

from collections.abc import Iterable
from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from jantaku.bots.master import afterstate
from jantaku.bots.master.afterstate import MOVES, Afterstate
from jantaku.bots.master.aims import describe_aims
from jantaku.bots.master.completions import Completions
from jantaku.bots.master.defence import describe_folding, describe_tile
from jantaku.bots.master.figures import COMPARISONS, Figures, compare
from jantaku.bots.master.inputs import Inputs
from jantaku.bots.master.situation import CONTEXT_INPUTS, Situation
from jantaku.bots.master.speed import describe_speed
from jantaku.bots.master.tracker import DealTracker
from jantaku.bots.master.wins import STEP_INPUTS, WIN_INPUTS, describe_steps, describe_wins
from jantaku.game.actions import Action
from jantaku.tiles.kinds import HIDDEN, kind_of, lowest_kind

ROW_INPUTS: Final = 192
FACTS: Final = 5  # of each afterstate: its decision, its action's place in `legal`, its move, given tile and shanten
_USUAL_ROWS: Final = 11  # of a decision


@final
class Rows:
    """`reading` has a row for each opponent of each decision that will be added."""

    def __init__(self, decisions: i64, reading: Iterable[float]) -> None:
        self.inputs = Inputs((decisions * _USUAL_ROWS + 4) * ROW_INPUTS)  # used up to `at`
        self.context = Inputs(decisions * CONTEXT_INPUTS)
        self.facts = vec[i64]()
        self.deal_in_chances = vec[float]()
        self.deal_in_costs = vec[float]()  # the chance times the loss
        self._reading = vec[float](reading)  # made here, since mypyc never frees a vec that Python passes in
        self._opponents: i64 = 0
        self._decision: i64 = 0
        self._figures: list[Figures] = []

    def add(self, tracker: DealTracker, seat: i64, legal: list[Action]) -> None:
        situation, first = Situation(tracker, seat, self._reading, self._opponents), self.inputs.at
        situation.describe(self.context)
        held = Afterstate(situation)
        completions, shanten = Completions(held), held.hand.shanten()
        for slot in range(len(legal)):
            action = legal[slot]
            move: i64 = MOVES[action.type]
            if move <= afterstate.RIICHI:
                held.discard(action.tile)
                self._describe(held, completions, slot, move, shanten)
                held.take_back()
            elif move == afterstate.PASS:
                self._describe(held, completions, slot, move, shanten)
            elif move != afterstate.ENDS_THE_DEAL:
                self._add_meld(Afterstate(situation), slot, move, action)
        assert self.context.at == (self._decision + 1) * CONTEXT_INPUTS
        compare(self._figures, self.inputs, first + ROW_INPUTS - COMPARISONS, ROW_INPUTS)
        self._opponents, self._decision, self._figures = (
            self._opponents + tracker.table.seats - 1,
            self._decision + 1,
            [],
        )

    def _add_meld(self, after: Afterstate, slot: i64, move: i64, action: Action) -> None:
        after.play(move, action)
        hand, completions = after.hand, Completions(after)
        if move > afterstate.PON:
            self._describe(after, completions, slot, move, hand.shanten())
            return
        barred = after.situation.table.barred_after(
            kind_of(action.tile), kind_of(action.tiles[0]), kind_of(action.tiles[1])
        )
        least: i64 = 99
        best: i64 = 0
        kinds = hand.held & ~barred
        while kinds:
            bit = kinds & -kinds
            kinds ^= bit
            shanten = hand.shanten_without(bit, 0, 4 - len(after.melds))
            if shanten <= least:
                least, best = shanten, best | bit if shanten == least else bit
        while best:
            after.discard(after.tile_of(lowest_kind(best)))
            self._describe(after, completions, slot, move, least)
            after.take_back()
            best &= best - 1

    def _describe(self, after: Afterstate, completions: Completions, slot: i64, move: i64, least: i64) -> None:
        """`least` is the shanten that the best discard would leave."""
        inputs, situation, figures = self.inputs, after.situation, Figures(after.hand.shanten())
        table, end = situation.table, inputs.at + ROW_INPUTS
        if end > len(inputs.values):
            inputs.values = extend(inputs.values, vec[float]([0.0] * (end // 4 + ROW_INPUTS)))
        is_nearest = figures.shanten <= max(least, 0)
        figures.is_spare = is_nearest and move == afterstate.DISCARD
        tiles: i64 = table.live_tiles + (table.seats - 1 if move >= afterstate.DAIMINKAN else 0)
        if move == afterstate.PASS:
            tiles -= (situation.player.seat - table.turn - 1) % table.seats
        draws: i64 = tiles // table.seats

        inputs.one_hot(move, afterstate.PASS + 1)
        inputs.levels(-draws, -1, 0)
        inputs.add(min(draws, 12) / 6)
        describe_tile(after, figures, inputs)
        describe_folding(after, inputs)
        completions.count()
        useful = describe_speed(after, completions, is_nearest, figures, inputs)
        describe_aims(after, completions, figures, inputs)
        if figures.shanten:
            inputs.skip(WIN_INPUTS)
        else:
            describe_wins(after, move == afterstate.RIICHI, draws, figures, inputs)
        if is_nearest and figures.shanten <= 1 and not situation.player.riichi:
            describe_steps(after, useful, figures, inputs)
        else:
            inputs.skip(STEP_INPUTS)
        inputs.skip(COMPARISONS)
        assert inputs.at == end, inputs.at - end

        self._figures.append(figures)
        self.facts = extend(self.facts, vec[i64]([self._decision, slot, move, after.given, figures.shanten]))
        chance = 0.0 if after.given == HIDDEN else situation.danger[kind_of(after.given)]
        self.deal_in_chances = append(self.deal_in_chances, chance)
        self.deal_in_costs = append(self.deal_in_costs, figures.cost)
