"""What the reviews of all games share: where a win's moves went, what to lead with, and where to try again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter

from games.engine.catalog import GAMES
from games.engine.messages import Message, _, ngettext
from games.engine.moves import Move, is_card_move
from games.engine.position import Position
from games.solvers.answers import Remark, Review

MOST_NEEDLESS = 12  # remarks; the moves that the others cost are still counted

Way = tuple[Move, ...]


def count_moves(entries: Iterable[Move]) -> int:
    return sum(map(is_card_move, entries))


def shortcuts(
    log: Sequence[Move],
    standing: Sequence[int],
    way_from: Callable[[int, int], Way | None],
    cause: Callable[[int, Way], Message],
) -> Iterator[Remark]:
    """The moves that made the way longer, the last first. Their costs add up to all that could have been saved.

    `way_from` gets the index of a move, and the length to beat from before it. It gives a way to the same end, or None.
    """
    shortest = 0
    for at in reversed(standing):
        if not is_card_move(log[at]):
            continue
        shortest += 1
        if (way := way_from(at, shortest)) and (cost := shortest - count_moves(way)) > 0:
            shortest -= cost
            text = ngettext(
                "%(cause)s. That saves %(count)d move",
                "%(cause)s. That saves %(count)d moves",
                cost,
                cause=cause(at, way),
            )
            yield Remark(at, "needless", text, way, cost)


def could_be_won(at: int, way: Way) -> Remark:
    return Remark(at, "mistake", _("you gave up, but the game could still be won"), way)


def had_a_chance(at: int, percent: int, way: Way) -> Remark:
    return Remark(at, "mistake", _("you gave up, but you still had a %(chance)d%% chance", chance=percent), way)


def never_winnable() -> Remark:
    return Remark(0, "bad_luck", _("this deal cannot be won, however it is played"))


def concluded(
    positions: Sequence[Position],
    remarks: Iterable[Remark] = (),
    lead: Remark | None = None,
    *,
    blamed: bool = False,
    hopeless: Callable[[int], bool] = lambda _at: False,
) -> Review:
    """`blamed` says that the game is lost, and by the `lead`. A win leads with the move that cost most moves."""
    by_cost = sorted(remarks, key=lambda remark: (-remark.cost, remark.at))
    needless = [remark for remark in by_cost if remark.cost]
    kept = sorted([*by_cost[len(needless) :], *needless[:MOST_NEEDLESS]], key=attrgetter("at"))
    if positions[-1].won:
        lead = next(iter(needless), None)
    culprit = lead if blamed and lead and lead.better else None
    return Review(
        lost_at=culprit.at if culprit else None,
        better=culprit.better[0] if culprit else None,
        remarks=tuple(kept),
        lead=kept.index(lead) if lead else None,
        spare_moves=sum(remark.cost for remark in needless),
        choices=_choices(positions, {remark.at for remark in kept if remark.better}, hopeless),
    )


def _choices(positions: Sequence[Position], taught: set[int], hopeless: Callable[[int], bool]) -> tuple[int, ...]:
    """A hopeless position counts only if a remark shows what to do there, or if there is no other."""
    rules = GAMES[positions[0].game]
    choices = [at for at, position in enumerate(positions) if len(rules.legal_moves(position)) > 1]
    return tuple([at for at in choices if at in taught or not hopeless(at)] or choices)
