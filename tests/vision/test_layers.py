"""Within a reader, imports run one way."""

import ast
from pathlib import Path

import pytest

from scorer import vision

STAGES = ["cards", "classify", "detect", "learn"]  # each may import only those before it


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("reader", ["garden", "dandelions"])
@pytest.mark.parametrize("stage", STAGES[:-1])
def test_a_stage_imports_no_later_one(reader, stage):
    later = tuple(f"scorer.vision.{reader}.{name}" for name in STAGES[STAGES.index(stage) + 1 :])
    names = [name for path in Path(vision.__file__).parent.glob(f"{reader}/{stage}/*.py") for name in imported_by(path)]
    assert names and [name for name in names if name.startswith(later)] == []
