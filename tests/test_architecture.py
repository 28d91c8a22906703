import ast
import re
import sys
from graphlib import TopologicalSorter

import pytest

from tests.messages import ROOT

LAYERS = ["okto", "models", "vision", "calibration", "companion"]  # each may import those before it
MODULES = [path.relative_to(ROOT) for layer in LAYERS for path in (ROOT / layer).rglob("*.py")]
TOOLS = [path.relative_to(ROOT) for top in ("benchmarks", "scripts", "tests") for path in (ROOT / top).rglob("*.py")]


def nodes_that_run(node):
    yield node
    if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from nodes_that_run(child)


def imported(module, walk=ast.walk):
    names = set()
    for node in walk(ast.parse((ROOT / module).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            parts = {f"{node.module}.{alias.name}" for alias in node.names}
            names |= {part if (ROOT / f"{part.replace('.', '/')}.py").exists() else node.module for part in parts}
    return names


def packages(module):
    return {name.split(".")[0] for name in imported(module)}


@pytest.mark.parametrize("layer", LAYERS)
def test_no_layer_imports_a_later_one_or_the_training_code(layer):
    barred = {*LAYERS[LAYERS.index(layer) + 1 :], "tests", "benchmarks", "scripts"}
    for module in MODULES:
        if module.parts[0] == layer and "training" not in module.parts:
            assert not packages(module) & barred, module
            assert not any(name.startswith("models.training") for name in imported(module)), module


def test_no_modules_import_each_other_even_inside_a_function():
    imports = {
        ".".join(module.with_suffix("").parts).removesuffix(".__init__"): imported(module, nodes_that_run)
        for module in [*MODULES, *TOOLS]
    }
    TopologicalSorter(imports).prepare()  # raises, and names the cycle


def test_benchmarks_use_the_tests_helpers_and_never_the_other_way():
    for module in TOOLS:
        assert module.parts[0] == "benchmarks" or "benchmarks" not in packages(module), module


def test_the_rules_need_only_the_standard_library():
    used = {package for module in MODULES if module.parts[0] == "okto" for package in packages(module)}
    assert used - sys.stdlib_module_names == {"okto"}


def test_only_the_screens_import_kivy_and_none_imports_the_app_or_opencv():
    for module in MODULES:
        if module.parts[:2] == ("companion", "ui"):
            assert "cv2" not in packages(module), module
            assert module.name == "start.py" or "companion.ui.app" not in imported(module), module
        else:
            assert "kivy" not in packages(module), module


def test_the_manual_maps_every_module():
    _, *parts = re.split(r"^#+ (.*)$", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"), flags=re.MULTILINE)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    for module in MODULES:
        if not module.stem.startswith("__"):
            assert f"`{module.stem}`" in sections[f"{module.parent.as_posix()}/"], module
