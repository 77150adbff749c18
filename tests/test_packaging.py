"""What is imported of other packages: all of it is declared, and none of it is private."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PRODUCT = ("core", "dashboard", "sample_data")
OURS = ("crosstopic", "crosstopic_dashboard", "crosstopic_samples", "support", "benchmarks", "tests")


def imported(*folders):
    """The full name of everything that is imported from outside the project."""
    names = set()
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return {name for name in names if name.partition(".")[0] not in OURS}


def names_of(requirements):
    return {re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-") for requirement in requirements}


def test_the_product_declares_what_it_imports_and_nothing_else():
    required = names_of(PROJECT["dependencies"])
    optional = names_of(name for extra in PROJECT["optional-dependencies"].values() for name in extra)
    modules = {name.partition(".")[0] for name in imported(*PRODUCT)} - sys.stdlib_module_names
    installed = packages_distributions()
    providers = {module: names_of(installed.get(module, [module])) for module in modules}
    assert [module for module, names in providers.items() if not names & (required | optional)] == []
    assert required - set().union(*providers.values()) == set()


def test_no_private_name_of_another_package_is_imported():
    assert [name for name in imported(*PRODUCT, "tests", "benchmarks") if re.search(r"(^|\.)_[^_]", name)] == []
