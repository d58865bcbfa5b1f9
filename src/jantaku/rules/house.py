"""Rules files: TOML that names a preset, and gives options that replace its own."""

import json
import tomllib

from jantaku.rules.options import OPTIONS, Rules
from jantaku.rules.presets import TITLES, UNCONFIRMED
from jantaku.rules.validation import RulesError, choices_of

VERSION = 1
MAX_CHARACTERS = 20_000  # every option, each with a line of comment, takes a third of this
MAX_BRACKETS = 100  # the parser recurses at each, and real files have a handful
MAX_DOTS = 100  # in one line: each dot of a key nests a table
_ADDED = {name: option.default for name, option in OPTIONS.items() if "added" in option.metadata}
_SAMPLE_LINES = 'preset = "wrc", kuikae = true and start_points = 25000'


def parse_rules(text: str) -> Rules:
    """Reads the text of a rules file."""
    if len(text) > MAX_CHARACTERS or text.count("[") + text.count("{") > MAX_BRACKETS:
        raise RulesError(f"house rules take at most {MAX_CHARACTERS} characters and {MAX_BRACKETS} brackets")
    if any(line.count(".") > MAX_DOTS and not line.lstrip().startswith("#") for line in text.split("\n")):
        raise RulesError(f"house rules have no dotted keys: write lines like {_SAMPLE_LINES}")
    try:
        entries = tomllib.loads(text.replace("\xa0", " ").replace("\u3000", " "))  # pasted, or typed in Japanese
    except ValueError as error:
        raise RulesError(f"house rules must be TOML, with lines like {_SAMPLE_LINES}: {error}") from None
    options = {key.strip().lower(): value for key, value in entries.items()}
    if len(options) != len(entries):
        raise RulesError("an option is given twice, in different letter case")
    _check_version(options.pop("version", 1))
    preset = options.pop("preset", None)
    if not isinstance(preset, str):
        raise RulesError('house rules must name the rules that they change, like preset = "ema2008"')
    if options.keys() == OPTIONS.keys() - _ADDED.keys():
        options |= _ADDED  # the first release wrote this, and meant it to lean on no preset
    return Rules.preset(preset, **options)


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise RulesError(f"version is that of the file's format: write version = {VERSION}, or leave it out")
    if version > VERSION:
        raise RulesError(f"these rules are version {version}, and this Jantaku reads version {VERSION}: upgrade it")


def format_rules(rules: Rules) -> str:
    """The text of a rules file that states and explains every option."""
    changed = rules.changes()
    title = TITLES[rules.name] + ", with changes" * bool(changed)
    entries = [f'# {title}\nversion = {VERSION}\npreset = "{rules.name}"\n']
    for name, value in rules.options().items():
        choices = ", ".join(map(json.dumps, choices_of(OPTIONS[name])))
        mark = "; changed" if name in changed else "; unconfirmed" * (name in UNCONFIRMED[rules.name])
        notes = f" ({choices})" * bool(choices) + mark
        entries.append(f"# {OPTIONS[name].metadata['meaning']}{notes}\n{name} = {json.dumps(value)}\n")
    return "\n".join(entries)
