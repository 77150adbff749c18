"""Each benchmark prints Markdown tables. docs/benchmarks.md says what the data folder holds."""

import argparse
import os
import platform
from importlib import import_module
from pathlib import Path

from benchmarks.common import scratch_folders

NAMES = (
    "quality",
    "papers",
    "peer",
    "factorisation",
    "shortcut",
    "scale",
    "service",
    "translation",
    "studies",
    "everything",
)

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("name", choices=NAMES)
parser.add_argument("data", type=Path)
parser.add_argument("--peer-python", help="The Python of an environment that has bertopic, and so transformers.")
parser.add_argument("--quick", action="store_true", help="Leave out the largest inputs.")
arguments = parser.parse_args()

with scratch_folders(keep_vectors=arguments.name in ("quality", "papers", "shortcut")):
    from numpy._core._multiarray_umath import __cpu_features__ as features

    print(f"{platform.machine()}, {os.cpu_count()} cores, AVX-512 VNNI: {features.get('AVX512VNNI', False)}\n")
    import_module(f"benchmarks.{arguments.name}").main(arguments)
