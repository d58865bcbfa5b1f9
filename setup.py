"""Compiles the engine with mypyc, and installs it uncompiled where that cannot be done."""

import gc
import os
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

# Only the hot paths. Rules, actions, events and results stay ordinary classes, which pickle and keep their docstrings.
# They make one library, whose parts compile side by side. Calls are inlined only within a part.
# No two modules of a part may have one file name.
PARTS = {
    "engine": [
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
        "encoding/numbering.py",
        "encoding/encoder.py",
        "env/rows.py",
        "game/choices.py",
        "game/deal.py",
        "game/endings.py",
        "game/player.py",
        "game/stacking.py",
        "game/table.py",
    ],
    "bots": [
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
    ],
    "master": [
        "bots/master/afterstate.py",
        "bots/master/aims.py",
        "bots/master/book.py",
        "bots/master/clues.py",
        "bots/master/completions.py",
        "bots/master/defence.py",
        "bots/master/figures.py",
        "bots/master/inputs.py",
        "bots/master/rows.py",
        "bots/master/situation.py",
        "bots/master/speed.py",
        "bots/master/stakes.py",
        "bots/master/tracker.py",
        "bots/master/waits.py",
        "bots/master/wins.py",
    ],
    "records": [
        "records/compare.py",
        "records/mjai/decoder.py",
        "records/mjai/lines.py",
        "records/moves.py",
        "records/replay.py",
    ],
}
# The other parts spend their time in the engine and in Python, so more would only slow the install.
OPTIMISATION = {"engine": "-O2", "master": "-O2", "bots": "-O1", "records": "-O1"}
LIBRARY = "jantaku._engine"

# A module's top level runs once, and is so long that optimising it would take much of the build.
TOP_LEVEL = re.compile(r"^(?=char CPyDef_\w+__top_level__\(void\) {)", re.MULTILINE)
UNOPTIMISED = '#if __clang__\n__attribute__((optnone))\n#elif __GNUC__\n__attribute__((optimize("O0")))\n#endif\n'
# These only pass values between Python and the compiled code. Marked cold, they get no copy of what they call.
WRAPPER = re.compile(
    r"^(?=PyObject \*CPyPy_.*{$|(int CPyExec|PyObject \*CPyInit).*\)$|\w+\(.*closure\)$)", re.MULTILINE
)
COLD = "#if __GNUC__\n__attribute__((cold))\n#endif\n"
PACKAGE_LOADER = re.compile(r"^PyMODINIT_FUNC PyInit___init__.*", re.MULTILINE)  # in every loader, and used by none


def module_names(part: str) -> list[str]:
    return ["jantaku." + path.removesuffix(".py").replace("/", ".") for path in PARTS[part]]


def part_of(source: Path) -> str:
    """The part that a generated C file belongs to. The one that is no module's has mypyc's runtime."""
    module = source.stem.removeprefix("__native_").replace("___", ".")
    return next((part for part in PARTS if module in module_names(part)), "engine")


class BuildOrInterpret(build_ext):
    def flags(self, extension, optimisation: str) -> list[str]:
        # Looking for warnings in generated code is slow, and a new compiler's would fail the build.
        extra = [optimisation, "-Wno-all", "-w"] if self.compiler.compiler_type == "unix" else []
        return [*extension.extra_compile_args, *extra]

    def build_extensions(self) -> None:
        """Each module has a small extension too, which loads the library."""
        (library,) = (extension for extension in self.extensions if extension.name.startswith(LIBRARY))
        files = {Path(source): Path(source).read_text("utf-8") for source in library.sources}
        # mypyc declares the optional pieces of its runtime only in the file that defines them.
        pieces = re.findall(r"<(\w+_extra_ops|vecs/\w+)\.c>", "".join(files.values()))
        headers = [f"#include <{name}.h>\n" for name in pieces]

        def compile_part(part: str) -> list[str]:
            code = "".join([*headers, *(text for file, text in files.items() if part_of(file) == part)])
            source = Path("build/jantaku", f"{part}.c")  # beside the headers
            source.write_text(WRAPPER.sub(COLD, TOP_LEVEL.sub(UNOPTIMISED, code)), "utf-8")
            flags = self.flags(library, OPTIMISATION[part])
            return self.compiler.compile([str(source)], self.build_temp, [], library.include_dirs, extra_postargs=flags)

        def build_loaders(part: str) -> None:
            """Python looks for one function in each, so a part's modules can have copies of one file."""
            first, *rest = (self.ext_map[name] for name in module_names(part))
            code = "".join(Path(loader.sources[0]).read_text("utf-8") for loader in (first, *rest))
            source = Path("build/jantaku", f"{part}_loaders.c")
            source.write_text(PACKAGE_LOADER.sub("", code), "utf-8")
            first.sources, first.extra_compile_args = [str(source)], self.flags(first, "-O0")
            self.build_extension(first)
            for loader in rest:
                copy = Path(self.get_ext_fullpath(loader.name))
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(self.get_ext_fullpath(first.name), copy)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            parts = pool.map(compile_part, PARTS)
            loaders = pool.map(build_loaders, PARTS)
            library.extra_objects = [file for files in parts for file in files]
            list(loaders)
        library.sources = []
        self.build_extension(library)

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

    paths = [f"src/jantaku/{module}" for name in PARTS for module in PARTS[name]]
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports", "--no-site-packages"]
    # Separate libraries would build side by side too, but mypyc then checks every attribute and inlines no method.
    return mypycify([*flags, *paths], debug_level="0", group_name=LIBRARY, multi_file=True, include_runtime_files=True)


# A build folder that is kept would put an earlier build's modules into the wheel.
with TemporaryDirectory() as folder:
    setup(ext_modules=extensions(), cmdclass={"build_ext": BuildOrInterpret}, options={"build": {"build_base": folder}})
gc.freeze()  # or Python spends seconds collecting what mypy left, only to exit
