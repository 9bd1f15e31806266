"""The `kabale` command. A subcommand's module is imported when it is called, so only those that need Django load it."""

import os
import sys
from argparse import REMAINDER, ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module, metadata

from games.engine.messages import InputError

COMMANDS = {  # the module that has a function of this name, and a summary
    "serve": ("site", "run the site"),
    "deal": ("deals", "print deals by their number or seed"),
    "solve": ("deals", "decide whether deals can be won, and how"),
    "verify": ("deals", "replay logs on their deals"),
    "tip": ("deals", "answer positions with a move and its reason"),
    "backup": ("backups", "write all that the site stores to one file"),
    "restore": ("backups", "load a backup into an empty site"),
    "run": ("site", "run one process of a site in production"),
    "manage": ("site", "run one of Django's commands"),
}
BAD_INPUT, INTERRUPTED, READER_GONE = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    listing = "".join(f"\n  {name:9}{summary}" for name, (_module, summary) in COMMANDS.items())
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
        module = import_module(f"hosting.cli.{COMMANDS[given.command][0]}")
        return int(getattr(module, given.command)(given.arguments))
    except InputError as error:
        print(f"kabale {given.command}: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python would otherwise complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return READER_GONE
