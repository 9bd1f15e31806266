"""Other solvers: Freecell Solver for The Fan, built with `-DMAX_NUM_STACKS=18`, and Solvitaire for Flower Garden."""

import json
import resource
import signal
import subprocess
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from games.engine.cards import Card
from games.engine.deal import Deal

# The fastest of the calls that we know. Its atomic moves make the search complete.
ARGUMENTS = ("-g", "fan", "-m", "-sel", "-to", "0AB", "-sp", "r:tf", "-")
_VERDICTS = {"This game is solveable": True, "I could not solve this game": False}

# Solvitaire's own "flower-garden" lets cards leave the foundations.
_GARDEN_RULES = {"tableau piles": {"count": 6}, "reserve": {"size": 16}, "foundations": {"removable": False}}
_SOLVITAIRE_VERDICTS = {"solved": True, "unsolvable": False}


def ask_peer(program: Path, deal: Deal) -> tuple[bool, float]:
    """Its verdict, and the CPU seconds of its process."""
    board = "".join(f": {' '.join(fan)}\n" for fan in deal.fans)
    before = _children_seconds()
    run = subprocess.run([program.resolve(), *ARGUMENTS], input=board, capture_output=True, text=True)
    for words, winnable in _VERDICTS.items():
        if words in run.stdout:
            return winnable, _children_seconds() - before
    raise RuntimeError(f"{program} gave no verdict; is it built for 18 stacks? It said: {run.stderr or run.stdout}")


def ask_solvitaire(program: Path, deal: Deal, most_seconds: int) -> bool | None:
    """Its verdict within so much CPU time. Its own timeout goes by the clock, so a busy machine would hold it back."""

    def written(cards: Iterable[Card]) -> list[str]:
        return [card.replace("T", "10") for card in cards]

    limit = partial(resource.setrlimit, resource.RLIMIT_CPU, (most_seconds, most_seconds))
    with TemporaryDirectory() as folder:
        rules, cards = Path(folder, "rules.json"), Path(folder, "deal.json")
        rules.write_text(json.dumps(_GARDEN_RULES))
        cards.write_text(json.dumps({"tableau piles": list(map(written, deal.fans)), "reserve": written(deal.bouquet)}))
        command: list[str | Path] = [program.resolve(), "--custom-rules", rules, "--classify", cards]
        run = subprocess.run(command, capture_output=True, text=True, preexec_fn=limit)
    if run.returncode in (-signal.SIGKILL, -signal.SIGXCPU):
        return None
    if (verdict := run.stdout.rpartition(",")[2].strip()) not in _SOLVITAIRE_VERDICTS:
        raise RuntimeError(f"{program} gave no verdict. It said: {run.stderr or run.stdout}")
    return _SOLVITAIRE_VERDICTS[verdict]


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
