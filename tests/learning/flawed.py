"""Bots with one planted flaw each."""

from dataclasses import replace

from jantaku import Game, Rules, View
from jantaku.bots import make_bot
from jantaku.game.events import Discarded, RiichiAccepted
from jantaku.records import Record


def never_calls(bot, view, legal):
    return bot.act(view, [one for one in legal if one.type not in ("chi", "pon", "daiminkan")])


def never_declares_riichi(bot, view, legal):
    action = bot.act(view, legal)
    return replace(action, type="discard") if action.type == "riichi" else action


def never_folds(bot, view, legal):
    """It does not notice another player's riichi."""
    events = [event for event in view.events if not isinstance(event, RiichiAccepted)]
    blind = [
        replace(one, riichi=False) if isinstance(one, Discarded) and one.seat != view.seat else one for one in events
    ]
    return bot.act(View(view.rules, view.seat, blind), legal)


FLAWS = {"should-call": never_calls, "should-riichi": never_declares_riichi, "should-fold": never_folds}


def record_of(flaw, base, seed, **options):
    """The flawed bot is named Flawed, and sits against three steady ones."""
    game, own = Game(Rules.preset("tenhou", **options), seed=seed), seed % 4
    bot, steady = make_bot(base), make_bot("steady")
    while not game.is_over:
        seat = game.waiting[0]
        view, legal = game.view(seat), game.legal_actions(seat)
        game.act(seat, flaw(bot, view, legal) if seat == own else steady.act(view, legal))
    return Record.from_game(game, ["Flawed" if seat == own else f"Steady {seat}" for seat in range(4)])
