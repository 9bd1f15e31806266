"""Deciding deals of the fan games with all their cards known, and The Fan's par."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from math import hypot
from time import process_time

from benchmarks.solvers.figures import mean, ratio, share, share_error
from benchmarks.solvers.peer import ask_peer
from benchmarks.solvers.rows import Options, Row
from games.engine.cards import PACK
from games.engine.deal import Deal
from games.engine.parsing import read_deal
from games.engine.playthrough import replay
from games.solvers.catalog import solver_for

PUBLISHED, PUBLISHED_ERROR = 0.48776, 0.00099  # Blake and Gent, arXiv 1906.12314
DEFAULT_SECONDS = 30  # as for `kabale solve`


@dataclass(frozen=True, slots=True)
class Decided:
    winnable: bool | None
    moves: int
    seconds: float


def decide(deal: Deal, *, par: bool = False, check: bool = True, most_seconds: float = DEFAULT_SECONDS) -> Decided:
    """The time runs from the deal to its winning moves. The engine then replays them."""
    solver, started = solver_for(deal.game), process_time()
    verdict = solver.solve(deal, par=par, out_of_time=lambda: process_time() > started + most_seconds)
    seconds = process_time() - started
    if check and verdict.winnable and not replay(deal, verdict.moves).won:
        raise RuntimeError(f"the solver's line does not win {deal.to_json()}")
    return Decided(verdict.winnable, len(verdict.moves), seconds)


def against_peer(options: Options) -> Iterator[Row]:
    known = _known_deals(options)
    ours, theirs, wrong = list[float](), list[float](), 0
    for deal, winnable in known:
        decided, expected = decide(deal), {winnable} - {None}
        ours.append(decided.seconds)
        if options.peer:
            verdict, seconds = ask_peer(options.peer, deal)
            expected.add(verdict)
            theirs.append(seconds)
        wrong += decided.winnable is None or bool(expected - {decided.winnable})
    name, goal = "deciding a Fan deal", "100 times less CPU than Freecell Solver"
    if theirs:
        measured = f"{ratio(theirs, ours)} times: {mean(ours)} against {mean(theirs)}"
        yield Row(name, goal, measured, sum(theirs) >= 100 * sum(ours))
    else:
        yield Row(name, goal, f"{mean(ours)}; give --peer to compare")
    if options.peer or options.deals:
        yield Row("its verdicts", "none wrong or missing", f"{wrong} of {len(known):,}", not wrong)


def shuffles(options: Options) -> Iterator[Row]:
    decided = options.map(partial(decide, check=False), options.fresh_deals("fan", 100_000))
    wins, open_ = (sum(each.winnable is verdict for each in decided) for verdict in (True, None))
    agrees = abs(wins / len(decided) - PUBLISHED) <= hypot(share_error(wins, len(decided)), PUBLISHED_ERROR)
    measured = f"{share(wins, len(decided))}; {open_} undecided; slowest {max(each.seconds for each in decided):.1f} s"
    yield Row("Fan deals that can be won", "the published 48.78% ± 0.10", measured, agrees and not open_)


def par(options: Options) -> Iterator[Row]:
    winnable = [deal for deal, _known in _known_deals(options) if decide(deal, check=False).winnable]
    decided = options.map(partial(decide, par=True), winnable)
    seconds, builds = [each.seconds for each in decided], [each.moves - len(PACK) for each in decided if each.winnable]
    yield Row(
        "par of a Fan deal",
        "exact for all; 250 ms on average",
        f"{len(builds)} of {len(decided)} exact ({min(builds)} to {max(builds)} builds); {mean(seconds)};"
        f" slowest {max(seconds):.1f} s",
        len(builds) == len(decided) and sum(seconds) <= 0.25 * len(seconds),
    )


def solve_row(name: str, decided: list[Decided], most_seconds: float = DEFAULT_SECONDS) -> Row:
    wins, open_ = (sum(each.winnable is verdict for each in decided) for verdict in (True, None))
    return Row(
        f"solve, {name}",
        "",
        f"{share(wins, len(decided))} won, {len(decided) - wins - open_} lost, {open_} out of time at"
        f" {most_seconds:g} s; {mean([each.seconds for each in decided])}",
    )


def whole_deals(options: Options) -> Iterator[Row]:
    for game, name in (("la-belle-lucie", "La Belle Lucie"), ("trefoil", "Trefoil")):
        yield solve_row(f"{name} with its redeals known", options.map(decide, options.fresh_deals(game, 1_000)))


def _known_deals(options: Options) -> list[tuple[Deal, bool | None]]:
    """Deals of The Fan, with their verdicts if they come from a file that has them."""
    if not options.deals:
        return [(deal, None) for deal in options.fresh_deals("fan", 1_000)]
    records = [json.loads(line) for line in options.deals.read_text().splitlines() if line.strip()]
    return [(read_deal(record, "fan"), record.get("winnable")) for record in records[: options.count(len(records))]]
