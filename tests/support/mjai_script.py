"""An MJAI bot that discards what it draws, and misbehaves on request. It needs only Python's own library.

Usage: mjai_script.py SEAT MANNER [FILE]. With FILE it misbehaves just once, and makes that file as it does;
in the manners `notes` and `mortal` it appends what it is sent to FILE.
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

seat, manner = int(sys.argv[1]), sys.argv[2]
file = Path(sys.argv[3]) if sys.argv[3:] else None
if hasattr(signal, "SIGPIPE"):
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # a host that is killed must not cause a traceback of ours


def is_due():
    try:
        return not file or not file.touch(exist_ok=False)
    except FileExistsError:
        return False


def misbehave(move):
    if manner == "crash":
        sys.exit(3)
    if manner == "stall":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
        print("stalling", file=sys.stderr, flush=True)
        time.sleep(300)
    if manner == "kill-worker":
        os.kill(os.getppid(), signal.SIGKILL)
    if manner == "flood":
        while True:
            sys.stdout.write("x" * 65536)
    return {
        "garbage": "thinking...",
        "nested": "[" * 100_000,
        "pass": '{"type": "none"}',
        "win": json.dumps({"type": "hora", "actor": seat, "target": seat}),
        "riichi": json.dumps({"type": "reach", "actor": seat}),
        "no-tile": json.dumps(move | {"pai": "0x"}),
        "other-seat": json.dumps(move | {"actor": seat + 1}),
    }.get(manner, json.dumps(move))


draws = 0
for line in sys.stdin:
    last = json.loads(line)
    last = last[-1] if isinstance(last, list) else last
    is_turn = last["type"] == "tsumo" and last["actor"] == seat
    draws += is_turn
    move = {"type": "dahai", "actor": seat, "pai": last["pai"], "tsumogiri": True} if is_turn else {"type": "none"}
    reply = json.dumps(move)
    if manner in ("notes", "mortal") and file:
        with file.open("a") as notes:
            notes.write(line)
    elif is_turn and draws >= 2 and is_due():
        reply = misbehave(move)
    if manner == "mortal" and last["type"] == "dahai" and last["actor"] == (seat - 1) % 4:
        # As if its own rules allowed a call that the host's do not.
        print(json.dumps({"type": "chi", "actor": seat, "target": last["actor"], "pai": "?"}), flush=True)
    if manner != "mortal" or "possible_actions" in last:
        print(reply, flush=True)
