"""What each way of ending the deal would be worth to one seat. The ledger settles them, so the rules hold."""

from jantaku.bots.expert.models import Models
from jantaku.bots.expert.placement import expected_result
from jantaku.game.ledger import Ledger, Payout, Position
from jantaku.rules import Rules
from jantaku.scoring.payments import MANGAN


class Stakes:
    """Values are expected final results, in points: with `prizes`, what the seat's place would pay."""

    def __init__(
        self, rules: Rules, position: Position, seat: int, models: Models, prizes: list[float] | None = None
    ) -> None:
        self.rules = rules
        self.position = position
        self.seat = seat
        self.models = models
        self.prizes = prizes
        self.opponents = [other for other in range(rules.players) if other != seat]
        self._wins: dict[int, float] = {}
        self._gains: dict[int, float] = {}
        self._draws: dict[int, float] = {}
        self._stick = -1.0

    def win(self, winner: int, base: int, source: int) -> float:
        """`source` is the winner for a self-draw."""
        key = base << 4 | winner << 2 | source
        if key not in self._wins:
            ledger = Ledger(self.rules, self.position)
            ledger.win([Payout(winner, base)], None if source == winner else source)
            self._wins[key] = self._worth(ledger)
        return self._wins[key]

    def gain(self, base: int, tsumo: bool) -> float:
        """Our own win, by ron from any opponent alike."""
        key = 2 * base + (1 if tsumo else 0)
        if key not in self._gains:
            sources = [self.seat] if tsumo else self.opponents
            self._gains[key] = sum([self.win(self.seat, base, source) for source in sources]) / len(sources)
        return self._gains[key]

    def draw(self, chances: list[float]) -> float:
        """An exhaustive draw, given each seat's chance to be ready."""
        total = 0.0
        for tenpai in range(1 << len(chances)):
            chance = 1.0
            for seat in range(len(chances)):
                chance *= chances[seat] if tenpai >> seat & 1 else 1 - chances[seat]
            if chance:
                if tenpai not in self._draws:
                    ledger = Ledger(self.rules, self.position)
                    ledger.exhaustive_draw([seat for seat in range(len(chances)) if tenpai >> seat & 1])
                    self._draws[tenpai] = self._worth(ledger)
                total += chance * self._draws[tenpai]
        return total

    def abort(self) -> float:
        ledger = Ledger(self.rules, self.position)
        ledger.abortive_draw()
        return self._worth(ledger)

    def stick(self) -> float:
        """What a riichi stick costs when an opponent wins it."""
        if self._stick < 0:
            total = 0.0
            for winner in self.opponents:
                for base in (MANGAN // 4, MANGAN):
                    ledger = Ledger(self.rules, self.position)
                    ledger.riichi(self.seat)
                    ledger.win([Payout(winner, base)], None)
                    total += self.win(winner, base, winner) - self._worth(ledger)
            self._stick = max(total / (2 * len(self.opponents)), 0.0)
        return self._stick

    def _worth(self, ledger: Ledger) -> float:
        return expected_result(ledger, self.seat, self.models, self.prizes)
