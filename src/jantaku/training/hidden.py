"""The opponents' true hands: what the reading network learns to guess, and what the critic is shown."""

from weakref import WeakKeyDictionary

import numpy as np

from jantaku.bots.master import stakes
from jantaku.bots.master.afterstates import by_kind
from jantaku.bots.master.features import Features
from jantaku.bots.master.hand_features import dot
from jantaku.bots.master.observation import DealTracker, Observations
from jantaku.bots.master.reading import ReadingInputs
from jantaku.bots.master.shapes import Array
from jantaku.game.player import Player
from jantaku.scoring.payments import MANGAN
from jantaku.tiles.kinds import KINDS
from jantaku.training.samples import Samples

_BASE_STEP = 20  # base points in a byte, which holds up to a sanbaiman's
_known: WeakKeyDictionary[DealTracker, dict[tuple[int, ...], bytes]] = WeakKeyDictionary()


def _truth(tracker: DealTracker, player: Player) -> bytes:
    """Counts by kind; by kind, the base points of a ron; and shanten."""
    bases = bytearray(KINDS)
    if player.waits and not player.is_furiten():
        for wait in tracker.waits.after(player):
            bases[wait.kind] = min(round((wait.riichi_ron if player.riichi else wait.ron) / _BASE_STEP), 255)
    hand = player.hand
    return bytes(hand.counts[:KINDS]) + bases + bytes([hand.shanten()])


class HiddenHands:
    """By decision and opponent, and some by kind."""

    def __init__(self, seen: Observations) -> None:
        truths = []
        for tracker, seat, _ in seen.decisions:
            known, table = _known.setdefault(tracker, {}), tracker.table
            for player in table.players[seat + 1 :] + table.players[:seat]:
                key = player.seat, len(player.discards), player.passed, table.kans
                if key not in known:
                    known[key] = _truth(tracker, player)
                truths.append(known[key])
        found = np.frombuffer(b"".join(truths), np.uint8).reshape(seen.size, seen.players - 1, -1)
        self.held, self.shanten = found[..., :KINDS], found[..., -1]
        self.bases = found[..., KINDS:-1] * np.float32(_BASE_STEP)
        self.wins = self.bases > 0
        self.base = self.bases.sum(2) / np.maximum(self.wins.sum(2, np.float32), 1)
        self._seen = seen

    def reading_samples(self, inputs: ReadingInputs, share: float, random: np.random.Generator) -> Samples:
        """A share of the opponents, since one turn is much like the next."""
        truths = {"wins": self.wins, "held": self.held, "value": self.base / MANGAN}
        columns = inputs._asdict() | {name: array.reshape(-1, *array.shape[2:]) for name, array in truths.items()}
        columns["unseen"] = self._seen.unseen.repeat(self._seen.players - 1, 0)
        return Samples(columns).take(np.flatnonzero(random.random(len(inputs.suits)) < share))

    def oracle(self, features: Features, chances: Array) -> Array:
        """The critic's further inputs, where the policy picks each afterstate with these chances."""
        seen, after = self._seen, features.after
        in_wall = (seen.unseen - self.held.sum(1, np.uint8)).astype(np.float32)
        at_stake = seen.stakes[:, stakes.DEAL_IN][:, : seen.players - 1]
        loss = -stakes.at_base(at_stake, self.base) * (self.base > 0)
        dora = (self.held * seen.plane("dora")[:, None]).sum(2) + seen.opponents_level("meld_dora")
        by_opponent = [
            *[self.shanten <= most for most in range(4)],
            np.log1p((self.wins * in_wall[:, None]).sum(2)),
            loss,
            np.minimum(dora, 6) / 3,
            seen.opponents_level("riichi"),
            seen.opponents_level("meld_count") / 2,
            at_stake[..., 1],
        ]
        opponents = np.zeros((seen.size, 3, len(by_opponent)), np.float32)
        opponents[:, : seen.players - 1] = np.stack(by_opponent, 2)

        cost = by_kind((loss[..., None] * self.wins).sum(1))
        ukeire = dot(features.hand.useful > 0, by_kind(in_wall)[:KINDS].take(after.owners, 1))
        now, later = cost[after.given, after.owners], dot(after.hands > 0, cost.take(after.owners, 1))
        own = np.array([3 * now, now != 0, later, np.log1p(ukeire) / 2]) * chances
        return np.hstack([opponents.reshape(seen.size, -1), np.add.reduceat(own, after.firsts, 1).T], dtype=np.float32)
