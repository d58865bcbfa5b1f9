"""Rules as they are written into a file, so that they mean the same to every later release."""

from functools import lru_cache

import msgspec
from msgspec import Struct

from jantaku.records.model import NewerRecord, RecordError
from jantaku.rules import Rules, RulesError
from jantaku.rules.presets import PRESETS

Options = dict[str, bool | int | str | tuple[int, ...]]
_DEFAULTS = Rules().options()


class StoredRules(Struct):
    """Every option is stored, so the preset is only a label, and correcting it changes no old game."""

    preset: str
    options: Options

    @classmethod
    def of(cls, rules: Rules) -> "StoredRules":
        return cls(rules.name, rules.options())

    @classmethod
    def briefly(cls, rules: Rules) -> "StoredRules":
        """Without the options that have their defaults, which never change."""
        return cls(rules.name, {name: value for name, value in rules.options().items() if value != _DEFAULTS[name]})

    def rules(self) -> Rules:
        """An option that was added after the file was written has its default, which is how games went before it."""
        return _rules(self.preset, msgspec.json.encode(self.options))


@lru_cache  # a folder of records has the same rules over and over; as JSON, since True == 1
def _rules(label: str, text: bytes) -> Rules:
    options = msgspec.json.decode(text, type=Options)
    if unknown := sorted((options.keys() - _DEFAULTS.keys()) | ({label} - PRESETS.keys())):
        raise NewerRecord(f"its rules name {unknown[0]!r:.60}, which this Jantaku lacks: a newer one may read it")
    preset = Rules.preset(label)
    changes = {name: value for name, value in (_DEFAULTS | options).items() if value != getattr(preset, name)}
    try:
        return preset.replace(**changes) if changes else preset
    except RulesError as error:
        raise RecordError(f"its rules are unusable: {error!s:.200}") from None
