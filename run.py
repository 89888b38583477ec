#!/usr/bin/env python3
"""Set up a private environment in .venv (or $SCORER_VENV), then run the scorer in it.

python3 run.py              open the page
python3 run.py --phone      open it for phones too
python3 run.py test         run the tests; further words go to pytest
python3 run.py score FILE   or any other command of `scorer`
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
VENV = Path(os.environ.get("SCORER_VENV") or PROJECT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def succeeds(*command: object, quiet: bool = False) -> bool:
    # Standard output is left to the command that the user asked for.
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call(list(map(str, command)), stdout=output, stderr=output) == 0
    except OSError:
        return False


def set_up(extras: str) -> None:
    """Install the project, unless this environment already has it as pyproject.toml now describes it."""
    wanted = hashlib.sha256(os.fsencode(PROJECT) + (PROJECT / "pyproject.toml").read_bytes()).hexdigest()
    wanted += extras  # last, so that an environment with the tests' libraries serves for the page too
    stamp = VENV / "installed.txt"
    if PYTHON.exists() and stamp.exists() and stamp.read_text().startswith(wanted):
        return
    print(f"Setting up in {VENV}; the first time takes a minute or two.", file=sys.stderr)
    venv = [sys.executable, "-m", "venv", VENV]
    if succeeds(PYTHON, "-m", "pip", "--version", quiet=True) or succeeds(*venv, quiet=True):
        pip = [PYTHON, "-m", "pip"]
    elif succeeds(*venv, "--without-pip"):  # Debian's Python cannot put pip into an environment unaided
        pip = [sys.executable, "-m", "pip", "--python", PYTHON]
    else:
        sys.exit(f"{VENV} could not be made; set SCORER_VENV to a new folder that you may write to.")
    # Ready-built libraries only: pip would rather compile a newer OpenCV for an hour than take an older wheel.
    options = ["--quiet", "--disable-pip-version-check", "--only-binary", ":all:"]
    if not succeeds(*pip, "install", *options, "--editable", f"{PROJECT}{extras}"):
        sys.exit(
            "The libraries could not be installed; check pip's message above, the network and the systems "
            "listed in docs/commands.md, then run this again."
        )
    stamp.write_text(wanted)


def hand_over(*words: str) -> None:
    """Become that Python command, so that Ctrl+C and the exit status are its own."""
    command = [str(PYTHON), "-m", *words]
    if os.name != "nt":
        os.execv(PYTHON, command)
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the console tells the child too, which needs time to stop cleanly
    sys.exit(child.wait())


def main() -> None:
    words = sys.argv[1:]
    if words in (["-h"], ["--help"]):
        print(__doc__)
    elif sys.version_info < OLDEST_PYTHON:
        sys.exit(f"This is Python {sys.version.split()[0]}, but the scorer needs 3.11 or newer; run it with that.")
    elif words[:1] == ["test"]:
        set_up("[test]")
        os.chdir(PROJECT)
        hand_over("pytest", *words[1:])
    else:
        set_up("")
        hand_over("scorer", *(words if words and not words[0].startswith("-") else ["app", *words]))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
