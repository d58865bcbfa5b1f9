"""The rest of the deal, go-around by go-around: how the opponents advance, and what a hand is worth meanwhile.

Lists run by the draws that we have left. A go-around is the opponents' turns and then our draw; the last has no draw.
A hand's worth is its gain over folding at no risk, so it is never negative.
"""

from typing import Final

from jantaku.bots.expert import features
from jantaku.bots.expert.models import Models
from jantaku.bots.expert.opponents import Opponent
from jantaku.bots.expert.scene import RIICHI, Scene
from jantaku.bots.expert.stakes import Stakes

_WAIT_TILES: Final = 4.8  # unseen tiles that a ready hand is likely to win on
_NOTICED: Final = 0.6  # threats to come last several turns once they come, so they stop us less often than they might


class Turn:
    """One go-around, as it would go for the opponents."""

    def __init__(self) -> None:
        self.part = 1.0  # of the opponents' turns that it has
        self.ends = 0.0  # the chance that one of them wins without us
        self.ending = 0.0  # that chance times its value
        self.risk = 0.0  # the chance that a tile which we draw and discard deals in
        self.loss = 0.0  # that chance times its value
        self.dangerous_draw = 0.0  # the chance that the tile looks dangerous
        self.fold = 0.0  # the value of folding from its start
        self.fold_after = 0.0


class Step:
    """A tile that advances the hand, by a draw or a call, with the discard that follows."""

    def __init__(self, rate: float, after: "Prospect", cost: float, is_call: bool) -> None:
        self.rate = rate
        self.after = after
        self.cost = cost  # the danger of that discard
        self.is_call = is_call


class Prospect:
    """A hand of 3n+1 tiles. Rates are by the go-around, and gains are rates times values."""

    def __init__(self, shanten: int) -> None:
        self.shanten = shanten
        self.steps: list[Step] = []
        self.ron = 0.0
        self.ron_gain = 0.0
        self.tsumo = 0.0
        self.tsumo_gain = 0.0
        self.base = 0.0  # the mean base points of those wins
        self.is_riichi = False
        self.worth: list[float] = []
        self.lead = 0.0  # what a draw at once, before the opponents move, would add


class Race:
    def __init__(self, scene: Scene, opponents: list[Opponent], models: Models, stakes: Stakes) -> None:
        self._scene, self._opponents, self._models, self._stakes = scene, opponents, models, stakes
        self.draws = scene.table.live_tiles // scene.table.seats
        self.typical = max(0, min(self.draws - 1, self.draws * 2 // 3))  # draws left when later choices are made
        self.soon = [0.0] * len(opponents)  # each one's chance to have become ready in three go-arounds
        self._tenpai = self._riichi_tenpai = 0.0
        self._riichi_turns: list[Turn] = []
        self.turns = self._plan(scene.player.riichi)
        self.fold = self.turns[-1].fold

    def _plan(self, in_riichi: bool) -> list[Turn]:
        scene, models = self._scene, self._models
        seats = scene.table.seats
        turns = [Turn() for _ in range(self.draws + 1)]
        turns[0].part = scene.table.live_tiles % seats / (seats - 1)
        chances = [0.0] * seats
        for nth in range(len(self._opponents)):
            opponent = self._opponents[nth]
            clues = opponent.clues
            riichis = scene.riichis - (1 if clues.stance == RIICHI else 0) + (1 if in_riichi else 0)
            old, new = opponent.ready, 0.0
            for later in range(len(turns)):
                turn = turns[self.draws - later]
                old_wins = old * turn.part * models.finish.chance(features.finish(scene, clues.stance, later, riichis))
                new_wins = 0.0
                if clues.stance != RIICHI:
                    stance = opponent.later_stance
                    new_wins = new * turn.part * models.finish.chance(features.finish(scene, stance, later, riichis))
                    new += (
                        (1 - old - new) * turn.part * models.progress.chance(features.progress(clues, later, riichis))
                    )
                wins = old_wins + new_wins
                turn.ending += (1 - turn.ends) * wins * opponent.wins_elsewhere
                turn.ends += (1 - turn.ends) * wins
                old, new = (old - old_wins) / (1 - wins), (new - new_wins) / (1 - wins)
                new_risk = new * _WAIT_TILES / max(scene.total - 2 * later, 20)
                turn.risk += old * opponent.hit + new_risk
                turn.loss += old * opponent.hit * opponent.deal_in + new_risk * opponent.deal_in_later
                turn.dangerous_draw += (1 - turn.dangerous_draw) * min(
                    models.style.dangerous_share * (old * old + new * _NOTICED), 1.0
                )
                if later < 3 and in_riichi == scene.player.riichi:
                    self.soon[nth] = new
            chances[opponent.seat] = old + new

        fold = self._stakes.draw(chances)
        chances[scene.seat] = 1.0
        if in_riichi:
            self._riichi_tenpai, self._riichi_turns = self._stakes.draw(chances), turns
        else:
            self._tenpai = max(self._stakes.draw(chances) - fold, 0.0)
        for turn in turns:
            turn.fold_after = fold
            turn.fold = fold = turn.ending + (1 - turn.ends) * fold
        return turns

    def riichi_turns(self) -> list[Turn]:
        return self._riichi_turns or self._plan(True)

    def run(self, hand: Prospect) -> None:
        """Fills in the worth of a hand that may fold at any draw."""
        worth = self._tenpai if hand.shanten == 0 else 0.0
        hand.worth = []
        for left in range(len(self.turns)):
            turn = self.turns[left]
            before = max(left - 1, 0)
            drawn = called = draws = calls = 0.0
            for step in hand.steps:
                gain = step.after.worth[before] - step.cost
                if gain > worth:
                    if step.is_call:
                        calls += step.rate
                        called += step.rate * gain
                    else:
                        draws += step.rate
                        drawn += step.rate * gain
            if left:
                held = worth - min(turn.dangerous_draw * worth, turn.risk * (turn.fold_after + worth) - turn.loss)
                drawn += max(hand.tsumo_gain - hand.tsumo * turn.fold_after, 0.0) + (1 - hand.tsumo - draws) * held
                hand.lead, worth = drawn - worth, drawn
            if calls:
                worth += turn.part * (called / calls - worth) * calls / (1 + calls / 2)
            ron = turn.part * max(hand.ron_gain - hand.ron * turn.fold, 0.0)
            worth = ron * (1 - turn.ends / 2) + (1 - turn.part * hand.ron) * (1 - turn.ends) * worth
            hand.worth.append(worth)

    def run_riichi(self, hand: Prospect) -> None:
        """Fills in the worth of a hand in riichi, which cannot fold. It may be negative."""
        turns = self.riichi_turns()
        stick = 0.0 if self._scene.player.riichi else self._stakes.stick()
        value = self._riichi_tenpai - stick
        hand.is_riichi = True
        for left in range(len(turns)):
            turn = turns[left]
            if left:
                held = turn.loss - turn.risk * stick + (1 - turn.risk) * value
                drawn = hand.tsumo_gain + (1 - hand.tsumo) * held
                hand.lead, value = drawn - value, drawn
            early = turn.part * (1 - turn.ends / 2)
            rest = turn.ending - turn.ends * stick + (1 - turn.ends) * value
            value = early * hand.ron_gain + (1 - early * hand.ron) * rest
            hand.worth.append(value - self.turns[left].fold)

    def chances(self, hand: Prospect, known: dict[Prospect, list[tuple[float, float]]]) -> list[tuple[float, float]]:
        """By draws left: the chance that the hand wins if it never folds, and that chance times its base points."""
        if hand not in known:
            turns = self.riichi_turns() if hand.is_riichi else self.turns
            found: list[tuple[float, float]] = []
            chance = base = 0.0
            for left in range(len(turns)):
                turn, before = turns[left], max(left - 1, 0)
                rates = gained = gained_base = 0.0
                for step in hand.steps:
                    if left and step.after.worth[before] - step.cost > hand.worth[before]:
                        after, after_base = self.chances(step.after, known)[before]
                        rates += step.rate
                        gained += step.rate * (after - chance)
                        gained_base += step.rate * (after_base - base)
                if left:
                    keep, overlap = (1 - turn.risk) * (1 - hand.tsumo), max(rates, 1.0)
                    chance = hand.tsumo + keep * (chance + gained / overlap)
                    base = hand.tsumo * hand.base + keep * (base + gained_base / overlap)
                ron = turn.part * hand.ron * (1 - turn.ends / 2)
                chance = ron + (1 - ron) * (1 - turn.ends) * chance
                base = ron * hand.base + (1 - ron) * (1 - turn.ends) * base
                found.append((chance, base))
            known[hand] = found
        return known[hand]
