import ast
import re
import subprocess
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "core" / "crosstopic"


def documented_layers():
    """Return the layer of each module and folder at the top of the package, from the table in the docs."""
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    section = page.split("## Layers")[1].split("\n## ")[0]
    rows = re.findall(r"^\| (\d+) \| (.*?) \|", section, re.MULTILINE)
    return {name: int(number) for number, names in rows for name in re.findall(r"`(\w+)`", names)}


LAYER_OF = documented_layers()


def imports(source, package):
    """Yield the full name of everything that a module of this package imports, anywhere in its code."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def forbidden_imports(source, path):
    """`path` is within the package. The package's own public names are in its top layer."""
    own = LAYER_OF[path.parts[0].removesuffix(".py")]
    for name in imports(source, ".".join(("crosstopic", *path.parts[:-1]))):
        top, part, *_ = *name.split("."), "__init__"
        is_higher = (
            top == "crosstopic" and part != "__version__" and LAYER_OF.get(part, LAYER_OF["__init__"]) > own
        )
        if is_higher or top == "streamlit" or (top == "crosstopic_dashboard" and path.parts[0] != "cli"):
            yield name


def test_the_docs_give_a_layer_to_exactly_what_is_at_the_top_of_the_package():
    found = {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")}
    assert found == LAYER_OF.keys()


def test_the_top_of_the_package_has_at_most_14_modules():
    assert len(list(PACKAGE.glob("*.py"))) <= 14


def test_a_module_imports_only_from_its_own_layer_or_below_and_never_streamlit():
    found = [
        f"{path} imports {name}"
        for path in PACKAGE.rglob("*.py")
        for name in forbidden_imports(path.read_text(encoding="utf-8"), path.relative_to(PACKAGE))
    ]
    assert found == []


@pytest.mark.parametrize(
    ("source", "allowed"),
    [
        ("from crosstopic.plots import treemap", False),
        ("from crosstopic import errors, plots", False),
        ("from crosstopic import cluster", False),
        ("import crosstopic", False),
        ("def late():\n    import crosstopic.result", False),
        ("from .. import result", False),
        ("from ..methods.contract import Task", False),
        ("from streamlit import cache_data", False),
        ("from crosstopic import errors", True),
        ("from . import space", True),
        ("from ..text import words", True),
    ],
)
def test_the_layers_are_held_however_an_import_is_written(source, allowed):
    assert (list(forbidden_imports(source, Path("features/terms.py"))) == []) == allowed


def imports_by_string(source, package):
    """Yield the modules that strings name, in full or as "module:name" within the package, as registries do."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and re.fullmatch(r"[a-z_][\w.]*:\w+", str(node.value)):
            module = node.value.partition(":")[0]
            yield from (module, f"{package}.{module}")
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("import_module", "__import__")):
            yield from (part.value for part in node.args[:1] if isinstance(part, ast.Constant))


def import_graph(sources):
    """Return the modules that each module imports. `sources` maps a path such as "a/b.py" to its code."""
    names = {path: ".".join(Path(path).with_suffix("").parts).removesuffix(".__init__") for path in sources}
    graph = {name: set() for name in names.values()}
    for path, source in sources.items():
        package = ".".join(Path(path).parts[:-1])
        for name in set(imports(source, package)) - {"crosstopic.__version__"}:
            graph[names[path]].add(name if name in graph else name.rpartition(".")[0])
        graph[names[path]].update(imports_by_string(source, package))
    return {name: imported & graph.keys() for name, imported in graph.items()}


def between_packages(graph):
    """Return the graph with each folder at the top of a package as one node."""
    merged = defaultdict(set)
    for name, imported in graph.items():
        own, *others = (".".join(module.split(".")[:2]) for module in (name, *imported))
        merged[own] |= set(others) - {own}
    return merged


def circle_in(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def test_no_modules_and_no_packages_import_each_other_in_a_circle():
    graph = import_graph(
        {
            path.relative_to(ROOT / folder): path.read_text(encoding="utf-8")
            for folder in ("core", "dashboard")
            for path in (ROOT / folder).rglob("*.py")
        }
    )
    assert "crosstopic.exports.workbook" in graph["crosstopic.exports.formats"]  # which only a string names
    assert circle_in(graph) == []
    assert (
        circle_in(between_packages({name: to for name, to in graph.items() if name.startswith("crosstopic.")}))
        == []
    )


@pytest.mark.parametrize(
    "way_back",
    [
        "from top.a import thing",
        "from . import a",
        "def late():\n    import top.a",
        "if TYPE_CHECKING:\n    from top.a import Thing",
        "CODE = 'a:thing'",
        "importlib.import_module('top.a')",
    ],
)
def test_a_circle_is_found_however_an_import_is_written(way_back):
    sources = {"top/a.py": "import top.b", "top/b.py": "from top.c import thing", "top/c.py": ""}
    assert circle_in(import_graph(sources)) == []
    assert set(circle_in(import_graph(sources | {"top/c.py": way_back}))) == {"top.a", "top.b", "top.c"}


def test_a_circle_of_packages_is_found_where_their_modules_form_none():
    graph = import_graph({"top/a/x.py": "import top.b.y", "top/b/y.py": "import top.a.z", "top/a/z.py": ""})
    assert circle_in(graph) == []
    assert set(circle_in(between_packages(graph))) == {"top.a", "top.b"}


def trees():
    for folder in ("core", "dashboard", "sample_data", "benchmarks"):
        for path in (ROOT / folder).rglob("*.py"):
            yield path, ast.parse(path.read_text(encoding="utf-8"))


def logic_in(tree):
    """Anything but imports, literal lists of names, and the two calls with which a package starts."""
    for node in ast.walk(tree):
        if isinstance(node, ast.If):
            is_allowed = ast.unparse(node.test) == "TYPE_CHECKING"
        elif isinstance(node, ast.Call):
            is_allowed = ast.unparse(node.func) in ("on_first_use", "switch_off_telemetry")
        else:
            statements = ast.Import | ast.ImportFrom | ast.Assign | ast.Expr
            literals = ast.Constant | ast.Name | ast.List | ast.Tuple | ast.Dict
            is_allowed = isinstance(node, statements | literals) or not isinstance(node, ast.stmt | ast.expr)
        if not is_allowed:
            yield ast.unparse(node)


def test_an_init_names_things_and_holds_no_logic():
    found = [(path, part) for path, tree in trees() if path.name == "__init__.py" for part in logic_in(tree)]
    assert found == []
    for source in ("def f(): ...", "A = {n: 1 for n in B}", "A = make()", "if x:\n    import y"):
        assert list(logic_in(ast.parse(source)))


def test_no_function_takes_more_than_seven_parameters():
    """scikit-learn reads an estimator's parameters from its constructor."""
    found = [
        f"{path.name}: {node.name}"
        for path, tree in trees()
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        if len({a.arg for a in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)} - {"self"}) > 7
    ]
    assert found == ["estimator.py: __init__"]


def imported_by(code):
    script = f"import sys, atexit; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n{code}"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    return set(done.stderr.split())


def test_help_imports_nothing_heavy():
    modules = imported_by("sys.argv = ['crosstopic', '--help']\nfrom crosstopic.cli import main\nmain()")
    assert "crosstopic.cli" in modules
    assert not modules & {
        "numpy",
        "scipy",
        "pandas",
        "streamlit",
        "onnxruntime",
        "httpx",
        "babel",
        "jinja2",
        "plotly",
        "sklearn",
    }


def test_the_default_method_loads_no_slow_library_and_no_http_client():
    modules = imported_by("import crosstopic\ncrosstopic.cluster(['red wine', 'white wine', 'a fast car'])")
    assert "onnxruntime" in modules
    assert not modules & {"sklearn", "numba", "pandas", "torch", "onnx", "huggingface_hub", "httpx"}


def test_every_public_name_is_there_after_one_import_and_none_is_loaded_by_it():
    assert not imported_by("import crosstopic; dir(crosstopic)") & {
        "numpy",
        "pandas",
        "jinja2",
        "plotly",
        "sklearn",
    }
    imported_by(
        "import crosstopic as c\n"
        "assert {'assign', 'editing', 'insights', 'plots', 'study', 'TopicClusterer'} <= set(dir(c))\n"
        "c.plots.treemap, c.study.create_study, c.editing.chat_names.name_with_chat, c.insights.over_time\n"
        "assert all(getattr(c, name) is not None for name in dir(c)) and not hasattr(c, 'plot')\n"
        "from crosstopic.editing.assigning import assign\n"
        "assert c.assign is assign"
    )


@pytest.mark.parametrize(
    "page", ["README.md", "docs/library.md", "docs/names.md", "docs/answers.md", "docs/review.md"]
)
def test_the_python_in_the_docs_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})
