"""Freecell Solver, asked about deals of The Fan. It must be built with `-DMAX_NUM_STACKS=18`."""

import resource
import subprocess
from pathlib import Path

from games.engine.deal import Deal

# The fastest of the calls that we know. Its atomic moves make the search complete.
ARGUMENTS = ("-g", "fan", "-m", "-sel", "-to", "0AB", "-sp", "r:tf", "-")
_VERDICTS = {"This game is solveable": True, "I could not solve this game": False}


def ask_peer(program: Path, deal: Deal) -> tuple[bool, float]:
    """Its verdict, and the CPU seconds of its process."""
    board = "".join(f": {' '.join(fan)}\n" for fan in deal.fans)
    before = _children_seconds()
    run = subprocess.run([program.resolve(), *ARGUMENTS], input=board, capture_output=True, text=True)
    for words, winnable in _VERDICTS.items():
        if words in run.stdout:
            return winnable, _children_seconds() - before
    raise RuntimeError(f"{program} gave no verdict; is it built for 18 stacks? It said: {run.stderr or run.stdout}")


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
