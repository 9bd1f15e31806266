"""The chance that Tip wins from a table, by what could be seen there."""

import json
from math import exp
from pathlib import Path

from games.solvers.calculation.advice import Advice
from games.solvers.calculation.features import SURE, UNIT

# The weights were learned by a weaker player than Tip, so their odds are too low. `scripts/fit_calculation_chances.py`
# fits a straight line from them to Tip's, and writes it to this file.
FIT_FILE = Path(__file__).with_name("chances.json")
PARTS = 1_000  # the file counts in thousandths
_FIT = json.loads(FIT_FILE.read_text())


def chance_of(advice: Advice) -> float:
    if advice.worth is None:
        return 0.0
    if advice.worth >= SURE:
        return 1.0
    return chance_at(advice.worth, _FIT["offset"] / PARTS, _FIT["slope"] / PARTS)


def chance_at(worth: int, offset: float, slope: float) -> float:
    return 1 / (1 + exp(-offset - slope * worth / UNIT))
