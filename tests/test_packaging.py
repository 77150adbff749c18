"""What is used of other packages: all of it is declared, and none of it is private."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PRODUCT = ("core", "dashboard", "sample_data")
NAMED_TUPLE_API = {"_asdict", "_field_defaults", "_fields", "_make", "_replace"}  # public despite the underscore
OURS = ("crosstopic", "crosstopic_dashboard", "crosstopic_samples", "support", "benchmarks", "tests")


def nodes(*folders):
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imported(*folders):
    """The full name of everything that is imported from outside the project."""
    names = set()
    for node in nodes(*folders):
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


def test_every_private_attribute_that_is_used_is_defined_in_this_project():
    used, defined = set(), set(NAMED_TUPLE_API)
    for node in nodes(*PRODUCT, "benchmarks"):
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.AsyncFunctionDef(name=name)
                | ast.Name(id=name, ctx=ast.Store())
                | ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store())
            ):
                defined.add(name)
            case (
                ast.Attribute(attr=name)
                | ast.Call(func=ast.Name(id="getattr" | "hasattr" | "setattr"), args=[_, ast.Constant(name), *_])
            ):
                used.add(name)
    assert [name for name in used - defined if re.match(r"_[^_]", name)] == []


@pytest.mark.parametrize(
    "name",
    ["HF_HUB_DISABLE_XET", "HF_HUB_DISABLE_IMPLICIT_TOKEN", "HF_HUB_DISABLE_TELEMETRY", "DOWNLOAD_CHUNK_SIZE"],
)
def test_the_hubs_client_still_has_the_globals_that_are_set_for_it(name):
    """If one were renamed, setting it would do nothing, and raise no error."""
    from huggingface_hub import constants

    assert hasattr(constants, name)
