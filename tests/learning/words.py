"""Finds the glossary's terms in a text, as `web/glossary/terms.js` does."""

import json
import re
from functools import cache

from jantaku.server.pages import WEB

LANGUAGES = ("en", "zh", "ja")
GLOSSARY = json.loads((WEB / "glossary" / "terms.json").read_bytes())


def strings(language, *areas):
    files = [WEB / "strings" / language / f"{area}.json" for area in areas]
    return {key: text for file in files for key, text in json.loads(file.read_bytes()).items()}


@cache
def _patterns(language):
    names = strings(language, "terms")
    words = [(term["id"], term["words"][language]) for term in GLOSSARY["terms"]]
    words += [(id, names[f"yaku.{id}"] + "(?!牌)") for id in GLOSSARY["yaku"]]
    return [(id, re.compile(rf"\b(?:{one})\b" if language == "en" else one, re.IGNORECASE)) for id, one in words]


def split_terms(text, language):
    """The ids of the terms that a text uses, and what is left of it without them."""
    matches = [
        (found.start(), -found.end(), nth, id)
        for nth, (id, pattern) in enumerate(_patterns(language))
        for found in pattern.finditer(text)
    ]
    ids, rest, done = [], [], 0
    for start, end, _, id in sorted(matches):
        if start >= done:
            ids.append(id)
            rest.append(text[done:start])
            done = -end
    return ids, " ".join([*rest, text[done:]])
