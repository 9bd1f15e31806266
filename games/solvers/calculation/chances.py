"""The chance that Tip wins from a table, by what could be seen there."""

import json
from collections.abc import Sequence
from math import exp
from pathlib import Path
from statistics import fmean

from games.solvers.calculation.advice import Advice, advise
from games.solvers.calculation.features import SURE, UNIT
from games.solvers.calculation.outlook import Outlook
from games.solvers.calculation.slots import RANK_OF, SLOTS
from games.solvers.calculation.table import Table

# The weights were learned by another player than Tip, who keeps only one plan.
# `scripts/fit_calculation_chances.py` fits Tip's own log-odds to the `signs`, and writes this file.
FIT_FILE = Path(__file__).with_name("chances.json")
PARTS = 1_000  # the file counts in thousandths
_FACTORS = [parts / PARTS for parts in json.loads(FIT_FILE.read_text())]


def chance_of(advice: Advice) -> float:
    if advice.after.table == Table():  # only tables with a card placed have a learned value
        return fmean(chance_of(advise(Outlook().turned(RANK_OF[slot]))) for slot in SLOTS)
    if advice.worth is None:
        return 0.0
    return 1.0 if advice.worth >= SURE else chance_at(signs(advice.worth, advice.after.table), _FACTORS)


def signs(worth: int, table: Table) -> tuple[float, ...]:
    return 1, worth / UNIT, sum(table.stock()) / len(SLOTS)


def chance_at(found: Sequence[float], factors: Sequence[float]) -> float:
    return 1 / (1 + exp(-sum(sign * factor for sign, factor in zip(found, factors, strict=True))))
