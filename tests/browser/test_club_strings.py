from typing import get_args

from jantaku.club.events import refusals
from jantaku.club.log import DeskKind, SheetKind
from jantaku.club.refusals import REASONS
from jantaku.club.seating import pasted
from jantaku.club.spreadsheet.refusals import PROBLEMS
from jantaku.scoring.result import Reason
from tests.browser.test_strings import slots


def test_every_refusal_has_a_string():
    assert {f"error.entry-{reason}" for reason in REASONS} <= slots("en", "sheet").keys()
    assert {f"error.csv-{reason}" for reason in PROBLEMS} <= slots("en", "club").keys()
    assert {f"log.{kind}" for kind in get_args(SheetKind) + get_args(DeskKind)} <= slots("en", "sheet").keys()
    assert {f"error.event-{reason}" for reason in refusals.REASONS} <= slots("en", "event").keys()
    assert {f"error.plan-{reason}" for reason in pasted.REASONS} <= slots("en", "event").keys()
    translated = set(get_args(Reason)) - {"impossible"}
    assert {f"fault.{reason}" for reason in translated} <= slots("en", "calculator").keys()
