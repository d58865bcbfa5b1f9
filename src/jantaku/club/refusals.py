"""Why a scoresheet refuses an entry. Each reason has a key, by which pages translate it."""

REASONS = {
    "over": "the game is over",
    "time": "time was called, and the last deal has been played",
    "no-seat": "there is no seat {value}: seats run from 0 to {last}",
    "named-twice": "seat {seat} is named twice",
    "no-line": "there is no line {value} to correct",
    "nothing-to-undo": "there is nothing to undo",
    "full": "a scoresheet takes at most {most} changes",
    "unfinished": "a deal is under way: enter its result, or take back its riichi and dead hands",
    "riichi-twice": "seat {seat} is already in riichi",
    "dead-twice": "the hand of seat {seat} is already dead",
    "not-marked": "seat {seat} has no such mark to take back",
    "riichi-points": "under these rules riichi needs 1,000 points, and seat {seat} has fewer",
    "riichi-noten": "seat {seat} is in riichi, so is tenpai; if not, it is a chombo",
    "riichi-open": "seat {seat} is in riichi, so has no called set for anyone to be liable for",
    "no-riichi-to-void": "seat {seat} did not declare riichi, so no riichi discard was won on",
    "all-riichi": "four riichi abort the deal, unless the fourth one's discard is won on",
    "not-all-riichi": "that draw needs all four players in riichi",
    "dead-riichi": "seat {seat} has a dead hand, which cannot declare riichi",
    "dead-wins": "seat {seat} has a dead hand, which cannot win",
    "dead-tenpai": "seat {seat} has a dead hand, which is never tenpai",
    "no-winner": "a ron needs a winner",
    "own-discard": "seat {seat} cannot win on their own discard",
    "head-bump": "under these rules only the nearest claimant wins, who is seat {seat}",
    "triple-ron": "under these rules three claims on one tile abort the deal",
    "no-abort": "these rules have no such abortive draw",
    "no-nagashi": "these rules have no nagashi mangan",
    "nagashi-noten": "under these rules nagashi mangan needs a ready hand, and seat {seat} is noten",
    "no-chombo": "these rules have no chombo: give a penalty, or choose rules that have one",
    "winner-fouled": "seat {seat} cannot both win and commit a chombo",
    "penalty-points": "a penalty is in hundreds of points, from 100 to {most}",
    "han": "a win has from 1 to {most} han",
    "two-han": "with {counters} counters a win needs two han from yaku",
    "fu-needed": "below 5 han the fu are needed",
    "fu": "there is no {fu} fu: fu are 20, 25, or a multiple of 10 up to 170",
    "fu-20-ron": "20 fu is pinfu by self-draw: a ron has at least 25",
    "fu-20": "20 fu is pinfu with a closed self-draw, which is at least 2 han",
    "fu-25": "25 fu is seven pairs, which is at least 2 han, and 3 by self-draw",
    "fu-110": "1 han 110 fu needs a ron, and a double-wind pair that is worth 4 fu",
    "fu-120": "over 110 fu needs three kans and a further triplet yaku, which is at least 4 han",
    "fu-150": "over 140 fu needs four kans, which is a yakuman",
    "yakuman": "under these rules a hand is worth from 1 to {most} yakuman",
    "liable-winner": "seat {seat} cannot be liable for their own hand",
    "liable-for": "under these rules that hand brings no liability",
    "liable-value": "that liability needs a hand worth at least {least} yakuman",
}


class EntryError(ValueError):
    """What was entered cannot happen, and the sheet is unchanged.

    `reason` is a key for the cause. After a correction, `line` is the later line that it would make impossible.
    """

    def __init__(self, reason: str, **details: int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details  # the message's values
        self.line: int | None = None

    def __str__(self) -> str:
        message = REASONS[self.reason].format(**self.details)
        return message if self.line is None else f"line {self.line} could not then have happened: {message}"
