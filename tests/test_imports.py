"""Imports run one way, and the public API stays as it is."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import scorer

PACKAGE = Path(scorer.__file__).parent
# Each part may import only those before it.
LAYERS = [
    "errors",
    "files",
    "home",
    "bundled",
    "rules",
    "deck",
    "vision",
    "questions",
    "games",
    "play",
    "api",
    "history",
    "ui",
    "cli",
]
PAGE_LAYERS = ["markup", "runtime", "state", "components", "games", "screens", "theme", "preload", "page", "launch"]
HEAVY = {"cv2", "numpy", "PIL", "scipy", "skimage", "streamlit"}


def module_name(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


MODULES = {module_name(path): path for path in PACKAGE.rglob("*.py")}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)


IMPORTS = {module: set(imported_by(path)) for module, path in MODULES.items()}


def libraries_of(part):
    inside = [names for module, names in IMPORTS.items() if f"{module}.".startswith(f"{part}.")]
    return {name.partition(".")[0] for names in inside for name in names}


def test_each_part_imports_only_those_beneath_it():
    def layer(module):
        part = f"{module}.".split(".")[1]
        return len(LAYERS) if part in ("", "__main__") else LAYERS.index(part)

    pairs = [(module, name) for module, names in IMPORTS.items() for name in names & MODULES.keys()]
    assert pairs and [(module, name) for module, name in pairs if layer(name) > layer(module)] == []


def test_each_part_of_the_page_imports_only_those_beneath_it():
    layer = {module: PAGE_LAYERS.index(module.split(".")[2]) for module in MODULES if module.startswith("scorer.ui.")}
    pairs = [(module, name) for module in layer for name in IMPORTS[module] & layer.keys()]
    assert pairs and [(module, name) for module, name in pairs if layer[name] > layer[module]] == []


def test_no_modules_import_each_other_in_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= MODULES.keys()


def test_libraries_stay_where_they_belong():
    assert not libraries_of("scorer") & {"tools", "tests", "torch", "pickle"}
    assert not libraries_of("scorer.rules") & HEAVY
    assert [part for part in LAYERS if "streamlit" in libraries_of(f"scorer.{part}")] == ["ui"]


def test_scoring_a_position_file_loads_no_heavy_library(fixtures):
    script = "import sys; from scorer.cli import main; assert main() == 0; print(*sys.modules)"
    call = [sys.executable, "-c", script, "score", fixtures / "garden-format-1.json"]
    loaded = set(subprocess.check_output(call, text=True).split())
    assert "scorer.rules" in loaded and not loaded & HEAVY


def test_the_public_api():
    public = ["InputError", "Sheet", "garden_from_text", "read_photo", "score_files", "score_gardens", "teach_photo"]
    assert scorer.__all__ == public
    assert all(getattr(scorer, name).__doc__ for name in public)
