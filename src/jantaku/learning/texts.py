"""The pages' own strings, so that the commands and the pages say the same."""

import json
from functools import cache

from jantaku.review.words import WEB


def text(key: str, language: str = "en", /, **values: object) -> str:
    """Where `count` is 1, ``KEY.one`` is used if the language has it."""
    strings = _strings(language)
    return (strings.get(f"{key}.one" if values.get("count") == 1 else key) or strings[key]).format_map(values)


@cache
def _strings(language: str) -> dict[str, str]:
    files = [WEB / "strings" / language / f"{area}.json" for area in ("terms", "coach", "practice")]
    return {key: text for file in files for key, text in json.loads(file.read_bytes()).items()}
