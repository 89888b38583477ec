"""The examples in the README and the manual run, in a folder that holds the samples.

`pycon` blocks are doctests and `python` blocks must not fail. In `sh` and `console` blocks each `scorer` command
must succeed, and in `console` blocks print what is shown, where ... stands for anything.
"""

import doctest
import re
import shlex
import shutil

import pytest

from scorer.bundled import samples_folder

_SCORER = re.compile(r"(?:scorer|python3 run\.py) ((?:score|read|teach|deck|samples)\b.*)")
_LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def commands_in(language, block):
    """Each command that ends by itself, with the output shown for it."""
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE) if language == "console" else block.splitlines():
        line, _, shown = example.partition("\n")
        if call := _SCORER.fullmatch(line):
            yield shlex.split(call[1], comments=True), shown or "..."


@pytest.mark.parametrize("page", ["README.md", "docs/code.md", "docs/commands.md", "docs/rules.md"])
def test_examples_run(page, command, pytestconfig, tmp_path, monkeypatch):
    text = (pytestconfig.rootpath / page).read_text("utf-8")
    shutil.copytree(samples_folder(), tmp_path / "samples")
    monkeypatch.chdir(tmp_path)
    names, ran = {}, 0
    runner = doctest.DocTestRunner(verbose=False, optionflags=_LOOSELY)
    for language, block in re.findall(r"^```(\w*)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL):
        if language == "pycon":
            examples, report = doctest.DocTestParser().get_doctest(block, names, page, page, 0), []
            failed, tried = runner.run(examples, out=report.append, clear_globs=False)
            assert not failed, "".join(report)
            names, ran = examples.globs, ran + tried
        elif language == "python":
            exec(block, names)
            ran += 1
        elif language in ("sh", "console"):
            for words, shown in commands_in(language, block):
                status, out, err = command(*words)
                assert status == 0 and doctest.OutputChecker().check_output(shown, out, _LOOSELY), (words, out, err)
                ran += 1
    assert ran, f"{page} has no example that can be run"
