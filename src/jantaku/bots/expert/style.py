"""Where the expert's sums are rough, a factor corrects them. `tools/fit/tuning` finds the factors by play."""

from dataclasses import dataclass


@dataclass
class Style:
    # Calls
    first_call: float = 1.2  # scales the worth of a hand that a call has just opened
    next_call: float = 1.07

    # Defence
    caution: float = 1.2  # scales what a deal-in now would cost
    soon: float = 0.51  # the weight of a threat that may have come by the time that a tile is thrown
    needed: float = 0.57  # folding, the chance that one more safe tile is needed
    folding: float = 0.59  # scales the cost of having to fold later
    dangerous_share: float = 0.5  # the share of draws that could deal in to a ready hand

    # Spare tiles
    promise: float = 0.025  # the share of a hand's worth in each point of a spare tile's promise
    honour_promise: float = 0.4  # those points, for each unseen copy of a valued honour

    # The search
    improving: float = 1.17  # it skips draws that only widen a hand, so steps come this much faster
    backward: float = 0.71  # scales the worth of a hand that steps away from ready

    # Plans
    guess: float = 0.52  # a plan's worth is trusted this far beside a search's
    pace: float = 0.77  # brings a plan's steps into line with a search's
    second_plan: float = 0.42  # the weight of each further way to finish, beside the one before
    setback: float = 0.56  # a discard that sets a plan back leaves more useful tiles, which flatters it

    # Each plan's worth, beside that of a hand with a valued triplet
    riichi: float = 0.82
    simples: float = 0.74
    flush: float = 0.69
    triplets: float = 0.87
    pairs: float = 0.81
    honour_pair: float = 0.64  # it waits for the third
