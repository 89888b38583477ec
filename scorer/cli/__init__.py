"""The `scorer` command. It imports next to nothing until it is ready for Ctrl+C."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext

from scorer.cli.interrupts import INTERRUPTED, quiet_interrupts


def main(arguments: Sequence[str] | None = None) -> int:
    """Without `arguments`, it is the whole process and takes them from the command line."""
    try:
        with quiet_interrupts() if arguments is None else nullcontext():
            from scorer.cli.commands import run

            return run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
