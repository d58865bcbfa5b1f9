"""Players' names, as people type them."""

import re
import unicodedata

MAX_NAME = 40  # characters, in a club
_JOINERS = "\u200c\u200d"  # invisible, but part of emoji and of Persian
_CJK = "[\u3005-\u30ff\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\U00020000-\U0003ffff]"
_SPACE_IN_CJK = re.compile(f"(?<={_CJK}) (?={_CJK})")


def tidy_name(typed: str) -> str:
    """On one line, with a plain apostrophe for a phone's curly one, and nothing unseen that could reorder text."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).replace("’", "'").split())
    visible = (one for one in spaced if unicodedata.category(one) not in ("Cc", "Cf", "Cs") or one in _JOINERS)
    return " ".join("".join(visible).split()).strip(_JOINERS + " ")


def spelling(name: str) -> str:
    """The name without its case and width. No two members of a club share one."""
    return unicodedata.normalize("NFKC", tidy_name(name)).casefold()


def name_key(name: str) -> str:
    """Equal for names that differ only in case, in width, or in a space that Chinese or Japanese may leave out."""
    return _SPACE_IN_CJK.sub("", spelling(name))
