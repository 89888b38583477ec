"""The list of commands, and running the one that was called."""

import sys
import warnings
from collections.abc import Sequence

from scorer.cli import app, ask, deck, place, read, samples, score, teach
from scorer.cli.arguments import Parser
from scorer.cli.output import complain, drop_unwritable_output, prepare_streams, sentence_for, show_progress
from scorer.cli.wildcards import expand_wildcards
from scorer.errors import UsageError

_SHELL_EXPANDS = sys.platform != "win32"
_EXAMPLES = """examples:
  scorer app --phone                             open the page, for phones too
  scorer score --game dandelions table.jpg       score a photo
  scorer score --advanced ann.json bob.json      score one game from two position files
  scorer read --game strawberry-sunset ann.jpg   show what is read in a photo

'scorer COMMAND --help' explains each command.
Exit status: 0 on success, 1 for input that cannot be used, 2 for a wrong call."""


def run(words: Sequence[str]) -> int:
    prepare_streams()
    show_progress()
    warnings.filterwarnings("ignore", module="PIL")  # remarks on a photo's metadata help no player
    parser = Parser(prog="scorer", description="Score Strawberry Sunset and Dandelions from a photo.", epilog=_EXAMPLES)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in (app, score, read, ask, place, teach, deck, samples):
        command.add_to(commands)
    if not words:
        parser.print_help(sys.stderr)
        return 2
    try:
        options = parser.parse_args(words)
        if not _SHELL_EXPANDS:
            expand_wildcards(options)
        status = int(options.run(options) or 0)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # as after `| head`
        return 1
    except Exception as error:
        complain(sentence_for(error, "The command"))
        return 2 if isinstance(error, UsageError) else 1
    finally:
        drop_unwritable_output()
