"""Files and links that players hold and that Jantaku cannot read, each with what to do instead."""

import re

from jantaku.records.model import RecordError

_AS_TENHOU = "save the game as Tenhou JSON or as tenhou.net/6 links, as for NAGA or Mortal, and open that"
_SOUL = f"use a log downloader to {_AS_TENHOU}"
_REPORT = "save the report's JSON, whose address is the page's with .json for .html, and open that"
_LINK = "this is a link{}, and Jantaku downloads nothing: {}"

# The first that matches names the file.
_LINKS = {
    r"tenhou\.net\S*[?&]log=": _LINK.format(
        " to a game on Tenhou", "save its .mjlog file from https://tenhou.net/0/log/?ID, and open that"
    ),
    r"[?&]paipu=": _LINK.format(" to a game on Mahjong Soul", _SOUL),
    r"mjai\.ekyu\.moe": _LINK.format(" to a Mortal report", _REPORT),
    r"\A\W*https?:[/\\]": _LINK.format("", "save the game as a file, and open that"),
}
_FILES = {
    r"RecordNewRound|ActionNewRound|\.lq\.|\"(tiles0|liqibang)\"": f"this is Mahjong Soul's own format: {_SOUL}",
    r"\"hand(Event)?Record\"": f"this is Riichi City's own format: use a converter to {_AS_TENHOU}",
    r"(?i:\A<(!doctype )?html)(?s:.*)mjai-reviewer": f"this is the web page of a Mortal report: {_REPORT}",
}


def refuse_link(text: str) -> None:
    """For a link that does not hold its game."""
    _refuse(text[:2000], _LINKS)


def refuse_known_format(text: str) -> None:
    _refuse(text, _FILES)


def _refuse(text: str, causes: dict[str, str]) -> None:
    for pattern, cause in causes.items():
        if re.search(pattern, text):
            raise RecordError(cause)
