"""Rules as they are written into a file, so that they mean the same to every later release."""

from msgspec import Struct

from jantaku.records.model import RecordError
from jantaku.rules import Rules, RulesError
from jantaku.rules.presets import PRESETS

_DEFAULTS = Rules().options()


class StoredRules(Struct):
    """Every option is stored, so the preset is only a label, and correcting it changes no old game."""

    preset: str
    options: dict[str, bool | int | str | tuple[int, ...]]

    @classmethod
    def of(cls, rules: Rules) -> "StoredRules":
        return cls(rules.name, rules.options())

    @classmethod
    def briefly(cls, rules: Rules) -> "StoredRules":
        """Without the options that have their defaults, which never change."""
        return cls(rules.name, {name: value for name, value in rules.options().items() if value != _DEFAULTS[name]})

    def rules(self) -> Rules:
        """An option that was added after the file was written has its default, which is how games went before it."""
        if unknown := sorted((self.options.keys() - _DEFAULTS.keys()) | ({self.preset} - PRESETS.keys())):
            raise RecordError(f"its rules name {unknown[0]!r:.60}, which this Jantaku lacks: a newer one may read it")
        preset = Rules.preset(self.preset)
        changes = {name: value for name, value in (_DEFAULTS | self.options).items() if value != getattr(preset, name)}
        try:
            return preset.replace(**changes) if changes else preset
        except RulesError as error:
            raise RecordError(f"its rules are unusable: {error!s:.200}") from None
