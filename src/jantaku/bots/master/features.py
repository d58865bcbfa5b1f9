"""Many decisions as arrays: the reading of their opponents, and then the policy's inputs."""

from collections.abc import Sequence

import numpy as np

from jantaku.bots.master.network import Array, Weights, policy
from jantaku.bots.master.reading import Decision, read, reading_inputs
from jantaku.bots.master.rows import FACTS, ROW_INPUTS, Rows


class Features:
    """`rows`, and the arrays beside it, have an entry for each afterstate, in the order of decisions and actions."""

    def __init__(self, weights: Weights, decisions: Sequence[Decision]) -> None:
        self.decisions = decisions
        self.reading_inputs = reading_inputs(decisions)
        self.reading = read(weights, self.reading_inputs)
        written = Rows(len(decisions), self.reading.ravel())
        for decision in decisions:
            written.add(*decision)
        self.context = np.asarray(written.context.values, np.float32).reshape(len(decisions), -1)
        self.rows = np.asarray(written.inputs.values)[: written.inputs.at].astype(np.float32).reshape(-1, ROW_INPUTS)
        self.owners, self.slots, self.moves, self.given, self.shanten = np.asarray(written.facts).reshape(-1, FACTS).T
        self.deal_in_chances = np.asarray(written.deal_in_chances)
        self.deal_in_costs = np.asarray(written.deal_in_costs)

    def scales(self) -> Array:
        """By decision, the points in the stakes' unit."""
        return np.array([tracker.stakes[seat].scale for tracker, seat, _ in self.decisions])

    def policy_values(self, weights: Weights) -> Array:
        values: Array = policy(weights, self.rows, self.context, self.owners)
        return values

    def by_action(self, values: Array) -> tuple[Array, Array]:
        """By decision and place in `legal`: the best value among the action's afterstates, and which one has it.

        Where there is none they are minus infinity and -1.
        """
        shape = len(self.decisions), max(len(legal) for _, _, legal in self.decisions)
        places = self.owners * shape[1] + self.slots
        best, rows = np.full(np.prod(shape), -np.inf, values.dtype), np.full(np.prod(shape), -1)
        np.maximum.at(best, places, values)
        winners = np.flatnonzero(values == best[places])
        rows[places[winners]] = winners
        return best.reshape(shape), rows.reshape(shape)
