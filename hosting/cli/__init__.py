"""The `kabale` command. Each subcommand is a module with `main(argv)`, so only those that need Django import it."""

import os
import sys
from argparse import REMAINDER, ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module, metadata

from games.engine.messages import InputError

COMMANDS = {
    "serve": "run the site",
    "deal": "print deals by their number or seed",
    "solve": "decide whether deals can be won, and how",
    "verify": "replay logs on their deals",
    "tip": "answer positions with a move and its reason",
    "backup": "write all that the site stores to one file",
    "restore": "load a backup into an empty site",
    "run": "run one process of a site in production",
    "manage": "run one of Django's commands",
}
BAD_INPUT, INTERRUPTED, READER_GONE = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    listing = "".join(f"\n  {name:9}{summary}" for name, summary in COMMANDS.items())
    parser = ArgumentParser(
        "kabale",
        usage="kabale COMMAND [--help] ...",
        description=f"A daily patience competition.\n\ncommands:{listing}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"kabale {metadata.version('kabale')}")
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help="one of the above")
    parser.add_argument("arguments", nargs=REMAINDER, default=[], metavar="...", help="the command's own arguments")
    given = parser.parse_args((sys.argv[1:] if argv is None else argv) or ["--help"])
    try:
        return int(import_module(f"hosting.cli.{given.command}").main(given.arguments))
    except InputError as error:
        print(f"kabale {given.command}: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python would otherwise complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return READER_GONE
