"""Each benchmark prints Markdown tables. docs/benchmarks.md says what the data folder holds."""

import argparse
import os
import platform
from importlib import import_module
from pathlib import Path

from benchmarks.common import scratch_folders

NAMES = (
    "quality",
    "clutter",
    "categories",
    "category_weights",
    "periods",
    "names",
    "rules",
    "papers",
    "peer",
    "factorisation",
    "shortcut",
    "scale",
    "service",
    "translation",
    "studies",
    "everything",
    "growth",
    "limits",
    "alternatives",
)
UNTIMED = ("quality", "category_weights", "periods", "names", "rules", "papers", "shortcut")

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("name", choices=NAMES)
parser.add_argument("data", type=Path, nargs="?", default="data", help="Not needed for the last three.")
parser.add_argument("--peer-python", help="The Python of an environment that has bertopic, and so transformers.")
parser.add_argument("--quick", action="store_true", help="Leave out the largest inputs.")
arguments = parser.parse_args()

with scratch_folders(keep_vectors=arguments.name in UNTIMED):
    from crosstopic.models.granite import weight_bits

    print(f"{platform.machine()}, {os.cpu_count()} cores, {weight_bits()}-bit weights\n")
    import_module(f"benchmarks.{arguments.name}").main(arguments)
