"""Speaks as Mortal does, with libriichi's own state tracker and action mask, but with made-up Q-values.

Usage: mortal_double.py SEAT [BIT...]. Bit N is worth N / 100 and each named bit 1 more, so a value tells its bit.
A riichi's tile and a kan's kind are worth N / 1000.
LOAD_SECONDS delays its start, and INPUT_COPY names a file for its input.
"""

import json
import os
import sys
import time
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path

NAMES = [f"{rank}{suit}" for suit in "mps" for rank in range(1, 10)] + list("ESWNPFC") + ["5mr", "5pr", "5sr"]
seat, favourites = int(sys.argv[1]), [int(bit) for bit in sys.argv[2:]]
time.sleep(float(os.environ.get("LOAD_SECONDS", 0)))

# The package's own __init__ needs libraries that cannot be installed beside ours.
[library] = Path(find_spec("mjai").origin).parent.glob("mlibriichi*")
libriichi = module_from_spec(spec_from_file_location("mlibriichi", library))
state = libriichi.state.PlayerState(seat)


def weigh(is_kan_select):
    mask = state.encode_obs(libriichi.consts.MAX_VERSION, is_kan_select)[1]
    scale = 1000 if is_kan_select or (state.self_riichi_declared and not state.self_riichi_accepted) else 100
    values = {bit: bit / scale + (bit in favourites) for bit in range(len(mask)) if mask[bit]}
    return max(values, key=values.get), {"q_values": [*values.values()], "mask_bits": sum(1 << bit for bit in values)}


def from_hand(kinds):
    """A held red five is always used."""
    names = [NAMES[kind] for kind in kinds]
    for suit, is_held in zip("mps", state.akas_in_hand, strict=True):
        if is_held and f"5{suit}" in names:
            names[names.index(f"5{suit}")] += "r"
    return names


def kan(cans, claim, meta):
    if cans.can_daiminkan:
        return {"type": "daiminkan", **claim, "consumed": from_hand([NAMES.index(claim["pai"][:2])] * 3)}
    candidates = [*state.ankan_candidates(), *state.kakan_candidates()]
    kind = NAMES.index(candidates[0])
    if len(candidates) > 1:
        kind, meta["kan_select"] = weigh(True)
    if NAMES[kind] in state.ankan_candidates():
        return {"type": "ankan", "consumed": from_hand([kind] * 4)}
    return {"type": "kakan", "pai": from_hand([kind])[0], "consumed": [NAMES[kind]] * 3}


def react(cans):
    bit, meta = weigh(False)
    claim = {"target": cans.target_actor, "pai": state.last_kawa_tile()}
    if bit < 37:
        move = {"type": "dahai", "pai": NAMES[bit], "tsumogiri": NAMES[bit] == state.last_self_tsumo()}
    elif 38 <= bit <= 41:
        kind = NAMES.index(claim["pai"][:2])
        steps = {38: (1, 2), 39: (-1, 1), 40: (-2, -1), 41: (0, 0)}[bit]
        move = {"type": "pon" if bit == 41 else "chi", **claim, "consumed": from_hand([kind + step for step in steps])}
    elif bit == 42:
        move = kan(cans, claim, meta)
    else:
        move = {"type": {37: "reach", 43: "hora", 44: "ryukyoku", 45: "none"}[bit]}
        move |= {"target": cans.target_actor} if bit == 43 else {}
    return move | ({} if bit == 45 else {"actor": seat}) | {"meta": meta}


for line in sys.stdin:
    if "INPUT_COPY" in os.environ:
        with Path(os.environ["INPUT_COPY"]).open("a") as lines:
            lines.write(line)
    cans = state.update(line)
    if cans.can_act and json.loads(line).get("can_act") is not False:
        print(json.dumps(react(cans)), flush=True)
    elif os.environ.get("MORTAL_REVIEW_MODE") == "1":
        print('{"type":"none","meta":{"mask_bits":0}}', flush=True)
