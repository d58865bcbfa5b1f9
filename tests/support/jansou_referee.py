"""Plays a game in our engine and in jansou side by side, and reports where they first differ."""

from collections import Counter
from itertools import takewhile

from jansou.core.tiles import Tile, TileKind
from jansou.game import actions as theirs
from jansou.game.flow import DecisionKind, deal_steps, new_deal
from jansou.game.progression import advance, settle_deposits, starting_position
from jansou.game.wall import Wall

from jantaku import Action
from jantaku.game.events import DealEnded, Discarded
from jantaku.game.wall import layout
from jantaku.tiles.kinds import EAST

_PLAIN = {theirs.Tsumo: "tsumo", theirs.Ron: "ron", theirs.Pass: "pass", theirs.NineTerminals: "nine-terminals"}
PASS = Action("pass")


class Differs(Exception):
    pass


def their_wall(wall, dealer):
    """jansou keeps the dead wall first, and deals from seat 0 whoever the dealer is. These sets have no red five."""
    places = layout(4)
    dead = [*places.replacements, *(at for pair in zip(places.indicators, places.ura, strict=True) for at in pair)]
    dealt = {
        at: places.hands[(seat - dealer) % 4][nth] for seat in range(4) for nth, at in enumerate(places.hands[seat])
    }
    order = [*dead, *(dealt[at] for at in range(52)), *places.draws]
    return Wall(tuple(Tile(TileKind(wall.tiles[at])) for at in order))


class Referee:
    """`explained` counts the differences that have a known cause, by that cause."""

    def __init__(self, game, rules, players):
        self.game, self.rules, self.players = game, rules, players
        self.explained, self.offered, self.deals = Counter(), Counter(), 0

    def play(self):
        """Raises `Differs` at the first other difference."""
        game, position = self.game, starting_position()
        scores, pool = [self.rules.starting_points] * 4, 0
        while position is not None:
            ours = None if game.is_over else game.position
            _same("the deal", ours and (ours.round_wind - EAST, ours.dealer, ours.counters, 1000 * ours.sticks),
                  (int(position.round_wind), position.dealer, position.honba, pool))  # fmt: skip
            state = new_deal(self.rules, their_wall(game.walls[-1], position.dealer), position, scores, pool)
            outcome, ended = self._deal(state)
            scores, pool = state.scores, state.deposit_pool
            if tuple(scores) != ended.scores and (cause := _why_paid_otherwise(outcome, ended, game.rules)):
                self.explained[cause] += 1
                return
            _same(f"the scores after {ended}", ended.scores, tuple(scores))
            position = advance(position, outcome, scores, self.rules, in_extension=False).position
            self.deals += 1
        _same("the end", (game.is_over, game.scores), (True, settle_deposits(scores, pool, self.rules)))

    def _deal(self, state):
        game, begun = self.game, len(self.game.events)
        steps, choice = deal_steps(state, lambda event: None), None
        while True:
            try:
                point = steps.send(choice)
            except StopIteration as stop:
                ended = [event for event in game.events[begun:] if isinstance(event, DealEnded)]
                _same("the deals ended", len(ended), 1)
                return stop.value, ended[0]
            is_tenpai = point.kind is DecisionKind.TENPAI
            choice = theirs.DeclareTenpai(declare=True) if is_tenpai else self._decide(point, state, begun)

    def _decide(self, point, state, begun):
        game, seat = self.game, point.seat
        options = {_ours(action, state, seat): action for action in point.actions}
        is_claim = point.kind is not DecisionKind.SELF
        is_asked = seat in game.waiting and not any(isinstance(event, DealEnded) for event in game.events[begun:])
        # We may have moved on already, having nobody to ask.
        is_same_tile = is_asked and sum(len(game.view(seat).discards(each)) for each in range(4)) == _discards(state)
        legal = game.legal_actions(seat) if is_same_tile else []
        if is_claim and PASS not in legal:
            legal = []
        for action in set(legal or [PASS]) ^ set(options):
            cause = self._why_offered_otherwise(action, action in legal, state, seat, begun)
            if not cause:
                raise Differs(f"only {'we' if action in legal else 'they'} offer {action}: {game.view(seat)}")
            self.explained[cause] += 1
        if not legal:
            return options[PASS]
        self.offered.update({action.type for action in legal})
        action = self.players[seat].act(game.view(seat), [action for action in legal if action in options])
        game.act(seat, action)
        return options[action]

    def _why_offered_otherwise(self, action, is_ours, state, seat, begun):
        if action.type == "riichi" and not is_ours and self.rules.riichi_without_tenpai:
            return "we never offer a noten riichi"
        if action.type == "riichi" and not is_ours and self._is_waiting_on_own_tiles(seat, action.tile):
            return "jansou allows riichi on a wait whose last copies are in the player's own kan"
        if action.type == "riichi" and is_ours and state.scores[seat] < 1000:
            return "jansou always wants 1,000 points for riichi"
        if action.type == "ron" and not is_ours and self._has_let_a_wait_pass(state, seat, begun):
            return "jansou gives no furiten for letting a winning tile pass that had no yaku"
        return ""

    def _has_let_a_wait_pass(self, state, seat, begun):
        """Since the seat's last discard, and before the tile on offer. Our game may be further on."""
        earlier = [event for event in self.game.events[begun:] if isinstance(event, Discarded)][: _discards(state) - 1]
        passed = takewhile(lambda event: event.seat != seat, reversed(earlier))
        return any(TileKind(event.tile) in theirs.current_waits(state, seat) for event in passed)

    def _is_waiting_on_own_tiles(self, seat, discard):
        view = self.game.view(seat)
        after, hand = Action("discard", discard), view.hand()
        hand.remove(discard)
        own = hand + [tile for meld in view.melds() for tile in meld.tiles]
        return view.shanten(after) == 0 and all(own.count(wait) == 4 for wait in view.useful_tiles(after))


def _discards(state):
    return sum(len(player.discards) for player in state.players)


def _why_paid_otherwise(outcome, ended, rules):
    if len(outcome.winners) == 3 and len(ended.wins) == 1:
        return "jansou pays a triple ron in spite of head bump"
    return ""


def _same(what, ours, peers):
    if ours != peers:
        raise Differs(f"{what}: we have {ours}, and jansou {peers}")


def _ours(action, state, seat):
    offer = int(state.last_discard[1].kind) if state.last_discard else None
    match action:
        case theirs.Discard() | theirs.Riichi() | theirs.AddedKan():
            type = {theirs.Discard: "discard", theirs.Riichi: "riichi", theirs.AddedKan: "kakan"}[action.__class__]
            return Action(type, int(action.tile.kind))
        case theirs.Chii() | theirs.Pon():
            own = tuple(sorted(int(tile.kind) for tile in action.tiles))
            return Action("pon" if own[0] == own[1] else "chi", offer, own)
        case theirs.OpenKan():
            return Action("daiminkan", offer, (offer,) * 3)
        case theirs.ClosedKan():
            return Action("ankan", int(action.kind), (int(action.kind),) * 4)
    return Action(_PLAIN[action.__class__])
