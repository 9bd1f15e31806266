"""What ends a search early: a count of steps, or the caller's clock."""

from collections.abc import Callable
from itertools import count

Budget = Callable[[], bool]  # called once for each step; true when no more may be taken


class OutOfBudgetError(Exception):
    pass


def steps(most: int) -> Budget:
    taken = count()
    return lambda: next(taken) >= most
