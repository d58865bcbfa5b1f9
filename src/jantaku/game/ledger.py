"""Points, sticks, counters, the dealer and the end of the game. The ledger knows no tiles."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass
from operator import index
from typing import NamedTuple

from jantaku.game.standings import Standing, ranks, split, standings
from jantaku.rules import Rules
from jantaku.scoring.payments import MANGAN, STICK, payments, ron_payment
from jantaku.tiles.kinds import EAST
from jantaku.tiles.notation import WIND_NAMES

TABLE = -1  # pays out the riichi sticks


@dataclass(frozen=True, slots=True)
class Position:
    """Where a game stands between deals. South 3 is ``round_wind=SOUTH, dealer=2``."""

    round_wind: int = EAST
    dealer: int = 0
    _: KW_ONLY
    counters: int = 0
    sticks: int = 0
    scores: tuple[int, ...] = ()  # nothing means the rules' start points

    def __str__(self) -> str:
        return f"{WIND_NAMES[self.round_wind - EAST]} {self.dealer + 1}" + f"-{self.counters}" * (self.counters > 0)


class Transfer(NamedTuple):
    """One payment. The payer of riichi sticks is -1, the table."""

    payer: int
    payee: int
    points: int


class Payout(NamedTuple):
    """A win, as the ledger needs it."""

    winner: int
    base: int
    liable: tuple[tuple[int, int], ...] = ()  # each liable seat, and the part of the base that it answers for


def changes_of(transfers: Sequence[Transfer], players: int) -> tuple[int, ...]:
    changes = [0] * players
    for payer, payee, points in transfers:
        changes[payee] += points
        if payer != TABLE:
            changes[payer] -= points
    return tuple(changes)


def tenpai_matters(rules: Rules) -> bool:
    """Whether it changes anything who is ready at an exhaustive draw."""
    return (
        rules.noten_points_each > 0
        or rules.dealer_stays_on == "tenpai"
        or rules.tenpai_yame
        or (rules.nagashi != "none" and rules.nagashi_needs_tenpai)
    )


class Ledger:
    """Each outcome settles one deal, returns who paid whom, and moves on. Outcomes are trusted."""

    def __init__(self, rules: Rules, start: Position | None = None) -> None:
        start = start or Position()
        self.rules = rules
        self.round_wind, self.dealer = index(start.round_wind), index(start.dealer)
        self.counters, self.sticks = index(start.counters), index(start.sticks)
        self.scores = list(map(index, start.scores)) or [rules.start_points] * rules.players
        self.penalties = [0] * rules.players  # taken from the final results
        self.declared: list[int] = []  # the seats that paid a stick in this deal
        self.final: tuple[Standing, ...] = ()
        self._check_start()

    def _check_start(self) -> None:
        players, rounds = self.rules.players, self.rules.rounds + self.rules.extension_rounds
        if len(self.scores) != players or not 0 <= self.dealer < players:
            raise ValueError(f"a position needs {players} scores, and a dealer from 0 to {players - 1}")
        if not 0 <= self.round_wind - EAST < rounds:
            raise ValueError(f"under these rules the round is one of {', '.join(WIND_NAMES[:rounds])}")
        if self.counters < 0 or self.sticks < 0:
            raise ValueError("counters and sticks cannot be negative")

    @property
    def position(self) -> Position:
        return Position(
            self.round_wind, self.dealer, counters=self.counters, sticks=self.sticks, scores=tuple(self.scores)
        )

    @property
    def is_over(self) -> bool:
        return bool(self.final)

    def standings(self) -> tuple[Standing, ...]:
        """Final, or as they would be if the game stopped now."""
        return self.final or standings(self.scores, self.sticks, self.penalties, self.rules)

    def copy(self) -> "Ledger":
        twin = Ledger(self.rules, self.position)
        twin.penalties, twin.declared, twin.final = self.penalties.copy(), self.declared.copy(), self.final
        return twin

    def riichi(self, seat: int) -> None:
        """Call this once the declaring discard has passed without a win."""
        self.scores[seat] -= STICK
        self.sticks += 1
        self.declared.append(seat)

    def winners_among(self, claimants: Collection[int], discarder: int) -> list[int]:
        """Who wins on one tile, the nearest first. Nobody does where three claims abort the deal."""
        nearest = sorted(claimants, key=lambda seat: (seat - discarder) % self.rules.players)
        rule = self.rules.triple_ron if len(nearest) == 3 else self.rules.double_ron
        return {"all": nearest, "head-bump": nearest[:1], "abort": []}[rule]

    def win(self, payouts: Sequence[Payout], discarder: int | None) -> list[Transfer]:
        """`payouts` has the nearest winner first. A self-draw has no discarder."""
        return self._settle_win(payouts, discarder, takes_sticks=True)

    def exhaustive_draw(self, tenpai: Collection[int], nagashi: Collection[int] = ()) -> list[Transfer]:
        seats = [*range(self.dealer, self.rules.players), *range(self.dealer)]
        mangan = [Payout(seat, MANGAN) for seat in seats if seat in nagashi] if nagashi else []
        if mangan and self.rules.nagashi == "win":
            return self._settle_win(mangan, None, self.rules.nagashi_takes_sticks)
        if mangan:
            transfers = [transfer for payout in mangan for transfer in self._bill(payout, None, [])]
        elif not tenpai:
            transfers = []
        else:
            pairs = [(payer, payee) for payer in seats if payer not in tenpai for payee in seats if payee in tenpai]
            pool = self.rules.noten_points_each * (len(seats) - 1)
            transfers = [Transfer(*pair, pool // len(pairs)) for pair in pairs if pool]
        self._pay(transfers)
        self.counters += 1
        is_ready, keeps = self.dealer in tenpai, self.rules.dealer_stays_on
        self._move_on(keeps == "any-draw" or (keeps == "tenpai" and is_ready), self.rules.tenpai_yame and is_ready)
        return transfers

    def abortive_draw(self) -> list[Transfer]:
        self._pay([])
        self.counters += 1
        if not self.rules.dealer_stays_after_abort:
            self._move_on(False, False)
        elif self._must_stop() or self.rules.single_deal:
            self.finish()
        return []

    def chombo(self, offender: int) -> list[Transfer]:
        """The deal's sticks go back, and it is dealt again."""
        transfers = [Transfer(TABLE, seat, STICK) for seat in self.declared]
        if self.rules.chombo == "penalty":
            self.penalties[offender] += self.rules.chombo_penalty
        else:
            mangan = self._bill(Payout(offender, MANGAN), None, [])
            transfers += [Transfer(offender, other, points) for other, _, points in mangan]
        self._pay(transfers)
        if self._must_stop():
            self.finish()
        return transfers

    def finish(self) -> None:
        """Ends the game here."""
        self.final = self.standings()
        self.scores = [standing.score for standing in self.final]
        if self.rules.leftover_sticks == "first":
            self.sticks = 0

    def counter_payments(
        self, winner: int, discarder: int | None, liable: int | None, is_nearest: bool
    ) -> list[Transfer]:
        """Who pays this winner for the counters on the table."""
        rules = self.rules
        each = self.counters * rules.counter_points_each if is_nearest or rules.counters_to_every_winner else 0
        if not each:
            return []
        if discarder is None and liable is None:
            return [Transfer(seat, winner, each) for seat in range(rules.players) if seat != winner]
        is_liable = liable is not None and (discarder is None or rules.pao_ron_counters == "liable")
        payer = liable if is_liable else discarder
        assert payer is not None
        return [Transfer(payer, winner, each * (rules.players - 1))]

    def _settle_win(self, payouts: Sequence[Payout], discarder: int | None, takes_sticks: bool) -> list[Transfer]:
        winners = [payout.winner for payout in payouts]
        transfers = []
        for payout in payouts:
            liable = payout.liable[0][0] if payout.liable else None
            counters = self.counter_payments(payout.winner, discarder, liable, is_nearest=payout.winner == winners[0])
            transfers += self._bill(payout, discarder, counters)
        if takes_sticks and self.sticks:
            transfers += self._stick_payments(winners)
        self._pay(transfers)
        keepers = winners if self.rules.dealer_stays_as_any_winner else winners[:1]
        stays = self.dealer in keepers and self.rules.dealer_stays_on != "nothing"
        self.counters = self.counters + 1 if stays else 0
        self._move_on(stays, self.rules.agari_yame)
        return transfers

    def _stick_payments(self, winners: list[int]) -> list[Transfer]:
        own = [STICK * (seat in self.declared and self.rules.winners_keep_own_stick) for seat in winners]
        rest = STICK * self.sticks - sum(own)
        shares = split(rest, len(winners), 100) if self.rules.winners_share_sticks else [rest] + [0] * len(own[1:])
        return [
            Transfer(TABLE, seat, mine + share)
            for seat, mine, share in zip(winners, own, shares, strict=True)
            if mine + share
        ]

    def _bill(self, payout: Payout, discarder: int | None, counters: list[Transfer]) -> list[Transfer]:
        winner, base, liable = payout
        if liable and self.rules.pao_whole_hand:
            liable = ((liable[0][0], base),)
        is_dealer = winner == self.dealer
        owed: defaultdict[int, int] = defaultdict(int)
        if discarder is None:
            # A liable seat takes over the others' shares, so with three players a tsumo loss still holds.
            for seat, part in liable:
                owed[seat] += sum(payments(part, is_dealer, True, self.rules))
                base -= part
            shares = payments(base, is_dealer, True, self.rules)
            for seat in range(self.rules.players):
                if seat != winner:
                    owed[seat] += shares[0 if seat == self.dealer else -1]
        else:
            owed[discarder] = ron_payment(base, is_dealer)
            for seat, part in liable:
                half = ron_payment(part, is_dealer) // 2
                owed[seat] += half
                owed[discarder] -= half
        for payer, _, points in counters:
            owed[payer] += points
        return [Transfer(seat, winner, points) for seat, points in owed.items() if points]

    def _pay(self, transfers: list[Transfer]) -> None:
        taken = 0
        for payer, payee, points in transfers:
            self.scores[payee] += points
            if payer == TABLE:
                taken += points
            else:
                self.scores[payer] -= points
        self.sticks -= taken // STICK
        self.declared = []

    def _must_stop(self) -> bool:
        """Whether a score ends the game at once."""
        rules, lowest = self.rules, min(self.scores)
        is_bust = rules.bust and (lowest <= 0 if rules.bust_at_zero else lowest < 0)
        return is_bust or 0 < rules.end_at_points <= max(self.scores)

    def _move_on(self, dealer_stays: bool, may_stop: bool) -> None:
        rules = self.rules
        past_last = (self.round_wind - EAST - rules.rounds) * rules.players + self.dealer + 1
        may_end = past_last >= 0 and (not rules.whole_extension or past_last % rules.players == 0)
        is_decided = may_end and max(self.scores) >= rules.target_points
        if dealer_stays:
            leads = is_decided and ranks(self.scores, rules)[0] == [self.dealer]
            is_sudden = past_last > 0 and not rules.whole_extension
            ends = (leads or (is_decided and rules.sudden_death)) if is_sudden else leads and may_stop
        else:
            ends = is_decided or past_last >= rules.extension_rounds * rules.players
        if ends or self._must_stop() or rules.single_deal:
            self.finish()
        elif not dealer_stays:
            self.dealer = (self.dealer + 1) % rules.players
            self.round_wind += self.dealer == 0
