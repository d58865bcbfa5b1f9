"""In the last deal, what is the cheapest hand that gains a place?"""

from random import Random

from jantaku.game import Game, Position
from jantaku.game.ledger import Ledger, Payout
from jantaku.learning.drills.question import Option, Question, wind_name
from jantaku.review.words import Phrase, phrase
from jantaku.rules import Rules
from jantaku.scoring.payments import MANGAN, STICK, base_points, payments
from jantaku.scoring.result import limit_name
from jantaku.tiles.kinds import EAST

HANDS = ((1, 30), (2, 30), (3, 30), (3, 40), (5, 30), (6, 30), (8, 30))  # han and fu


def question(rules: Rules, random: Random) -> Question | None:
    """For a seat that is not the dealer, so that the deal is not played again after its win. No hand leads to a tie."""
    dealer = rules.players - 1
    seat, sticks = random.randrange(dealer), random.choice((0, 0, 1))
    scores = [rules.start_points + 100 * round(random.gauss(0, 70)) for _ in range(dealer)]
    scores.append(rules.start_points * rules.players - STICK * sticks - sum(scores))
    at = Position(
        EAST + rules.rounds - 1, dealer, counters=random.choice((0, 0, 1, 2)), sticks=sticks, scores=tuple(scores)
    )
    ahead = [other for other, score in enumerate(scores) if score > scores[seat]]
    if not ahead or len(set(scores)) < len(scores) or min(scores) < 0 or 0 < rules.two_han_counters <= at.counters:
        return None
    rival = min(ahead, key=scores.__getitem__)
    source = random.choice([None, rival, random.choice([one for one in range(rules.players) if one != seat])])

    why, enough = {}, []
    for han, fu in HANDS:
        base, ledger = base_points(han, fu, rules), Ledger(rules, at)
        after = list(scores)
        for payer, payee, points in ledger.win([Payout(seat, base)], source):
            after[payee] += points
            after[payer] -= points * (payer >= 0)
        lead = after[seat] - after[rival]
        if not lead:
            return None
        if lead > 0:
            enough.append(f"{han} {fu}")
        key = "drill.last-deal.ahead" if lead > 0 else "drill.last-deal.behind"
        paid = sum(payments(base, False, source is None, rules))
        why[f"{han} {fu}"] = phrase(key, hand=_name(han, fu, rules), points=f"{paid:,}", gap=f"{abs(lead):,}")
    if len(enough) in (0, len(HANDS)):
        return None

    view = Game(rules, seed=random.getrandbits(64), start=at).view(seat)
    winds = [wind_name(view.seat_wind(one)) for one in range(rules.players)]
    ask = phrase(
        "drill.last-deal.ask",
        gap=f"{scores[rival] - scores[seat]:,}",
        rival=winds[rival],
        counters=phrase("counters", count=at.counters),
        sticks=phrase("sticks", count=sticks),
        how=phrase("drill.last-deal.tsumo") if source is None else phrase("drill.last-deal.ron", wind=winds[source]),
    )
    options = [Option(f"{han} {fu}", _name(han, fu, rules)) for han, fu in HANDS]
    return Question(view, ask, "each", options, enough[:1], why)


def _name(han: int, fu: int, rules: Rules) -> Phrase:
    base = base_points(han, fu, rules)
    return phrase(f"limit.{limit_name(base)}") if base >= MANGAN else phrase("drill.last-deal.hand", han=han, fu=fu)
