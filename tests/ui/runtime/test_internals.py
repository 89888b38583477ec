"""A new Streamlit can break only what lies in ui/runtime."""

import re
from pathlib import Path

import scorer

PACKAGE = Path(scorer.__file__).parent
INTERNALS = re.compile(
    r"""
    (from|import)\ streamlit\.\w | from\ streamlit\ import | \bst\.(runtime|_)  # past the public `st`
    | files\("streamlit" | _stcore
    | data-(testid|stale|baseweb) | st-key- | \.st[A-Z] | --st-  # its elements and its theme
    """,
    re.VERBOSE,
)


def test_only_the_runtime_leans_on_streamlits_internals():
    sources = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".js", ".css", ".svg")]
    leaning = {path.relative_to(PACKAGE).as_posix() for path in sources if INTERNALS.search(path.read_text("utf-8"))}
    names = "access.py", "server.py", "shell.py", "assets/streamlit.css", "assets/streamlit.js"
    assert leaning == {f"ui/runtime/{name}" for name in names}
