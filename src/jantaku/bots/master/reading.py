"""Reads the opponents: who is ready, on what, for how much, and which unseen tiles they hold."""

from typing import NamedTuple

import numpy as np

from jantaku.bots.master import observation
from jantaku.bots.master.network import Weights, read_opponents
from jantaku.bots.master.observation import Observations
from jantaku.bots.master.shapes import IN_PLAY, IS_HONOUR, KIND, Array
from jantaku.scoring.payments import MANGAN
from jantaku.tiles.kinds import KINDS

SUIT_SCALE = np.float32(1 / 16)  # a suit's inputs are bytes, which are cheap to keep
_ONE = np.uint8(16)
_LOW_SIDE = KIND[~IS_HONOUR & (KIND % 9 < 6)]  # kinds that complete a ryanmen from below; each has a suji 3 above


class ReadingInputs(NamedTuple):
    """Each has a row for each opponent of each decision."""

    suits: Array
    opponents: Array
    may_win: Array  # by kind: not certain to be safe


class Reading(NamedTuple):
    """By decision and opponent, and some by kind."""

    ready: Array  # to win on a discard
    base: Array  # points of that win
    waits: Array  # if they are ready
    live: Array  # by decision and kind only: the unseen copies, weighted by their chance to be in the wall


def sigmoid(logits: Array) -> Array:
    chances: Array = 0.5 + 0.5 * np.tanh(logits / 2)
    return chances


def reading_inputs(seen: Observations) -> ReadingInputs:
    plane, level, changes = seen.opponents_plane, seen.opponents_level, seen.hand_changes
    unseen, order = seen.unseen[:, None], plane("order")
    passed = seen.discarded_at[:, None] > changes[..., observation.CHANGED_AT, None]
    safe = (order > 0) | passed
    melded = plane("meld_1") + plane("meld_2") + plane("meld_3") + plane("meld_4")
    ryanmen = np.zeros(order.shape, np.uint8)
    ways = unseen[..., _LOW_SIDE + 1] * unseen[..., _LOW_SIDE + 2] * ~(safe[..., _LOW_SIDE] | safe[..., _LOW_SIDE + 3])
    ryanmen[..., _LOW_SIDE] = ways
    ryanmen[..., _LOW_SIDE + 3] += ways

    channels = [
        passed * _ONE,
        (order > 0) * _ONE,
        plane("from_hand") * _ONE,
        np.minimum(order, 24),
        (np.uint8(8) - np.minimum(order, 8)) * (order > 0) * np.uint8(2),  # early discards
        plane("recent_1") * _ONE + plane("recent_2") * np.uint8(8) + plane("recent_3") * np.uint8(4),
        plane("riichi_tile") * _ONE,
        (changes[..., observation.LAST_TEDASHI, None] == KIND.astype(np.uint8)) * _ONE,
        melded * np.uint8(8),
        unseen * np.uint8(5),
        np.minimum(seen.plane("dora"), 2)[:, None] * _ONE,
        seen.yakuhai[:, 1:] * _ONE,
        ryanmen,
    ]
    size = seen.size * (seen.players - 1)
    padded = np.zeros((seen.size, seen.players - 1, len(channels), 36), np.uint8)
    for nth, channel in enumerate(channels):
        padded[:, :, nth, :KINDS] = channel
    padded[:, :, 0, KINDS:] = 2 * _ONE  # tells the honours from a suit
    suits = padded.reshape(size, -1, 4, 9).transpose(0, 2, 1, 3).reshape(size, 4, -1)

    riichi, melds, discards = level("riichi"), level("meld_count"), level("discard_count")
    other_riichi = (riichi.sum(1) + seen.level("me.riichi"))[:, None] - riichi
    numbers = [
        riichi,
        level("ippatsu"),
        *[melds > calls for calls in range(4)],
        plane("ankan").any(2),
        level("meld_dora") / 2,
        level("norths") / 2,
        ((melded > 2) * seen.yakuhai[:, 1:]).sum(2),
        discards / 10,
        np.minimum(discards, 6) / 6,
        np.minimum(changes[..., observation.TSUMOGIRI_RUN], 6) / 3,
        changes[..., observation.TEDASHI_COUNT] / 6,
        seen.winds[:, 1:] == 0,
        other_riichi > 0,
        level("place") / 4,
        *[each[:, None] for each in (seen.level("tiles_left") / 70, seen.level("progress") / 8, *seen.rules.T)],
    ]
    opponents = np.empty((seen.size, seen.players - 1, len(numbers)), np.float32)
    for nth, number in enumerate(numbers):
        opponents[..., nth] = number
    # A hand that is not in riichi may have let a tile pass by choice.
    may_win = (order == 0) & ~(passed & (riichi > 0)[..., None]) & IN_PLAY[seen.players]
    return ReadingInputs(suits, opponents.reshape(size, -1), may_win.reshape(size, KINDS))


def read(weights: Weights, seen: Observations, inputs: ReadingInputs) -> Reading:
    ready, value, waits, held = read_opponents(weights, inputs.suits * SUIT_SCALE, inputs.opponents)
    by_opponent = (seen.size, seen.players - 1)
    unseen = seen.unseen.astype(np.float32)
    live = unseen * np.maximum(1 - sigmoid(held).reshape(*by_opponent, KINDS).sum(1), 0.05)
    return Reading(
        sigmoid(ready).reshape(by_opponent),
        (MANGAN * value.clip(0.12, 4)).reshape(by_opponent),
        (sigmoid(waits) * inputs.may_win).reshape(*by_opponent, KINDS),
        live * (unseen.sum(1) / live.sum(1))[:, None],
    )
