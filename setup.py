"""Compiles the engine with mypyc, and installs it uncompiled where that cannot be done."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

# Only the hot paths. Rules, actions, events and results stay ordinary classes, which pickle
# and keep their docstrings.
COMPILED = [
    "tiles/given.py",
    "tiles/kinds.py",
    "shape/distance.py",
    "shape/hand.py",
    "shape/readings.py",
    "scoring/checks.py",
    "scoring/copies.py",
    "scoring/fu.py",
    "scoring/patterns.py",
    "scoring/payments.py",
    "scoring/scorer.py",
    "scoring/sets.py",
    "scoring/win.py",
    "scoring/yaku.py",
    "analysis/aims.py",
    "analysis/efficiency.py",
    "analysis/safety.py",
    "bots/danger.py",
    "bots/expert/features.py",
    "bots/expert/judgement.py",
    "bots/expert/models.py",
    "bots/expert/opponents.py",
    "bots/expert/outlook.py",
    "bots/expert/placement.py",
    "bots/expert/plans.py",
    "bots/expert/race.py",
    "bots/expert/scene.py",
    "bots/expert/search.py",
    "bots/expert/stakes.py",
    "bots/expert/style.py",
    "bots/expert/supply.py",
    "bots/expert/waits.py",
    "encoding/numbering.py",
    "encoding/encoder.py",
    "env/rows.py",
    "game/choices.py",
    "game/deal.py",
    "game/endings.py",
    "game/player.py",
    "game/stacking.py",
    "game/table.py",
    "records/compare.py",
    "records/mjai/decoder.py",
    "records/replay.py",
]


class BuildOrInterpret(build_ext):
    def build_extension(self, extension) -> None:
        if self.compiler.compiler_type == "unix":
            # Functions that the library does not export can be inlined.
            extension.extra_compile_args = [*extension.extra_compile_args, "-fvisibility=hidden"]
        super().build_extension(extension)

    def run(self) -> None:
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError, OSError) as error:
            # The modules share one library, so a part of them is of no use.
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions.clear()
            print(f"Jantaku will run interpreted: the C compiler failed ({error})", file=sys.stderr)


def extensions() -> list:
    # Not for an editable install, which would go on running stale compiled code after an edit.
    if os.environ.get("JANTAKU_INTERPRETED") or not {"bdist_wheel", "build_ext"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    paths = [f"src/jantaku/{module}" for module in COMPILED]
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    return mypycify([*flags, *paths], opt_level="3", debug_level="0", group_name="jantaku._engine")


# A build folder that is kept would put an earlier build's modules into the wheel.
with TemporaryDirectory() as folder:
    setup(ext_modules=extensions(), cmdclass={"build_ext": BuildOrInterpret}, options={"build": {"build_base": folder}})
