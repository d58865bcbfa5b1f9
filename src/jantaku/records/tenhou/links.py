"""Links to Tenhou's viewer, which carry a deal or a game as JSON after ``#json=``. NAGA takes them too."""

import json
import re
from urllib.parse import quote, unquote

import msgspec

from jantaku.records import unread
from jantaku.records.model import CUT_SHORT, Record, RecordError
from jantaku.records.stored_rules import StoredRules
from jantaku.records.tenhou import json_writer, site_rules
from jantaku.records.unpacking import TOO_DEEP, check_shape

MAX_LINKS = 5000
MAX_ESCAPES = 2_000_000  # a deal's link has about 400

_VIEWER = "https://tenhou.net/6/#json="
# A path that held a link has lost a slash, or on Windows has backslashes.
_START = re.compile(r"(?:https?:[/\\]+)?tenhou\.net[/\\]\d[/\\]?(?:\?[\w=&]{0,40})?(?:#|%23)json=", re.IGNORECASE)


def are_in(text: str) -> bool:
    """Words may come before the first link, but no record of another kind."""
    first = None if text[0] == "{" else _START.search(text, 0, 10_000)
    return first is not None and not re.search(r"\{|<\w+[\s>]", text[: first.start()])


def documents(text: str) -> str:
    """The JSON of each link, raw or percent-encoded, on a line of its own."""
    before, *parts = _START.split(text, MAX_LINKS + 1)
    if len(parts) > MAX_LINKS or text.count("%") > MAX_ESCAPES:
        raise RecordError(f"too large: a file has at most {MAX_LINKS:,} links and {MAX_ESCAPES:,} percent signs")
    _check_between(before)
    found = []
    for number, part in enumerate((unquote(part).strip() for part in parts), 1):
        check_shape(part.encode())
        try:
            end = json.JSONDecoder().raw_decode(part)[1]
        except RecursionError:
            raise RecordError(TOO_DEEP) from None
        except ValueError:
            raise RecordError(f"{CUT_SHORT} or damaged: the JSON in link {number} is not whole") from None
        _check_between(part[end:])
        found.append(part[:end])
    check_shape((lines := "\n".join(found)).encode())
    return lines


def _check_between(text: str) -> None:
    """A label or ``&ts=0`` may stand beside a link, but no game that would go unread."""
    if other := re.search(r"https?:[/\\]\S*", text):
        unread.refuse_link(other[0])
    if re.search(r"[{}]|%7[BD]", text, re.IGNORECASE):
        raise RecordError(f"some of the text is JSON, and does not follow {_VIEWER}")


def write(record: Record) -> bytes:
    """A link for each deal. The last has the standings, and each has the rules unless its label says them all."""
    whole = json_writer.document(record)
    common = {key: whole[key] for key in ("title", "name", "rule")}
    rules = record.rules
    labelled = site_rules.site_preset("tenhou", rules.players, min(rules.rounds, 2), rules.red_fives, rules.open_tanyao)
    is_labelled = rules.name == labelled.name and rules in site_rules.tenhou_eras(
        labelled, site_rules.SINCE_2011, record.final
    )
    extra = {} if is_labelled else {"jantaku_rules": StoredRules.briefly(rules)}
    deals = [common | {"log": [deal]} | extra for deal in whole["log"]]
    if "sc" in whole:
        deals[-1]["sc"] = whole["sc"]
    return "".join(f"{_VIEWER}{quote(msgspec.json.encode(deal), safe=',')}\n" for deal in deals).encode()
