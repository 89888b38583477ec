import ast
from collections import Counter
from pathlib import Path

from scorer import vision


def test_no_two_classes_share_a_name():
    modules = [ast.parse(path.read_bytes()) for path in Path(vision.__file__).parent.rglob("*.py")]
    names = Counter(node.name for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    assert names and [name for name, count in names.items() if count > 1] == []
