import os
import shlex
import subprocess
import sys

import pytest

from scorer.cli import score
from tests.sentences import assert_one_sentence

READ = "read --game strawberry-sunset garden-1.jpg"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("count", "'count'"),
        ("score", "FILE"),
        ("score --rule pool garden-1.json", "'pool'"),
        ("ask " + "garden-1.jpg " * 5, "at most 4"),
        ("score" + " garden-1.json" * 5, "at most 4"),
        ("score dandelions-1.json dandelions-2.json", "at most 1"),
        ("read --table garden-1.jpg --grid 4x4 --corners 0,0,9,0,9,9,0,9", "--table"),
        ("read --game chess garden-1.jpg", "'chess'"),
        (f"{READ} --grid 4x4", "--corners"),
        (f"{READ} --grid 4x4 --corners 1,2,3", "eight numbers"),
        (f"{READ} --grid 4x4 --corners 0,0,9,0,9,9,0,nan", "eight numbers"),
        (f"{READ} --grid 0x400 --corners 0,0,9,0,9,9,0,9", "from 1 to"),
        ("read --game dandelions dandelions-1.jpg --grid 4x4 --corners -1,0,9,0,9,9,0,9", "no grid"),
        ("app --port 70000", "port"),
    ],
)
def test_a_wrong_call_exits_with_2_and_one_sentence(command, samples, call, cause):
    status, out, err = command(*shlex.split(call))
    assert (status, out) == (2, "")
    assert_one_sentence(err, cause)


@pytest.mark.parametrize("name", ["app", "score", "read", "teach", "deck", "deck import", "samples"])
def test_each_command_has_help(command, capsys, name):
    with pytest.raises(SystemExit) as leaving:
        command(*name.split(), "--help")
    assert leaving.value.code == 0 and capsys.readouterr().out.startswith(f"usage: scorer {name}")


def test_no_command_shows_the_help(command):
    status, _, err = command()
    assert status == 2 and "examples:" in err


def test_an_unforeseen_fault_is_one_sentence_unless_debugging(command, monkeypatch):
    monkeypatch.setattr(score, "scored_play", lambda *_, **__: 1 / 0)
    monkeypatch.delenv("SCORER_DEBUG", raising=False)
    status, _, err = command("score", "ann.json")
    assert status == 1
    assert_one_sentence(err, "SCORER_DEBUG")
    monkeypatch.setenv("SCORER_DEBUG", "1")
    with pytest.raises(ZeroDivisionError):
        command("score", "ann.json")


def test_any_name_prints_on_a_plain_terminal(fixtures, tmp_path):
    (tmp_path / "Zoë 庭.JSON").write_bytes((fixtures / "garden-format-1.json").read_bytes())
    call = [sys.executable, "-m", "scorer", "score", "Zoë 庭.JSON"]
    done = subprocess.run(call, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, b"") and b"Zo" in done.stdout


def test_samples_are_copied_without_overwriting(command, tmp_path):
    listed = command("samples").out.splitlines()
    assert (
        len(command("samples", "mine").out.splitlines()) == len(listed) == len(list(tmp_path.glob("mine/*.json"))) > 0
    )
    (tmp_path / "mine/garden-1.json").write_text("edited")
    assert_one_sentence(command("samples", "mine").err, "garden-1.json")
    assert (tmp_path / "mine/garden-1.json").read_text() == "edited"


INTERRUPTED_IN_IMPORT = """
import runpy, signal, sys

class Interrupting:
    def find_spec(self, name, *_):
        if name == module:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt as error:
                raise ImportError("as compiled modules report it") from error

module = sys.argv.pop(1)
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Interrupting())
runpy.run_module("scorer", run_name="__main__")
"""


@pytest.mark.parametrize("module", ["scorer.rules", "argparse", "numpy"])
def test_an_early_interrupt_is_quiet(module):
    done = subprocess.run([sys.executable, "-c", INTERRUPTED_IN_IMPORT, module, "deck"], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.parametrize(("call", "status"), [("samples >&-", 0), ("--help >&-", 0), ("score --json no.json 2>&-", 1)])
def test_a_closed_stream_is_no_fault(call, status):
    done = subprocess.run(f"{shlex.quote(sys.executable)} -m scorer {call}", shell=True, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (status, b"", b"")


@pytest.mark.parametrize("call", ["samples", "--help"])
def test_a_reader_that_has_gone_is_no_fault(call):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        done = subprocess.run([sys.executable, "-m", "scorer", call], stdout=pipe, stderr=subprocess.PIPE)
    assert done.stderr == b"" and done.returncode in (0, 1)


def test_wildcards_are_expanded_where_the_shell_does_not(command, fixtures, tmp_path, monkeypatch):
    monkeypatch.setattr("scorer.cli.commands._SHELL_EXPANDS", False)
    (tmp_path / "game [1]").mkdir()
    for name in ("Bo", "ann"):
        (tmp_path / "game [1]" / f"{name}.json").write_bytes((fixtures / "garden-format-1.json").read_bytes())
    assert command("score", "game [1]/*.json").out.split()[:2] == ["ann", "Bo"]
    assert_one_sentence(command("score", "*.jpg").err, "No file matches *.jpg")


STOPPED_PAGE = """
import atexit
from scorer.cli import main
from scorer.ui import launch

atexit.register(print, "shutting down")
launch.launch = lambda *_: print("served")
raise SystemExit(main())
"""


def test_the_page_ends_without_shutting_python_down_around_its_threads():
    done = subprocess.run([sys.executable, "-c", STOPPED_PAGE, "app"], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "served\n", "")
