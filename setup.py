"""Compiles the rules, parsers and odds with mypyc where a C compiler works.

Anywhere else, and for editable installs, the same files run as plain Python. SALVO_PURE=1 asks
for that outright.
"""

import os
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup

COMPILED = [
    "core/*.py",
    "battletech/**/*.py",
    "mmcams/*.py",
    "powersuit/**/*.py",
    "bots/**/*.py",
    "formats/mtf.py",
    "formats/board.py",
    "lab/arena.py",
    "lab/tally.py",
    "referee/*/attack_setup.py",
    "referee/*/weapon_choice.py",
    "reports/battletech/facts.py",
]
# Compiling erases the annotations that files are checked against, and errors cross processes.
PLAIN = {"__init__.py", "schema.py", "situation.py", "errors.py"}


def compiler_works():
    """Build an empty extension, which needs both a compiler and Python's headers."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        probe = Distribution({"ext_modules": [Extension("probe", [str(source)])]})
        build = probe.get_command_obj("build_ext")
        build.build_temp = build.build_lib = folder
        try:
            probe.run_command("build_ext")
        except Exception as error:
            print(f"No working C compiler ({error}), so Salvo will run as pure Python.")
            return False
    return True


def extensions():
    # A stale extension beside an edited source would hide the edit, so only wheels are compiled.
    if "bdist_wheel" not in sys.argv or os.environ.get("SALVO_PURE") or not compiler_works():
        return []
    from mypyc.build import mypycify

    paths = [path for pattern in COMPILED for path in sorted(Path("src/salvo").glob(pattern))]
    sources = [path.as_posix() for path in paths if path.name not in PLAIN]
    options = ["--follow-imports=silent", "--ignore-missing-imports"]
    built = mypycify([*options, *sources], opt_level="3", debug_level="0", group_name="salvo.rules")
    if sys.platform == "linux":
        # Lets the compiler inline one rule into another.
        inlining = ["-fno-semantic-interposition", "-fno-plt", "--param=max-inline-insns-auto=100"]
        built[0].extra_compile_args = [*built[0].extra_compile_args, *inlining]
    return built


setup(ext_modules=extensions())
