"""The opponents' true hands, which the reading network learns to guess."""

from collections.abc import Sequence

import numpy as np

from jantaku.bots.expert.waits import scored_waits
from jantaku.bots.master.network import Array
from jantaku.bots.master.reading import Decision, ReadingInputs
from jantaku.bots.master.waits import wait_of
from jantaku.game.player import Player
from jantaku.game.table import Table
from jantaku.scoring.payments import MANGAN
from jantaku.tiles.kinds import KINDS
from jantaku.training.samples import Samples, picked


def rons(table: Table, player: Player) -> dict[int, float]:
    """The base points of each kind that the player could win on, if it were discarded now."""
    if not player.waits or player.is_furiten():
        return {}
    han = player.riichi + player.double_riichi + (player.ippatsu and table.rules.ippatsu)
    scored = scored_waits(table, player.seat, player.hand, player.melds, player.norths)
    return {wait.kind: base for wait in scored if (base := wait_of(wait.kind, wait.ron, han, table).riichi)}


def reading_samples(
    decisions: Sequence[Decision], inputs: ReadingInputs, share: float | Array, random: np.random.Generator
) -> Samples:
    """A share of the opponents, since one turn is much like the next."""
    chosen = np.flatnonzero(random.random(len(inputs.suits)) < share)
    firsts = np.cumsum([0] + [tracker.table.seats - 1 for tracker, _, _ in decisions])
    owners = firsts.searchsorted(chosen, "right") - 1
    wins, held = np.zeros((2, len(chosen), KINDS), np.uint8)
    is_near, value = np.zeros((2, len(chosen)), np.float32)
    for nth, (owner, turn) in enumerate(zip(owners.tolist(), (chosen - firsts[owners]).tolist(), strict=True)):
        tracker, seat, _ = decisions[owner]
        player = tracker.table.players[(seat + 1 + turn) % tracker.table.seats]
        held[nth], is_near[nth] = player.hand.counts[:KINDS], player.hand.shanten() <= 1
        if bases := rons(tracker.table, player):
            wins[nth, list(bases)], value[nth] = 1, sum(bases.values()) / len(bases) / MANGAN
    return picked(inputs._asdict(), chosen) | {"wins": wins, "held": held, "is_near": is_near, "value": value}
