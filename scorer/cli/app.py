"""`scorer app`"""

import os
from argparse import ArgumentTypeError, Namespace

from scorer.cli.arguments import Commands, add_command
from scorer.cli.output import drop_unwritable_output


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "app", run, "open the page", "It runs until you press Ctrl+C.")
    parser.add_argument("--port", type=_port, metavar="N", help="the port (default: the first free one from 8501)")
    parser.add_argument("--phone", action="store_true", help="also serve your home network, and show a QR code")


def run(options: Namespace) -> None:
    from scorer.ui.launch import launch

    launch(options.port, options.phone)
    # A thread may still be reading a photo, and compiled code can abort if Python shuts down around it.
    drop_unwritable_output()
    os._exit(0)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise ArgumentTypeError(f"'{text}' is not a port number up to 65535")
    return int(text)
