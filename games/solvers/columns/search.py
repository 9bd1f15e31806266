"""Best-first search. It finds a win, shows that there is none, or runs out of steps or time."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush

from games.solvers.columns.board import UP, Board, Shift, State, cards_in, cards_left
from games.solvers.columns.burden import burden

TIP_STEPS = 10_000
BUILD = 2  # added to the burden for each build so far, which keeps lines short
# Added each time that the visits double to states with the same strays, so that shuffling runs about stalls nothing.
STALENESS = 40


@dataclass(frozen=True, slots=True)
class Line:
    """Short of a win, it leads to the most cards up or, if the search did not finish, to the best state seen."""

    wins: bool | None
    shifts: tuple[Shift, ...]
    steps: int  # that the search took


@lru_cache(512)
def best_line(board: Board, state: State) -> Line:
    return search(board, state, TIP_STEPS)


def search(board: Board, state: State, most_steps: int, out_of_time: Callable[[], bool] = lambda: False) -> Line:
    opening, root = board.settled(state)
    parents: dict[State, State | None] = {root: None}
    queue = [(0, 0, 0, 0, root)]  # the priority, the order of arrival, builds so far, the staleness counted, the state
    visits = Counter[int]()
    root_footing, promising, steps = board.footing(root), (float("inf"), root), 0

    def line(wins: bool | None, end: State) -> Line:
        return Line(wins, opening + _shifts_to(board, end, parents), steps)

    while queue:
        priority, arrival, builds, counted, state = heappop(queue)
        if not state[2]:
            return line(True, state)
        footing = board.footing(state)
        staleness = STALENESS * ((visits[footing[0]] + 1).bit_length() - 1)
        if staleness > counted:
            heappush(queue, (priority + staleness - counted, arrival, builds, staleness, state))
            continue
        if steps == most_steps or (steps % 64 == 63 and out_of_time()):
            return line(None, promising[1])
        steps += 1
        visits[footing[0]] += 1
        if footing != root_footing:
            promising = min(promising, (priority - counted, state))
        for step, after in board.steps(state):
            if after not in parents and (after := board.settled(after)[1]) not in parents:
                parents[after] = state
                so_far = builds + (0 if step[0][1] == UP else len(step))
                if not after[2]:
                    return line(True, after)
                heappush(queue, (burden(board, after) + BUILD * so_far, -len(parents), so_far, 0, after))

    # The first of the best is never one that a needless move led to.
    end = min(parents, key=lambda state: cards_left(state) - len(_last_of_bouquet(board, state)))
    salvage = line(False, end)
    return Line(False, salvage.shifts + _last_of_bouquet(board, end), steps)


def _shifts_to(board: Board, state: State, parents: dict[State, State | None]) -> tuple[Shift, ...]:
    shifts: tuple[Shift, ...] = ()
    while (parent := parents[state]) is not None:
        ways = ((step, *board.settled(after)) for step, after in board.steps(parent))
        shifts = next(step + played for step, played, reached in ways if reached == state) + shifts
        state = parent
    return shifts


def _last_of_bouquet(board: Board, state: State) -> tuple[Shift, ...]:
    """What can still go up from the bouquet, where no column's card will need it."""
    shifts = []
    while (card := next(cards_in(state[1] & state[2]), None)) is not None:
        shifts.append((card, UP))
        state = board.after_going_up(state, (card,))
    return tuple(shifts)
