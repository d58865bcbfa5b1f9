"""Values every legal action in one currency: the final result that the seat can then expect."""

from typing import Final

from jantaku.analysis.aims import honour_han
from jantaku.bots.expert import features
from jantaku.bots.expert.models import Models
from jantaku.bots.expert.outlook import Outlook
from jantaku.bots.expert.plans import Plan, Planner
from jantaku.bots.expert.race import Prospect
from jantaku.bots.expert.scene import Scene
from jantaku.bots.expert.search import DEPTH, Search
from jantaku.bots.expert.stakes import Stakes
from jantaku.bots.expert.waits import WaitBook
from jantaku.game.actions import Action
from jantaku.game.internal import player_of, table_of
from jantaku.game.ledger import Position
from jantaku.game.view import View
from jantaku.rules import Rules
from jantaku.scoring.payments import ron_payment
from jantaku.tiles.kinds import EAST, HIDDEN, NORTH, is_red, kind_of
from jantaku.tiles.melds import Meld

_FOLDS: Final[list[float]] = [0.15, 0.5, 0.8]  # by shanten: how often a good hand ends up folding to a threat
_KAN_DORA: Final[list[float]] = [1.2, 1.08]  # what a new indicator does for a closed hand, and for an open one
_KAN_GIFT: Final = 0.1  # and the share that it adds to what an opponent wins
_MAX_WIN_CHANCE: Final = 0.75  # chance to win, for a hand that is not ready: too few are this good for the fit to say
_DECLINED_WIN_DISCOUNT: Final = 0.7  # a hand's worth is trusted this far when it means declining a win
_SEARCH_ERROR: Final = 0.1
_PLAN_ERROR: Final = 0.25


class Candidate:
    def __init__(self, action: Action, value: float) -> None:
        self.action = action
        self.value = value
        self.discard = HIDDEN  # thrown with it, or after a call
        self.prospect: Prospect | None = None  # of the hand that it leaves
        self.share = 1.0  # scales that prospect's chance: its yaku may not come, and other plans may
        self.plan = ""  # the yaku that the prospect aims for, unless it was searched
        self.shanten = 0
        self.useful = 0  # a mask of kinds


class Memory:
    """What one seat's decisions in one game have in common. It saves work, and changes no answer."""

    def __init__(self, prizes: list[float]) -> None:
        self.book = WaitBook()
        self._prizes = prizes
        self._stakes: Stakes | None = None

    def stakes(self, rules: Rules, position: Position, seat: int, models: Models) -> Stakes:
        if self._stakes is None or self._stakes.position != position:
            self._stakes = Stakes(rules, position, seat, models, self._prizes)
        return self._stakes


class Judgement:
    """`options` has one entry for each legal action, the best first. `in_order` has them as `legal` does."""

    def __init__(self, view: View, legal: list[Action], models: Models, memory: Memory) -> None:
        table, self._player = table_of(view), player_of(view)
        position = Position(
            table.round_wind, table.dealer, counters=table.counters, sticks=table.sticks, scores=tuple(table.scores)
        )
        self._table, self._style = table, models.style
        self._scene = Scene(table, self._player.seat, view.events)
        self.outlook = Outlook(self._scene, models, memory.stakes(table.rules, position, self._player.seat, models))
        self._race = self.outlook.race
        self._search = Search(self.outlook, memory.book)
        self._planner = Planner(self._search)
        self._shanten = max(self._search.hand.shanten(), 0)
        self._is_declining = any(action.type in ("ron", "tsumo") for action in legal)
        self._is_searched = self._shanten <= DEPTH
        self.in_order = [self._weigh(action) for action in legal]
        self.options = sorted(self.in_order, key=lambda option: -option.value)

    def chances(self, option: Candidate) -> tuple[float, float]:
        """The chance to win this deal after an option, and the points of that win."""
        table = self._table
        if option.prospect is None:
            score = table.score_current_win(self._player, [], table.minimum_han) if option.shanten < 0 else None
            return (0.0, 0.0) if score is None else (1.0, float(score.points))
        chance, base = self._race.chances(option.prospect, {})[-1]
        points = ron_payment(int(base / chance), table.dealer == self._player.seat) if chance else 0
        if chance:
            step, model = features.win_step(chance * option.share), self.outlook.models.win
            low, high = [model.chance(self.win_features(option, int(step) + up)) for up in range(2)]
            chance = (low + (high - low) * (step % 1)) * min(chance / features.LEAST_CHANCE, 1.0)
            chance = min(chance, _MAX_WIN_CHANCE) if option.shanten else chance
        survives = 1.0 if option.discard == HIDDEN else 1 - self.outlook.risk(option.discard)
        return chance * survives, float(points)

    def error(self, option: Candidate) -> float:
        """A rule of thumb: a share of what the hand is worth beyond folding, larger where it was not searched."""
        if option.prospect is None:
            return 0.0
        return abs(option.value - self._race.fold) * (_PLAN_ERROR if option.plan else _SEARCH_ERROR)

    def win_features(self, option: Candidate, step: int) -> list[int]:
        return features.win(self._scene, step, option.shanten, bool(option.plan))

    def _weigh(self, action: Action) -> Candidate:
        move: str = action.type
        if move == "discard" or move == "riichi":
            return self._discard(action, action.tile)
        if move == "chi" or move == "pon":
            return self._call(action)
        if move == "pass":
            table = self._table
            before_us = (self._player.seat - table.turn - 1) % table.seats
            return self._hold(
                action, 1 - before_us / (table.seats - 1) if table.live_tiles > before_us else 0.0, HIDDEN
            )
        if move == "ron" or move == "tsumo":
            return self._win(action, move == "tsumo")
        if move == "north":
            return self._north(action)
        if move == "nine-terminals":
            return Candidate(action, self.outlook.stakes.abort())
        return self._kan(action)

    def _win(self, action: Action, tsumo: bool) -> Candidate:
        score = self._table.score_current_win(self._player, [], self._table.minimum_han)
        assert score is not None
        seat = self._player.seat
        value = self.outlook.stakes.win(seat, score.base, self._table.turn)
        if self._player.riichi:
            stakes = self.outlook.stakes
            value += self.outlook.riichi_gain(score.han, score.fu, score.base, tsumo) - stakes.gain(score.base, tsumo)
        option = Candidate(action, value)
        option.shanten = -1
        return option

    def _discard(self, action: Action, tile: int) -> Candidate:
        self._search.give(tile)
        option = self._hold(action, 0.0, tile)
        self._search.take(tile)
        option.discard = tile
        option.value = self.outlook.after_discard(tile, option.value)
        return option

    def _call(self, action: Action) -> Candidate:
        search, own = self._search, list(action.tiles)
        barred = self._table.barred_after(kind_of(action.tile), kind_of(own[0]), kind_of(own[1]))
        search.lay(Meld("chi" if action.type == "chi" else "pon", (action.tile, *own)), own)
        tiles = [tile for tile in dict.fromkeys(search.hand.tiles()) if not barred >> kind_of(tile) & 1]
        best = max([self._discard(action, tile) for tile in tiles], key=lambda option: option.value)
        search.lift(-1, own)
        return best

    def _north(self, action: Action) -> Candidate:
        self._search.give(NORTH)
        self._search.set_aside(1)
        option = self._hold(action, 1.0, HIDDEN)
        self._search.set_aside(-1)
        self._search.take(NORTH)
        option.discard = NORTH
        option.value = self.outlook.after_discard(NORTH, option.value)
        return option

    def _kan(self, action: Action) -> Candidate:
        search, own = self._search, list(action.tiles)
        if action.type == "kakan":
            pon = search.lift(search.melds.index(self._player.pon_of(kind_of(action.tile))), [])
            own = [action.tile]
            search.lay(Meld("kakan", (*pon.tiles, action.tile)), own)
        elif action.type == "ankan":
            search.lay(Meld("ankan", action.tiles), own)
        else:
            search.lay(Meld("daiminkan", (action.tile, *own)), own)
        option = self._hold(action, 1.0, HIDDEN, _KAN_DORA[min(search.calls, 1)])
        search.lift(-1, own)
        if action.type == "kakan":
            search.lay(pon, [])
            option.discard = action.tile
            option.value = self.outlook.after_discard(action.tile, option.value)
        for nth in range(len(self.outlook.opponents)):
            opponent = self.outlook.opponents[nth]
            threat = opponent.ready + self._race.soon[nth]
            option.value -= _KAN_GIFT * threat * max(self._race.fold - opponent.deal_in_later, 0.0) / 2
        return option

    def _hold(self, action: Action, head_start: float, thrown: int, boost: float = 1.0) -> Candidate:
        """Values the search's hand. `head_start` is how much sooner our draw comes than after a discard, up to 1."""
        search, hand, style = self._search, self._search.hand, self._style
        option = Candidate(action, self._race.fold)
        option.shanten = shanten = hand.shanten()
        option.useful = hand.useful()
        if self._player.riichi or action.type == "riichi":
            han = 2 if self._table.is_double_riichi(self._player, action.type == "riichi") else 1
            is_furiten = self._is_declining or (self._player.riichi and self._player.passed)
            option.prospect = prospect = search.in_riichi(han, is_furiten)
            worth = prospect.worth[-1] + head_start * prospect.lead
            option.value += (
                worth * (boost if worth > 0 else 1.0) * (_DECLINED_WIN_DISCOUNT if self._is_declining else 1.0)
            )
            return option

        plans: list[Plan] = []
        is_call = action.type == "chi" or action.type == "pon"
        if self._is_searched and shanten <= max(self._shanten - (1 if is_call else 0), 1):
            prospect = search.prospect(shanten) if shanten else search.silent(True)
            plans = self._planner.plans(shanten + 1, shanten + 2, thrown) if shanten else []
            for plan in plans:
                plan.share *= style.guess
            plans.append(Plan("", prospect, 1.0))
        else:
            plans = self._planner.plans(0, 6, thrown)
            for plan in plans:
                plan.share *= style.guess if self._is_searched else 1.0
        worth = self._blend(plans, head_start, option) * boost
        if is_call:
            worth *= style.first_call if search.calls == 1 else style.next_call
        if shanten > self._shanten:
            worth *= style.backward
        if shanten and thrown != HIDDEN:
            worth /= 1 + style.promise * self._promise(thrown) * min(self._race.draws / 10, 1.0)
        if self._is_declining:
            worth *= _DECLINED_WIN_DISCOUNT

        cost = style.folding * self.outlook.folding_cost(hand)
        folds = _FOLDS[min(shanten, 2)]
        folds += (1 - folds) * cost / (cost + worth + 1)
        option.value += worth - folds * cost
        return option

    def _blend(self, plans: list[Plan], head_start: float, option: Candidate) -> float:
        """The best plan counts in full, and each of the others for less, since the hand can follow only one."""
        for plan in plans:
            plan.worth = plan.share * max(plan.prospect.worth[-1] + head_start * plan.prospect.lead, 0.0)
        plans.sort(key=lambda plan: -plan.worth)
        worth, weight = 0.0, 1.0
        for plan in plans:
            worth += weight * plan.worth
            weight *= self._style.second_plan
        if plans:
            best = plans[0]
            option.prospect, option.plan = best.prospect, best.name
            option.share = best.share * worth / best.worth if best.worth else best.share
        return worth

    def _promise(self, tile: int) -> float:
        """What the tile might have grown into, beyond the steps that were counted."""
        kind, scene, hand = kind_of(tile), self._scene, self._search.hand
        unseen, rank = scene.unseen, kind % 9
        promise = 0.1 * unseen[kind]
        if kind >= EAST:
            if hand.counts[kind] + unseen[kind] >= 3:
                promise += self._style.honour_promise * unseen[kind] * honour_han(self._table, scene.seat, kind)
        else:
            for other in range(max(kind - 2, kind - rank), min(kind + 2, kind - rank + 8) + 1):
                is_two_sided = abs(other - kind) == 1 and 0 < rank < 8 and 0 < other % 9 < 8
                if other != kind:
                    promise += unseen[other] * (0.25 if is_two_sided else 0.1) * (1 + 1.5 * scene.dora[other])
        dora = scene.dora[kind] + (1 if is_red(tile) else 0)
        return promise + dora * (1.0 + 1.2 * promise)
